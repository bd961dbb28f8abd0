/** The steps that can be undone and redone. */
import { computed, signal } from "@preact/signals";
import { type Selection, selection } from "../state/selection";

interface Moment {
    text: string;
    selection: Selection;
}

export interface Step {
    label: string;
    before: Moment;
    after: Moment;
    gesture: unknown;
}

const MOST_STEPS = 500;
const done = signal<readonly Step[]>([]);
const undone = signal<readonly Step[]>([]);

export const undoLabel = computed(() => done.value.at(-1)?.label);
export const redoLabel = computed(() => undone.value.at(-1)?.label);

export function record(label: string, before: string, after: string, gesture: unknown): void {
    const last = done.peek().at(-1);
    const goesOn = gesture !== undefined && last?.gesture === gesture && undone.peek().length === 0;
    const step: Step = {
        label: goesOn ? last.label : label,
        before: goesOn ? last.before : { text: before, selection: selection.peek() },
        after: { text: after, selection: selection.peek() },
        gesture,
    };
    const earlier = done.peek().slice(-MOST_STEPS, goesOn ? -1 : undefined);
    done.value = step.before.text === after ? earlier : [...earlier, step];
    undone.value = [];
    // A panel selects what it has added right after the change.
    queueMicrotask(() => (step.after.selection = selection.peek()));
}

/** Takes a step back or forth, and gives it. */
export function travel(direction: "undo" | "redo"): Step | undefined {
    const [from, to] = direction === "undo" ? [done, undone] : [undone, done];
    const step = from.peek().at(-1);
    if (!step) return undefined;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { ...step, gesture: undefined }];
    return step;
}
