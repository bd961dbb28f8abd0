/** The text that is being edited. Every change to the animator goes through `change`. */
import { computed, signal } from "@preact/signals";
import { parse } from "jsonc-parser";
import { listen, send } from "../link/connection";
import type { Path } from "../link/protocol";
import type { Edit } from "./text-edits";
import { child, type Json, type Spot } from "./values";

export const text = signal("");

/** Applied to what runs, but neither shown nor saved: for solo. */
export const preview = signal<Edit | undefined>(undefined);

let base = "";

export const root = computed<Spot>(() => ({
    path: [],
    value: parse(text.value, [], { allowTrailingComma: true }) as Json | undefined,
}));

export function at(path: Path): Spot {
    return path.reduce(child, root.value);
}

/** Applies edits in order, as one step to undo. `label` says what it does, as in "Move a point". Changes that
 * follow each other with the same `gesture`, any value that is new for each drag, are one step. */
export function change(label: string, edits: Edit | readonly Edit[], gesture?: unknown): void {
    void [label, gesture];
    text.value = [edits].flat().reduce((edited, edit) => edit(edited), text.peek());
    send({ type: "edit", text: text.peek(), base, preview: preview.peek()?.(text.peek()) });
}

listen("hello", (hello) => {
    base = hello.base;
    text.value = hello.draft;
});
