/** Whose a comment is, and where it stands. */
import { countBreaks, LINE_END, lineBefore, lineEnd, splice, type Splice, widthOf } from "./lines";
import { type Node, parse, type Span } from "./syntax";

export function isLineComment(text: string, comment: Span): boolean {
    return text.startsWith("//", comment.start);
}

/** The comments that follow an offset on its line. */
export function commentsAfter(text: string, offset: number, gap: readonly Span[]): Span[] {
    const following = gap.filter(({ start }) => start >= offset);
    const firstBelow = following.findIndex(
        ({ start }, i) => countBreaks(text, following[i - 1]?.end ?? offset, start) > 0,
    );
    return firstBelow < 0 ? following : following.slice(0, firstBelow);
}

/** An item's comments are those right above it and after it. Those of a line that it shares are the line's.
 * `start` is that of the first before it, or else the item's. */
export function ownComments(
    text: string,
    container: Node,
    index: number,
): { start: number; trailing: Span[] } {
    const [previous, item, next] = [-1, 0, 1].map((step) => container.items[index + step]);
    if (!item) return { start: container.end - 1, trailing: [] };
    const sharesWithPrevious = previous && countBreaks(text, previous.end, item.start) === 0;
    const sharesWithNext = next && countBreaks(text, item.end, next.start) === 0;
    const floor = previous?.comma ?? container.start;

    let start = item.start;
    for (const comment of container.gaps[index]?.toReversed() ?? []) {
        const breaks = countBreaks(text, comment.end, start);
        const isAbove = breaks === 1 && !sharesWithNext && countBreaks(text, floor, comment.start) > 0;
        if (comment.start < floor || (breaks > 0 && !isAbove)) break;
        start = comment.start;
    }
    const trailing = commentsAfter(text, item.end, container.gaps[index + 1] ?? []).filter(
        (comment) =>
            (!sharesWithNext && !sharesWithPrevious) ||
            (!isLineComment(text, comment) && comment.start < (item.comma ?? container.end)),
    );
    return { start, trailing };
}

interface Remark extends Span {
    words: string;
    /** What it follows on its line, without the spaces between. */
    code: string;
    column: number;
}

function remarksOf(text: string): Remark[] {
    return parse(text).comments.flatMap(({ start, end }) => {
        const line = lineBefore(text, start);
        const code = line.replace(/ +$/, "");
        const isRemark = code.trim() !== "" && code !== line && end === lineEnd(text, start);
        return isRemark ? [{ start, end, code, words: text.slice(start, end), column: widthOf(line) }] : [];
    });
}

/** Puts the comments at the ends of changed lines back in the column that they shared with a neighbour. */
export function keepCommentsAligned(before: string, after: string): string {
    const NEAR_LINES = 4;
    const old = remarksOf(before);
    if (old.length < 2) return after;
    const oldLines = new Set(before.split(LINE_END));
    const splices = remarksOf(after).flatMap(({ start, end, code, words }): Splice[] => {
        const line = lineBefore(after, start);
        const index = old.findIndex((remark) => remark.words === words);
        const was = old[index];
        if (!was || oldLines.has(lineBefore(after, end))) return [];
        const columns = [old[index - 1], old[index + 1]].flatMap((other) => {
            const [from, to] = [was.start, other?.start ?? 0].sort((a, b) => a - b);
            return other && countBreaks(before, from, to) <= NEAR_LINES ? [other.column] : [];
        });
        // One that a long value has pushed out comes back with a shorter.
        const gap = was.column - widthOf(was.code);
        const wasPushedOut = gap === 1 && columns.length === 2 && columns[0] === columns[1];
        const column = wasPushedOut ? columns[0] : columns.find((other) => other === was.column);
        if (column === undefined) return [];
        const text = " ".repeat(Math.max(column - widthOf(code), 1));
        return [{ start: start - (line.length - code.length), end: start, text }];
    });
    return splice(after, ...splices);
}
