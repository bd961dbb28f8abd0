/** While something is moved on a plot, the page is drawn once for each step, with the new pose, rather than
 * before it too, which would hold the pose up. */
import { options } from "preact";
import { outline } from "./host";

const LONGEST_WAIT_MILLISECONDS = 24;
let timer: number | undefined;
let waitingRender: (() => void) | undefined;

options.debounceRendering = (render) => {
    if (timer === undefined) queueMicrotask(render);
    else waitingRender = render;
};

function catchUp(): void {
    clearTimeout(timer);
    if (waitingRender) queueMicrotask(waitingRender);
    timer = waitingRender = undefined;
}

/** Call it before such a move. */
export function letPanelsWait(): void {
    timer ??= window.setTimeout(catchUp, LONGEST_WAIT_MILLISECONDS);
}

outline.subscribe(catchUp);
// Nothing is edited from values that are behind.
for (const type of ["keydown", "pointerdown", "focusin"]) addEventListener(type, catchUp, true);
