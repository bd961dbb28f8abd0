/** Unsaved drafts in the browser's storage, which outlives the page and the host. There is one for each host. */
import { signal } from "@preact/signals";
import type { Base } from "./disk";

export interface StoredDraft {
    file: string;
    text: string;
    base: Base;
    /** The last text that the host is known to have had. */
    shared: string;
    time: number;
}

const PREFIX = "sinew draft ";

/** A short digest tells hosts apart, without storing a token. */
function ownKey(): string {
    const digest = [...location.search].reduce((sum, c) => (Math.imul(sum, 31) + c.charCodeAt(0)) >>> 0, 0);
    return PREFIX + digest.toString(36);
}

/** The storage may be switched off or full. */
export const isStorageWorking = signal(true);

function attempt<Result>(use: () => Result): Result | undefined {
    try {
        return use();
    } catch {
        isStorageWorking.value = false;
        return undefined;
    }
}

function read(key: string): StoredDraft | undefined {
    const draft = attempt(
        () => JSON.parse(localStorage.getItem(key) ?? "null") as Partial<StoredDraft> | null,
    );
    const isWhole = [draft?.file, draft?.text, draft?.base?.stamp].every((part) => typeof part === "string");
    return isWhole ? (draft as StoredDraft) : undefined;
}

export function ownDraft(): StoredDraft | undefined {
    return read(ownKey());
}

export function store(draft: StoredDraft | undefined, key = ownKey()): void {
    attempt(() => (draft ? localStorage.setItem(key, JSON.stringify(draft)) : localStorage.removeItem(key)));
}

export type Leftover = StoredDraft & { key: string };

/** Those that earlier hosts of a file have left, the newest first. */
export function leftovers(file: string): Leftover[] {
    return (attempt(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(PREFIX) && key !== ownKey())
        .flatMap((key) => {
            const draft = read(key);
            return draft?.file === file ? [{ ...draft, key }] : [];
        })
        .sort((a, b) => b.time - a.time);
}
