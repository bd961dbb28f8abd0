/** Keys that work all over the page, and the list of all keys for the sheet. */
import { signal } from "@preact/signals";

export interface Shortcut {
    /** Such as "Ctrl+Shift+Z", "Space", "F6" or "?". Ctrl is also the Command key. Several are alternatives. */
    keys: string | readonly string[];
    /** What it does, as in "Play or pause". */
    label: string;
    /** Its heading in the sheet. */
    group: string;
    /** Without it the key or gesture is only listed, for a panel that handles its own. */
    run?: (event: KeyboardEvent) => void;
    /** It also works while a field has the focus. */
    whileTyping?: boolean | ((field: EventTarget | null) => boolean);
}

export const shortcuts = signal<readonly Shortcut[]>([]);

/** Returns the function that removes them. A key whose default a panel has prevented does not get here. */
export function addShortcuts(...added: Shortcut[]): () => void {
    shortcuts.value = [...shortcuts.peek(), ...added];
    return () => (shortcuts.value = shortcuts.peek().filter((shortcut) => !added.includes(shortcut)));
}

export function isTyping(target: EventTarget | null): boolean {
    const fields = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
    return target instanceof HTMLElement && (target.isContentEditable || target.matches(fields));
}

export function matches(keys: string, event: KeyboardEvent): boolean {
    const words = keys.split(/\+(?=.)/);
    const key = words.at(-1)?.toLowerCase() ?? "";
    // Whether a sign or a digit takes Shift depends on the keyboard, and others have no Latin letters.
    const isSign = /^[^a-z]$/.test(key);
    const pressed = /^[^ -~]$/.test(event.key) ? event.code.replace(/^Key/, "") : event.key;
    return (
        key === (pressed === " " ? "space" : pressed.toLowerCase()) &&
        words.includes("Ctrl") === (event.ctrlKey || event.metaKey) &&
        words.includes("Alt") === event.altKey &&
        (isSign || words.includes("Shift") === event.shiftKey)
    );
}

/** Space and Enter press the button that has the focus. */
function pressesControl({ key, target }: KeyboardEvent): boolean {
    const controls = "button, summary, a, [type=checkbox], [type=radio]";
    return (key === " " || key === "Enter") && target instanceof Element && target.matches(controls);
}

export function runShortcut(event: KeyboardEvent): void {
    // Filling in a form sends events that have no key.
    if (event.defaultPrevented || !event.key || pressesControl(event)) return;
    if (document.querySelector("dialog:modal")) return;
    const found = shortcuts
        .peek()
        .findLast(
            ({ keys, run, whileTyping }) =>
                run &&
                (!isTyping(event.target) ||
                    (typeof whileTyping === "function" ? whileTyping(event.target) : whileTyping)) &&
                [keys].flat().some((alternative) => matches(alternative, event)),
        );
    if (!found) return;
    event.preventDefault();
    found.run?.(event);
}
