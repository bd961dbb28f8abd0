/** Anything on a plot that the pointer drags and the arrow keys move. */
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { letPanelsWait } from "../../state/shaping";
import { ARROWS } from "../../viewport/arrows";
import { drag } from "../../widgets/dragging";
import { formatNumber } from "../../widgets/numbers";
import { pixelOf, type View } from "./Plot";
import { exact, keyStep, type Pair, rounded, type Scale, snapped, toPixel, toValue } from "./scale";

interface Props {
    view: View;
    label: string;
    at: Pair;
    class: string;
    /** It moves along x alone. */
    sideways?: boolean;
    selected?: boolean;
    /** What it snaps to, beside the ticks and where it was. Without this it does not snap. */
    snaps?: { x: readonly number[]; y?: readonly number[] };
    onMove: (to: Pair, gesture: object) => void;
    onSelect?: () => void;
    onDelete?: () => void;
    /** Enter, or a double click. */
    onOpen?: () => void;
    children: ComponentChildren;
}

export function Mark(props: Props): JSX.Element {
    const { view, at, sideways, snaps } = props;
    const onMove = (to: Pair, gesture: object): void => (letPanelsWait(), props.onMove(to, gesture));
    const keyGesture = useRef({});

    const onPointerDown = (start: PointerEvent): void => {
        if (start.button !== 0) return;
        start.stopPropagation();
        props.onSelect?.();
        drag(start, (event, gesture) => {
            const along = (scale: Scale, from: number, by: number, targets?: readonly number[]): number => {
                const value = toValue(scale, toPixel(scale, from) + by);
                if (by === 0) return from;
                if (!snaps || event.altKey || event.ctrlKey || event.metaKey) return rounded(scale, value);
                return snapped(scale, value, [from, ...(targets ?? [])]);
            };
            const [dx, dy] = [event.clientX - start.clientX, sideways ? 0 : event.clientY - start.clientY];
            const isLevel = Math.abs(dx) > Math.abs(dy);
            const x = along(view.x, at[0], event.shiftKey && !isLevel ? 0 : dx, snaps?.x);
            onMove([x, along(view.y, at[1], event.shiftKey && isLevel ? 0 : dy, snaps?.y)], gesture);
        });
    };
    const nudge = ([dx, dy]: Pair, event: KeyboardEvent): void => {
        const factor = event.shiftKey ? 10 : event.altKey ? 0.1 : 1;
        const along = (scale: Scale, from: number, by: number): number =>
            by ? exact(from + by * factor * keyStep(scale)) : from;
        if (!event.repeat) keyGesture.current = {};
        const x = along(view.x, at[0], sideways ? dx + dy : dx);
        onMove([x, along(view.y, at[1], sideways ? 0 : dy)], keyGesture.current);
        view.reveal(x);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        const arrow = ARROWS[event.key];
        if (arrow) nudge(arrow, event);
        else if (event.key === "Delete" || event.key === "Backspace") props.onDelete?.();
        else if (event.key === "Enter") props.onOpen?.();
        else return;
        event.preventDefault();
        event.stopPropagation();
    };
    return (
        <g
            class={`grip ${props.class} ${sideways ? "sideways" : ""}`}
            transform={`translate(${pixelOf(view, at).join(" ")})`}
            role="slider"
            tabindex={0}
            aria-label={props.label}
            aria-current={props.selected}
            aria-valuemin={view.x.span[0]}
            aria-valuemax={view.x.span[1]}
            aria-valuenow={at[0]}
            aria-valuetext={(sideways ? [at[0]] : at).map(formatNumber).join(", ")}
            onFocus={() => (props.onSelect?.(), view.reveal(at[0]))}
            onDblClick={(event) => (event.stopPropagation(), props.onOpen?.())}
            {...{ onPointerDown, onKeyDown }}
        >
            {props.children}
        </g>
    );
}
