/** Lines and columns, with any line ends. */
import type { Span } from "./syntax";

export const LINE_END = /\r\n|\r|\n/g;

export function lineStart(text: string, offset: number): number {
    while (offset > 0 && !"\r\n".includes(text.charAt(offset - 1))) offset -= 1;
    return offset;
}

export function lineEnd(text: string, offset: number): number {
    while (offset < text.length && !"\r\n".includes(text.charAt(offset))) offset += 1;
    return offset;
}

export function countBreaks(text: string, from = 0, to = text.length): number {
    return text.slice(from, to).match(LINE_END)?.length ?? 0;
}

/** The kind that comes first. */
export function lineEndOf(text: string): string {
    return /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
}

/** What stands before an offset on its line. */
export function lineBefore(text: string, offset: number): string {
    return text.slice(lineStart(text, offset), offset);
}

export function startsLine(text: string, offset: number): boolean {
    return lineBefore(text, offset).trim() === "";
}

export function indentOf(line: string): string {
    return /^[ \t]*/.exec(line)?.[0] ?? "";
}

/** The white space that reaches as far as a line does. */
export function blanked(line: string): string {
    return line.replace(/[^\t]/gu, " ");
}

export function widthOf(line: string): number {
    return [...line.replaceAll("\t", "    ")].length;
}

/** From a line and a column as the C reader counts them: from 1, in Unicode characters. */
export function offsetAt(text: string, line: number, column: number): number {
    let start = text.startsWith("\uFEFF") ? 1 : 0;
    for (let passed = 1; passed < line && start < text.length; passed++) {
        start = lineEnd(text, start);
        start = Math.min(start + (text.startsWith("\r\n", start) ? 2 : 1), text.length);
    }
    const characters = [...text.slice(start, lineEnd(text, start))];
    return start + characters.slice(0, Math.max(column - 1, 0)).join("").length;
}

export interface Splice extends Span {
    text: string;
}

/** They must not overlap. Two at one place go in in their order. */
export function splice(text: string, ...splices: Splice[]): string {
    return splices
        .sort((a, b) => a.start - b.start)
        .reduceRight((whole, part) => whole.slice(0, part.start) + part.text + whole.slice(part.end), text);
}

/** The one splice that makes `before` into `after`. */
export function difference(before: string, after: string): Splice {
    const most = Math.min(before.length, after.length);
    let start = 0;
    let tail = 0;
    while (start < most && before[start] === after[start]) start += 1;
    while (start + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
    return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
