/** The text that is being edited. Every change to the animator goes through `change`. */
import { batch, computed, signal } from "@preact/signals";
import type { Path } from "../link/protocol";
import { say, sayError } from "../shell/messages";
import { selection } from "../state/selection";
import { record, travel } from "./history";
import { parse } from "./syntax";
import type { Edit } from "./text-edits";
import { child, type Spot } from "./values";

export const text = signal("");

/** Applied to what runs, but neither shown nor saved: for solo. */
export const preview = signal<Edit | undefined>(undefined);

export const hasSyntaxError = computed(() => parse(text.value).root === undefined);

let lastRoot: Spot = { path: [], value: undefined };

/** While the text has a syntax error it is the last that had none. */
export const root = computed<Spot>(() => {
    const node = parse(text.value).root;
    return node ? (lastRoot = { path: [], value: node.value }) : lastRoot;
});

export function at(path: Path): Spot {
    return path.reduce(child, root.value);
}

/** Applies edits in order, as one step to undo. `label` says what it does, as in "Move a point". Changes that
 * follow each other with the same `gesture`, any value that is new for each drag, are one step. If an edit
 * cannot be made, none is: the page says why, and the result is false. */
export function change(label: string, edits: Edit | readonly Edit[], gesture?: unknown): boolean {
    const before = text.peek();
    let after: string;
    try {
        after = [edits].flat().reduce((edited, edit) => edit(edited), before);
    } catch (error) {
        sayError(error, `“${label}” was not done`);
        return false;
    }
    if (after === before) return true;
    batch(() => {
        record(label, before, after, gesture);
        text.value = after;
    });
    return true;
}

function restore(direction: "undo" | "redo"): void {
    batch(() => {
        const step = travel(direction);
        if (!step) return say(`Nothing to ${direction}`);
        const moment = direction === "undo" ? step.before : step.after;
        text.value = moment.text;
        selection.value = moment.selection;
    });
}

export function undo(): void {
    restore("undo");
}

export function redo(): void {
    restore("redo");
}
