/** CodeMirror counts any line end as one character, while the draft keeps the file's own. */
import { LINE_END } from "../document/lines";

export function textInView(text: string): string {
    return text.replace(LINE_END, "\n");
}

export function offsetInView(text: string, offset: number): number {
    return textInView(text.slice(0, offset)).length;
}

export function offsetInDraft(text: string, offset: number): number {
    for (let at = text.indexOf("\r\n"); at >= 0 && at < offset; at = text.indexOf("\r\n", at + 2))
        offset += 1;
    return offset;
}
