/** How the draft stands to the file: saving, changes on disk, and what to do when both have changed. */
import { batch, computed, signal } from "@preact/signals";
import { ask } from "../link/connection";
import type { Disk } from "../link/protocol";
import { say, sayError } from "../shell/messages";
import { change, text } from "./draft";

/** The file as it was when the unsaved edits were begun. A page that came later does not know its text. */
export interface Base {
    stamp: string;
    text?: string | null;
}

export const disk = signal<Disk | undefined>(undefined);
export const base = signal<Base | undefined>(undefined);

export const isDirty = computed(() => {
    const saved = disk.value ?? base.value;
    return saved !== undefined && text.value !== saved.text;
});

/** The file, if it has changed under the draft and the artist has yet to choose. */
export const conflict = computed(() =>
    isDirty.value && base.value?.stamp !== disk.value?.stamp ? disk.value : undefined,
);

/** Why the artist is being asked to choose, while that is so. */
export const choosing = signal<"changed" | "saving" | undefined>(undefined);

/** Takes in the file as it is now. A draft without edits follows it. */
export function meetDisk({ stamp, text: written }: Disk): void {
    const previous = disk.peek();
    const isUnedited = [base.peek()?.text, previous?.text].includes(text.peek());
    batch(() => {
        disk.value = { stamp, text: written };
        if (stamp === base.peek()?.stamp || [text.peek(), base.peek()?.text].includes(written)) {
            base.value = disk.peek();
        } else if (isUnedited && written !== null) {
            change("Change on disk", () => written);
            base.value = disk.peek();
            say("The file has changed on disk");
        }
        if (!conflict.peek()) choosing.value = undefined;
        else if (stamp !== previous?.stamp) choosing.value = choosing.peek() ?? "changed";
    });
}

let lastSave = Promise.resolve(false);

async function write(): Promise<boolean> {
    const written = text.peek();
    try {
        if (!conflict.peek()) {
            const over = disk.peek()?.stamp ?? "";
            const { stamp } = await ask({ type: "save", text: written, over }, "saved");
            batch(() => (base.value = disk.value = { stamp, text: written }));
            return true;
        }
    } catch (error) {
        if (!conflict.peek()) sayError(error, "Could not save");
    }
    if (conflict.peek()) choosing.value = "saving";
    return false;
}

/** Gives whether it was saved. Each waits for the one before, whose stamp it needs. */
export function save(): Promise<boolean> {
    return (lastSave = lastSave.then(write));
}

/** Has the host write a text that is about to give way beside the file, and says where. */
export async function keep(whose: string, yielding: string): Promise<void> {
    const { file } = await ask({ type: "keep", text: yielding }, "kept");
    say(`${whose} is kept as ${file}`, "lasting");
}

export type Side = "mine" | "disk" | "merged";

/** Ends a conflict with a side's text, and gives whether it is ended. It fails, and changes nothing, if the
 * other side cannot be preserved. */
export async function settle(side: Side, chosen: string, preserve = keep): Promise<boolean> {
    const theirs = conflict.peek();
    if (side === "disk") await preserve("Your version", text.peek());
    if (side === "mine" && theirs?.text) await preserve("The disk's version", theirs.text);
    batch(() => {
        change(side === "disk" ? "Take the disk's version" : "Merge with the disk", () => chosen);
        base.value = theirs ?? base.peek();
        if (!conflict.peek()) choosing.value = undefined;
    });
    return !conflict.peek();
}
