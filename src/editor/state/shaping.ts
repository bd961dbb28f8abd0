/** While something is moved on a plot, the panels around it follow with the new pose, rather than hold it up. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { outline } from "./host";

const LONGEST_WAIT_MILLISECONDS = 100;
const isWaiting = signal(false);
let timer: number | undefined;

function catchUp(): void {
    clearTimeout(timer);
    isWaiting.value = false;
}

/** Call it before such a move. */
export function letPanelsWait(): void {
    if (isWaiting.peek()) return;
    isWaiting.value = true;
    timer = window.setTimeout(catchUp, LONGEST_WAIT_MILLISECONDS);
    // Nothing is edited from values that are behind.
    addEventListener("focusin", catchUp, true);
    addEventListener("pointerdown", catchUp, true);
}

/** Like `computed`, but it keeps its value while the panels wait. */
export function patient<Value>(read: () => Value): ReadonlySignal<Value> {
    let last: [Value] | undefined;
    return computed(() => (isWaiting.value && last ? last : (last = [read()]))[0]);
}

outline.subscribe(catchUp);
