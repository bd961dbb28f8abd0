/** Follows the pointer from a `pointerdown` until it is let go. It listens on the window, as the element may be
 * drawn anew on the way. The `gesture` is for `change`, which makes the whole drag one step to undo. */
export function drag(
    start: PointerEvent,
    onMove: (event: PointerEvent, gesture: object) => void,
    onEnd?: (hasMoved: boolean) => void,
): void {
    const SLACK_PIXELS = 3;
    const ending = new AbortController();
    const options = { signal: ending.signal };
    let hasMoved = false;
    const move = (event: PointerEvent): void => {
        hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLACK_PIXELS;
        if (hasMoved) onMove(event, ending);
    };
    const end = (): void => {
        ending.abort();
        onEnd?.(hasMoved);
    };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", end, options);
    addEventListener("pointercancel", end, options);
}
