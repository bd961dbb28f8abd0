/** Axes with round ticks, which zoom and pan along x, and hold still while anything on them is dragged. */
import { Maximize2, Minimize2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../widgets/Button";
import { drag } from "../../widgets/dragging";
import { clamp } from "../../widgets/numbers";
import { useHeld, useSize } from "./hooks";
import { padded, type Pair, rounded, type Scale, snapped, ticks, toPixel, toValue } from "./scale";
import { shortened } from "./text";

export interface View {
    x: Scale;
    y: Scale;
    /** Pans until this x shows. */
    reveal: (x: number) => void;
}

interface Props {
    label: string;
    x: Pair;
    /** Is given the stretch of x that is zoomed to. Without it there is no second axis, and y goes from -1 to 1. */
    y?: (zoom: Pair | undefined) => Pair;
    xTitle: string;
    yTitle?: string;
    /** What x can reach. The rest is shaded. */
    range?: Pair;
    /** The part of x that has the points, to zoom to. */
    detail?: Pair;
    /** A press on the x axis, which gives no y, or a drag from there or from the background. */
    onScrub?: (x: number, y?: number) => void;
    onDoubleClick?: (at: Pair, event: MouseEvent) => void;
    /** The A key. */
    onAdd?: () => void;
    children: (view: View) => ComponentChildren;
}

export const AXIS_HEIGHT = 22;
const AXIS_WIDTH = 40;
const BUTTON_WIDTH = 14;

export function pixelOf(view: View, [x, y]: Pair): Pair {
    // Browsers misdraw what lies millions of pixels away.
    const pixel = (scale: Scale, value: number): number => clamp(toPixel(scale, value), -1e6, 1e6);
    return [pixel(view.x, x), pixel(view.y, y)];
}

export function pathThrough(view: View, points: readonly Pair[]): string {
    return points.map((point, i) => (i ? "L" : "M") + pixelOf(view, point).join(" ")).join("");
}

function Grid({ view, range, hasY }: { view: View; range?: Pair; hasY: boolean }): JSX.Element {
    const [left, right] = view.x.pixels;
    const [bottom] = view.y.pixels;
    const [low = left, high = right] = range?.map((x) => clamp(toPixel(view.x, x), left, right)) ?? [];
    const crisp = (scale: Scale, value: number): number => Math.floor(toPixel(scale, value)) + 0.5;
    return (
        <g class="grid" aria-hidden>
            <rect class="reach" x={low} width={Math.max(high - low, 0)} height={bottom} />
            <rect class="axis" y={bottom} width="100%" height={AXIS_HEIGHT} />
            {ticks(view.x).map((x) => (
                <g key={x} transform={`translate(${crisp(view.x, x)})`}>
                    <line class={x === 0 ? "major" : ""} y2={bottom + 4} />
                    <text y={bottom + 15} text-anchor="middle">
                        {x}
                    </text>
                </g>
            ))}
            {(hasY ? ticks(view.y) : []).map((y) => (
                <g key={`y${y}`} transform={`translate(0 ${crisp(view.y, y)})`}>
                    <line class={y === 0 || y === 1 ? "major" : ""} x1={left} x2="100%" />
                    <text x={left - 6} y={4} text-anchor="end">
                        {toPixel(view.y, y) > 6 && toPixel(view.y, y) < bottom - 4 ? y : ""}
                    </text>
                </g>
            ))}
        </g>
    );
}

export function Plot(props: Props): JSX.Element {
    const [ref, [width, height]] = useSize();
    const [zoom, setZoom] = useState<Pair | undefined>(undefined);
    const [whole, hold] = useHeld({ x: padded(props.x, 0.04), y: props.y?.(zoom) ?? ([-1, 1] as const) });

    const [low, high] = zoom ?? whole.x;
    const left = props.y ? AXIS_WIDTH : 0;
    const bottom = height - AXIS_HEIGHT;
    const pan = (by: number): void => setZoom([low + by, high + by]);
    const view: View = {
        x: { span: [low, high], pixels: [left, width - BUTTON_WIDTH] },
        y: { span: whole.y, pixels: [bottom, 0] },
        reveal: (x) => void (zoom && (x < low || x > high) && pan(x - (low + high) / 2)),
    };
    const valueAt = ({ clientX, clientY }: MouseEvent): Pair => {
        const box = ref.current?.getBoundingClientRect() ?? { left: 0, top: 0 };
        return [toValue(view.x, clientX - box.left), toValue(view.y, clientY - box.top)];
    };
    const zoomAbout = (x: number, factor: number): void => {
        const share = ((high - low) * factor) / (whole.x[1] - whole.x[0]);
        if (share >= 1 && factor > 1) setZoom(undefined);
        else if (share > 1e-3) setZoom([x + (low - x) * factor, x + (high - x) * factor]);
    };
    const toggleZoom = (): void => setZoom(zoom || !props.detail ? undefined : padded(props.detail, 0.15));

    const onPointerDown = (start: PointerEvent): void => {
        const isOnAxis = valueAt(start)[1] < whole.y[0];
        const scrub = (event: PointerEvent): void => {
            const [x, y] = valueAt(event);
            props.onScrub?.(rounded(view.x, x), isOnAxis ? undefined : rounded(view.y, y));
        };
        if (start.button === 1) drag(start, (event) => pan(valueAt(start)[0] - valueAt(event)[0]));
        if (start.button !== 0) return;
        if (isOnAxis) scrub(start);
        drag(start, scrub);
    };
    const onWheel = (event: WheelEvent): void => {
        event.preventDefault();
        const aside = event.shiftKey ? event.deltaY || event.deltaX : event.deltaX;
        if (Math.abs(aside) < Math.abs(event.deltaY)) zoomAbout(valueAt(event)[0], 1.002 ** event.deltaY);
        else if (zoom) pan(((high - low) * aside) / width);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        if (event.ctrlKey || event.metaKey) return;
        if (event.key === "+" || event.key === "=") zoomAbout((low + high) / 2, 1 / 1.5);
        else if (event.key === "-") zoomAbout((low + high) / 2, 1.5);
        else if (event.key === "f") toggleZoom();
        else if (event.key === "a") props.onAdd?.();
        else return;
        event.preventDefault();
    };
    const onDblClick = (event: MouseEvent): void => {
        const [x, y] = valueAt(event);
        if (y >= whole.y[0]) props.onDoubleClick?.([snapped(view.x, x), snapped(view.y, y)], event);
    };

    return (
        <div ref={ref} class="canvas" onPointerDownCapture={hold}>
            <svg
                role="group"
                aria-label={props.label}
                tabindex={-1}
                class={props.onScrub ? "scrubs" : ""}
                {...{ onPointerDown, onWheel, onKeyDown, onDblClick }}
            >
                {width > left && bottom > 0 && (
                    <>
                        <Grid view={view} range={props.range} hasY={props.y !== undefined} />
                        <text class="title" x={width - 6} y={bottom - 5} text-anchor="end">
                            {shortened(props.xTitle, 40)}
                        </text>
                        <text class="title" x={left + 6} y={13}>
                            {shortened(props.yTitle ?? "", 40)}
                        </text>
                        <svg x={left} width={width - left} viewBox={`${left} 0 ${width - left} ${height}`}>
                            {props.children(view)}
                        </svg>
                    </>
                )}
            </svg>
            {(zoom ?? props.detail) && (
                <div class="corner">
                    <Button
                        bare
                        label={zoom ? "Show all" : "Zoom to the points"}
                        icon={zoom ? Minimize2 : Maximize2}
                        shortcut="F"
                        onClick={toggleZoom}
                    />
                </div>
            )}
        </div>
    );
}
