/** A drawing that fits its panel, until it is zoomed or panned. */
import { Minimize2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../widgets/Button";
import { drag } from "../../widgets/dragging";
import { clamp } from "../../widgets/numbers";
import { useSize } from "../plot/hooks";
import type { Pair } from "../plot/scale";
import type { Box, Size } from "./layout";

export interface Camera {
    /** The place in the drawing that the pointer is over. */
    placeOf: (event: MouseEvent) => Pair;
    reveal: (box: Box) => void;
}

interface Props {
    label: string;
    size: Size;
    onClick: () => void;
    onDoubleClick: (event: MouseEvent) => void;
    onKeyDown: (event: KeyboardEvent) => void;
    children: (camera: Camera) => ComponentChildren;
}

export function Sheet({ label, size, children, ...handlers }: Props): JSX.Element {
    const [ref, [width, height]] = useSize();
    const fit = Math.min(width / size.width, height / size.height, 1.2) || 1;
    const [moved, setMoved] = useState<{ x: number; y: number; zoom: number } | undefined>(undefined);
    const { x, y, zoom } = moved ?? { x: size.width / 2, y: size.height / 2, zoom: fit };

    const placeOf = ({ clientX, clientY }: MouseEvent): Pair => {
        const { left, top } = ref.current?.getBoundingClientRect() ?? { left: 0, top: 0 };
        return [x + (clientX - left - width / 2) / zoom, y + (clientY - top - height / 2) / zoom];
    };
    const reveal = (box: Box): void => {
        const isOut = Math.abs(box.x - x) * zoom > width / 2 || Math.abs(box.y - y) * zoom > height / 2;
        if (isOut) setMoved({ x: box.x, y: box.y, zoom });
    };
    const zoomAbout = ([aboutX, aboutY]: Pair, factor: number): void => {
        const to = clamp(zoom * factor, fit, 2.5);
        const along = (from: number, about: number): number => about + ((from - about) * zoom) / to;
        setMoved(to === fit ? undefined : { x: along(x, aboutX), y: along(y, aboutY), zoom: to });
    };
    const onPointerDown = (start: PointerEvent): void =>
        drag(
            start,
            (event) =>
                setMoved({
                    x: x + (start.clientX - event.clientX) / zoom,
                    y: y + (start.clientY - event.clientY) / zoom,
                    zoom,
                }),
            (hasMoved) => hasMoved || handlers.onClick(),
        );
    const onKeyDown = (event: KeyboardEvent): void => {
        if (event.ctrlKey || event.metaKey) return;
        if (event.key === "+" || event.key === "=") zoomAbout([x, y], 1.3);
        else if (event.key === "-") zoomAbout([x, y], 1 / 1.3);
        else if (event.key === "f") setMoved(undefined);
        else return handlers.onKeyDown(event);
        event.preventDefault();
    };
    return (
        <div ref={ref} class="canvas">
            <svg
                role="group"
                aria-label={label}
                tabindex={-1}
                {...{ onPointerDown, onKeyDown }}
                onWheel={(event) => (
                    event.preventDefault(),
                    zoomAbout(placeOf(event), 0.998 ** event.deltaY)
                )}
                onDblClick={(event) => event.target === event.currentTarget && handlers.onDoubleClick(event)}
            >
                <g transform={`translate(${width / 2 - x * zoom} ${height / 2 - y * zoom}) scale(${zoom})`}>
                    {children({ placeOf, reveal })}
                </g>
            </svg>
            {moved && (
                <div class="corner">
                    <Button
                        bare
                        label="Show all"
                        icon={Minimize2}
                        shortcut="F"
                        onClick={() => setMoved(undefined)}
                    />
                </div>
            )}
        </div>
    );
}
