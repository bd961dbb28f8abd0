/** What the toolbar's buttons and the page's own keys do. */
import { effect, signal } from "@preact/signals";
import { isDirty, save } from "../document/disk";
import { hasSyntaxError, redo, undo } from "../document/draft";
import { errors, sweep } from "../document/problems";
import { fileName, startSharing } from "../document/sharing";
import { dockTab } from "../state/selection";
import { downloadAs } from "../widgets/downloading";
import { say } from "./messages";
import { addShortcuts, runShortcut } from "./shortcuts";

export const isShowingKeys = signal(false);

export function counted(count: number, thing: string): string {
    return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/** A field gives its value as the focus leaves it. */
function commitTyping(): void {
    const field = document.activeElement;
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    field.blur();
    field.focus();
}

export async function saveDraft(): Promise<void> {
    commitTyping();
    if (!isDirty.peek()) return say("There is nothing new to save");
    if (!(await save())) return;
    const count = errors.peek().length || Number(hasSyntaxError.peek());
    if (count === 0) say(`Saved ${fileName.peek()}`);
    else say(`Saved ${fileName.peek()} with ${counted(count, "error")}. A game cannot load it yet.`, "error");
}

export function sweepDraft(): void {
    dockTab.value = "problems";
    void sweep();
}

export function download(text: string): void {
    downloadAs(fileName.peek().replace(/(\.json)?$/i, ".draft.json"), text);
}

function focusNextPanel({ shiftKey }: KeyboardEvent): void {
    const panels = [...document.querySelectorAll<HTMLElement>(".toolbar, .banner, .split > .panel")];
    const index = panels.findIndex((panel) => panel.contains(document.activeElement));
    const panel = panels.at((shiftKey ? Math.max(index, 0) - 1 : index + 1) % panels.length);
    const inner = [
        ...(panel?.querySelectorAll<HTMLElement>(":is(button, input, select):enabled, [tabindex]") ?? []),
    ];
    const first = inner.find((element) => element.tabIndex >= 0 && element.getClientRects().length > 0);
    if (panel && !first) panel.tabIndex = -1;
    (first ?? panel)?.focus();
}

/** A field that is being typed in undoes its own typing. */
function isSettled(field: EventTarget | null): boolean {
    return field instanceof Element && field.matches("[data-settled], select, .cm-content");
}

function addOwnShortcuts(): void {
    const group = "Everywhere";
    addShortcuts(
        { group, keys: "Ctrl+S", label: "Save", run: () => void saveDraft(), whileTyping: true },
        { group, keys: "Ctrl+Z", label: "Undo", run: undo, whileTyping: isSettled },
        { group, keys: ["Ctrl+Shift+Z", "Ctrl+Y"], label: "Redo", run: redo, whileTyping: isSettled },
        {
            group,
            keys: ["F6", "Shift+F6"],
            label: "Next or previous panel",
            run: focusNextPanel,
            whileTyping: true,
        },
        { group, keys: "?", label: "Show these keys", run: () => (isShowingKeys.value = true) },
        { group: "JSON", keys: "Ctrl+F", label: "Find and replace" },
        { group: "JSON", keys: "Ctrl+/", label: "Comment lines out, or back in" },
        { group: "JSON", keys: ["Ctrl+]", "Ctrl+["], label: "Indent more or less" },
        { group: "JSON", keys: "Tab", label: "Leave the text" },
    );
}

export function startShell(): void {
    startSharing();
    addOwnShortcuts();
    addEventListener("keydown", runShortcut);
    addEventListener("beforeunload", (event) => {
        commitTyping();
        if (isDirty.peek()) event.preventDefault();
    });
    effect(() => {
        document.title = fileName.value ? `${isDirty.value ? "• " : ""}${fileName.value} – sinew` : "sinew";
    });
}
