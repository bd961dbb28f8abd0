import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { drag } from "../widgets/dragging";
import { clamp } from "../widgets/numbers";

interface Props {
    label: string;
    stacked?: boolean;
    /** The first pane's part of the whole, to begin with. */
    share: number;
    children: [ComponentChildren, ComponentChildren];
}

/** Two panes, with a bar between them that the pointer and the arrow keys move. */
export function Split({ label, stacked, share: initial, children: [first, second] }: Props): JSX.Element {
    const share = useSignal(initial);
    const whole = useRef<HTMLDivElement>(null);
    const resize = (to: number): void => void (share.value = clamp(to, 0.12, 0.88));
    const follow = ({ clientX, clientY }: PointerEvent): void => {
        const box = whole.current?.getBoundingClientRect();
        if (box) resize(stacked ? (clientY - box.top) / box.height : (clientX - box.left) / box.width);
    };
    const onKeyDown = ({ key }: KeyboardEvent): void => {
        if (key === "ArrowLeft" || key === "ArrowUp") resize(share.value - 0.02);
        if (key === "ArrowRight" || key === "ArrowDown") resize(share.value + 0.02);
    };
    const tracks = `minmax(0, ${share.value * 100}fr) 4px minmax(0, ${(1 - share.value) * 100}fr)`;
    return (
        <div
            ref={whole}
            class="split"
            style={{ gridTemplate: stacked ? `${tracks} / 100%` : `100% / ${tracks}` }}
        >
            {first}
            <div
                role="separator"
                tabIndex={0}
                aria-label={label}
                aria-orientation={stacked ? "horizontal" : "vertical"}
                aria-valuenow={Math.round(share.value * 100)}
                onPointerDown={(event) => (event.preventDefault(), drag(event, follow))}
                onKeyDown={onKeyDown}
            />
            {second}
        </div>
    );
}
