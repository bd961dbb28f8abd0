/** Takes an item out of a list or an object, with the comments that are its own. */
import { blanked, countBreaks, indentOf, LINE_END, lineBefore, splice, type Splice } from "./lines";
import { hasLineEach, type Piece } from "./pasting";
import type { Item, Node, Span } from "./syntax";
import { isLineComment, ownComments } from "./comments";

/** The white space that is left where an item was, from that on its two sides. */
function closeUp(left: string, right: string, isFirst: boolean, isLast: boolean): string {
    if (isFirst && isLast) return "";
    const [before, after] = [left, right].map((space) => space.split(/(?<=\r\n|\r(?!\n)|\n)/));
    if (countBreaks(right) === 0) return isLast ? right : isFirst || countBreaks(left) > 0 ? left : right;
    if (countBreaks(left) === 0 || !before || !after) return isFirst ? left : right;
    const isWhole = (line: string): boolean => countBreaks(line) > 0;
    const linesBefore = before.filter(isWhole).slice(0, isLast ? 1 : undefined);
    const keepsBlanks = !isFirst && linesBefore.length === 1;
    return [...linesBefore, ...after.slice(1).filter((line) => keepsBlanks || !isWhole(line))].join("");
}

/** An item's lines after the first, without the indentation that it has where it stands. */
function linesOf(text: string, { start, end }: Span): string[] {
    const [first = "", ...others] = text.slice(start, end).split(LINE_END);
    const line = lineBefore(text, start);
    const isUnder = others.every((other) => other === "" || other.startsWith(blanked(line)));
    const indent = isUnder ? blanked(line) : indentOf(line);
    return [first, ...others.map((other) => other.slice(Math.min(indent.length, indentOf(other).length)))];
}

export function cut(text: string, container: Node, item: Item): { text: string; piece: Piece } {
    const index = container.items.indexOf(item);
    const previous = container.items[index - 1];
    const { start, trailing } = ownComments(text, container, index);
    const splices: Splice[] = [];
    const dropComma = (at: number): void => void splices.push({ start: at, end: at + 1, text: "" });

    let end = trailing.at(-1)?.end ?? item.end;
    if (item.comma === undefined) {
        if (previous?.comma !== undefined) dropComma(previous.comma);
    } else if (item.comma >= end) {
        if (text.slice(end, item.comma).trim() === "") end = item.comma + 1;
        else dropComma(item.comma);
    }

    const above = container.gaps[index]?.findLast((comment) => comment.end <= start);
    const from = Math.max(text.slice(0, start).trimEnd().length, above?.end ?? 0);
    const to = text.length - text.slice(end).trimStart().length;
    const [left, right] = [text.slice(from, start), text.slice(end, to)];
    const isLast = to === container.end - 1;
    const isFirst = from === container.start + 1 && !(text[to] === "/" && countBreaks(left) === 0);
    let space = closeUp(left, right, isFirst, isLast);
    if (above?.end === from && isLineComment(text, above) && countBreaks(space) === 0) space = left;
    splices.push({ start: from, end: to, text: space });

    const [firstTrailing] = trailing;
    const gap = firstTrailing ? (/[ \t]*$/.exec(lineBefore(text, firstTrailing.start))?.[0] ?? "") : "";
    const piece: Piece = {
        write: (indent, eol) =>
            linesOf(text, { start, end: item.end })
                .map((line, number) => (number === 0 || line === "" ? line : indent + line))
                .join(eol),
        value: item.node.value,
        trailing: gap + trailing.map((comment) => text.slice(comment.start, comment.end)).join(" "),
        hasCommentAbove: countBreaks(text, start, item.start) > 0,
        needsLine: hasLineEach(text, container) || countBreaks(text, start, item.end) > 0,
        isSetApart: Math.max(countBreaks(space), 1) < countBreaks(left) + countBreaks(right) - 1,
    };
    return { text: splice(text, ...splices), piece };
}
