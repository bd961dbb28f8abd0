/** Keeps the host's draft and the page's the same, through other pages' edits and lost connections. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { connection, listen, type NoticeOf, send } from "../link/connection";
import { sayError } from "../shell/messages";
import { hello } from "../state/host";
import { base, choosing, conflict, disk, isDirty, keep, meetDisk } from "./disk";
import { change, preview, text } from "./draft";
import { showProblems } from "./problems";
import { type Leftover, leftovers, ownDraft, store } from "./storage";

interface Version {
    text: string;
    base: string;
    preview?: string;
}

const STORING_MILLISECONDS = 250;
const OTHER_PAGE = "Edit in another page";

/** What the host is known to have. */
let shared: Version = { text: "", base: "" };
/** One edit is on its way at a time, so that a slow host gets the newest rather than all. */
let sent: (Version & { id: number }) | undefined;
const isGreeted = signal(false);

/** It is known before the host has spoken, if a draft was stored. */
const storedFile = signal("");
export const file = computed(() => hello.value?.file ?? storedFile.value);
export const fileName = computed(() => file.value.split(/[/\\]/).at(-1) ?? "");

/** Unsaved drafts that earlier hosts of this file have left. */
export const offers = signal<readonly Leftover[]>([]);

function previewed(): string | undefined {
    try {
        return preview.peek()?.(text.peek());
    } catch {
        // The text has a syntax error, or no longer has what the preview was about.
        return undefined;
    }
}

function share(evenIfSame = false): void {
    if (sent || !isGreeted.peek()) return;
    const version = { text: text.peek(), base: base.peek()?.stamp ?? "", preview: previewed() };
    const isBaseNews = isDirty.peek() && version.base !== shared.base;
    if (evenIfSame || version.text !== shared.text || version.preview !== shared.preview || isBaseNews)
        sent = { ...version, id: send({ type: "edit", ...version }) };
}

function adopt(draft: string, stamp: string): void {
    change(OTHER_PAGE, () => draft, OTHER_PAGE);
    if (stamp !== base.peek()?.stamp) base.value = stamp === disk.peek()?.stamp ? disk.peek() : { stamp };
    if (!conflict.peek()) choosing.value = undefined;
}

function greet(notice: NoticeOf<"hello">): void {
    const known = [shared.text, sent?.text, text.peek()];
    const isFromAnotherPage = !known.includes(notice.draft) && notice.draft !== notice.disk.text;
    if (!base.peek()) {
        text.value = notice.draft;
        base.value = { stamp: notice.base };
    } else if (isFromAnotherPage && text.peek() === shared.text) {
        adopt(notice.draft, notice.base);
    } else if (isFromAnotherPage) {
        keep("Another page's version", notice.draft).catch(sayError);
    }
    shared = { text: notice.draft, base: notice.base };
    sent = undefined;
    meetDisk(notice.disk);
    isGreeted.value = true;
    offers.value = leftovers(notice.file);
    offers.peek().forEach((offer) => offer.text === notice.disk.text && discard(offer));
}

function storeDraft(): void {
    const from = base.peek();
    if (!from) return;
    const draft = { file: file.peek(), text: text.peek(), base: from, shared: shared.text, time: Date.now() };
    store(isDirty.peek() ? draft : undefined);
}

export function discard(offer: Leftover): void {
    store(undefined, offer.key);
    offers.value = offers.peek().filter((other) => other !== offer);
}

export function restore(offer: Leftover): void {
    batch(() => {
        change("Restore the unsaved draft", () => offer.text);
        base.value = offer.base.text === disk.peek()?.text ? disk.peek() : offer.base;
        if (conflict.peek()) choosing.value = "changed";
    });
    discard(offer);
    storeDraft();
}

function followHost(): void {
    listen("hello", (notice) => batch(() => greet(notice)));
    listen("draft", (notice) => {
        shared = { text: notice.text, base: notice.base };
        // An edit of ours that is on its way wins. The other page can undo that.
        if (!sent) batch(() => adopt(notice.text, notice.base));
    });
    listen("disk", (notice) => {
        const hasFollowed = shared.text === disk.peek()?.text && notice.text !== null;
        if (hasFollowed) shared = { text: notice.text ?? "", base: notice.stamp };
        meetDisk(notice);
    });
    listen("loaded", ({ id, problems }) => {
        if (sent?.id === id) [shared, sent] = [sent, undefined];
        showProblems(problems, shared.preview ?? shared.text);
        // Ours may be loaded yet, or get no answer, as another page's edit has taken its place.
        const isOursInDoubt = id === 0 && sent !== undefined;
        if (isOursInDoubt) sent = undefined;
        share(isOursInDoubt);
    });
    listen("refused", ({ id, message }) => {
        sayError(message, "The host refused");
        if (sent?.id !== id) return;
        [shared, sent] = [sent, undefined];
        showProblems([{ severity: "error", line: 0, column: 0, message }], shared.text);
        share();
    });
}

export function startSharing(): void {
    const stored = ownDraft();
    if (stored) {
        [text.value, base.value, storedFile.value] = [stored.text, stored.base, stored.file];
        shared = { text: stored.shared, base: stored.base.stamp };
    }
    followHost();
    effect(() => void (connection.value === "open" || (isGreeted.value = false)));

    // A draft that has been made the same as the disk starts from there.
    effect(() => void (disk.value && !isDirty.value && (base.value = disk.value)));

    let storing: ReturnType<typeof setTimeout> | undefined;
    effect(() => {
        void [text.value, preview.value, base.value, isDirty.value, isGreeted.value];
        untracked(share);
        storing ??= setTimeout(() => ((storing = undefined), storeDraft()), STORING_MILLISECONDS);
    });
    addEventListener("pagehide", () => storing !== undefined && storeDraft());
}
