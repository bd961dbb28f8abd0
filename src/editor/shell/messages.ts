/** Messages that pass by in a corner of the page. */
import { signal } from "@preact/signals";

export interface Message {
    text: string;
    /** One that is "lasting" stays until it is closed. */
    tone: "passing" | "lasting" | "error";
}

const MILLISECONDS = { passing: 4000, error: 10_000 };
const MOST_SHOWN = 4;

export const messages = signal<readonly Message[]>([]);

export function dismiss(message: Message): void {
    messages.value = messages.peek().filter((other) => other !== message);
}

export function say(text: string, tone: Message["tone"] = "passing"): void {
    const message = { text, tone };
    const others = messages.peek().filter((other) => other.text !== text);
    const firstKept = others.length + 1 - MOST_SHOWN;
    messages.value = [...others.filter((other, i) => i >= firstKept || other.tone === "lasting"), message];
    if (tone !== "lasting") setTimeout(() => dismiss(message), MILLISECONDS[tone]);
}

/** Takes a text, or what was thrown. `failed` leads it, as in "Could not save". */
export function sayError(error: unknown, failed?: string): void {
    const cause = error instanceof Error ? error.message : String(error);
    say(failed ? `${failed}: ${cause}` : cause, "error");
}
