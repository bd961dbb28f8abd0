/** Puts an item into a list or an object, laid out as its neighbours are. */
import { commentsAfter, ownComments } from "./comments";
import { formatKey, isRule, isSection, type Style } from "./formatting";
import { blanked, countBreaks, indentOf, lineBefore, lineEnd, lineStart, splice } from "./lines";
import { startsLine, widthOf } from "./lines";
import type { Item, Node } from "./syntax";
import type { Json } from "./values";

/** An item that is new, or on its way to another place. */
export interface Piece {
    /** Its text, with its key and the comments before it, for where it starts. */
    write: (indent: string, eol: string) => string;
    value: Json;
    /** The comments after it, with the space before them. */
    trailing?: string;
    hasCommentAbove?: boolean;
    needsLine?: boolean;
    /** By a blank line. */
    isSetApart?: boolean;
}

export interface Target {
    text: string;
    container: Node;
    /** The length of the container's path. */
    depth: number;
    style: Style;
}

function leadsLine(text: string, container: Node, index: number): boolean {
    const from = container.items[index - 1]?.end ?? container.start;
    return countBreaks(text, from, container.items[index]?.start) > 0;
}

export function hasLineEach(text: string, container: Node): boolean {
    const { items } = container;
    const leads = (_: Item, index: number): boolean =>
        leadsLine(text, container, index) || (index === 0 && items.length > 1);
    return items.length > 0 && items.every(leads);
}

/** A key with its colon, and the spaces that put its value in the column of its neighbours'. */
export function alignedKey({ text, container, style }: Target, key: string): string {
    const leads = container.items.map(({ start, node }) => text.slice(start, node.start));
    const padded = leads.find((lead) => /": {2,}$/.test(lead));
    const isColumn = padded && leads.filter((lead) => widthOf(lead) === widthOf(padded)).length > 1;
    const plain = formatKey(key, style);
    if (!isColumn || !hasLineEach(text, container)) return plain;
    return plain + " ".repeat(Math.max(widthOf(padded) - widthOf(plain), 0));
}

function indentFor({ text, container, style }: Target, index: number): string {
    const starts = container.items.map(({ start }) => start);
    const nearest = [...starts.slice(0, index).reverse(), ...starts.slice(index)];
    const leader = nearest.find((start) => startsLine(text, start));
    if (leader !== undefined) return lineBefore(text, leader);
    const underFirst = blanked(lineBefore(text, starts[0] ?? container.start));
    const hanging = indentOf(lineBefore(text, container.start)) + style.unit;
    return starts.length > 0 && widthOf(underFirst) < style.width / 2 ? underFirst : hanging;
}

function pasteInLine({ text, container, style }: Target, index: number, piece: Piece): string | undefined {
    const previous = container.items[index - 1];
    const { start, trailing } = ownComments(text, container, Math.max(index - 1, 0));
    if (container.items.length === 0 ? container.gaps[0]?.length : previous && trailing.length > 0) return;
    const at = previous?.end ?? container.items[0]?.start ?? container.start + 1;
    if (!previous && container.items.length > 0 && start < at) return;

    const body = piece.write("", style.eol);
    const comma = `,${style.space}`;
    const added = previous ? comma + body : container.items.length > 0 ? body + comma : body;
    const line = text.slice(lineStart(text, at), lineEnd(text, at)).replace(/\s+\/\/ .*/, "");
    // A line that is too long already was meant so.
    const fits = widthOf(line + added) <= style.width || widthOf(line) > style.width;
    if (!fits || countBreaks(body) > 0) return;
    return splice(text, { start: at, end: container.items.length > 0 ? at : container.end - 1, text: added });
}

/** Where a new line can start: after the item before and all that belongs to its line. */
function breakBefore({ text, container }: Target, index: number): number {
    const [previous, next] = [container.items[index - 1], container.items[index]];
    const gap = container.gaps[index] ?? [];
    if (!previous && !next) return gap.at(-1)?.end ?? container.start + 1;
    const limit = ownComments(text, container, index).start;
    if (!previous) {
        const lineAbove = text.slice(0, limit).replace(/(\r\n|\r|\n)[ \t]*$/, "");
        return startsLine(text, limit) ? lineAbove.length : limit;
    }
    const after = previous.comma === undefined ? previous.end : previous.comma + 1;
    const end = commentsAfter(text, after, gap).findLast(({ start }) => start < limit)?.end ?? after;
    return text.slice(end, lineEnd(text, end)).trim() === "" ? lineEnd(text, end) : end;
}

function pasteOnNewLine(target: Target, index: number, piece: Piece, isAlone: boolean): string {
    const { text, container, depth, style } = target;
    const [previous, next] = [container.items[index - 1], container.items[index]];
    const start = breakBefore(target, index);
    const rest = text.slice(start, lineEnd(text, start));
    const indent = indentFor(target, index);
    const trailing = piece.trailing ?? "";
    const blank = piece.isSetApart ? style.eol : "";

    const takesFirstPlace = !previous && next && rest !== "" && !piece.hasCommentAbove;
    const lead = takesFirstPlace ? "" : (previous ? blank : "") + style.eol + indent;
    const comma = next || previous?.comma !== undefined ? "," : "";
    const body = piece.write(takesFirstPlace ? blanked(lineBefore(text, start)) : indent, style.eol);
    const closesBelow =
        trailing.includes("//") || (!previous && (style.isExpanded || isSection(depth, piece.value, style)));
    let tail = !previous && next ? blank : "";
    let end = start;
    if (rest !== "" && (next ? isAlone || !previous : closesBelow)) {
        tail = style.eol + (next ? indent : indentOf(lineBefore(text, container.start)));
        end += indentOf(rest).length;
    }
    const commaBefore = previous && previous.comma === undefined ? [previous.end] : [];
    return splice(text, ...commaBefore.map((at) => ({ start: at, end: at, text: "," })), {
        start,
        end,
        text: lead + body + comma + trailing + tail,
    });
}

export function paste(target: Target, index: number, piece: Piece): string {
    const { text, container, depth, style } = target;
    const isEmpty = container.items.length === 0;
    const isAlone =
        Boolean(piece.trailing) ||
        piece.hasCommentAbove === true ||
        hasLineEach(text, container) ||
        (isEmpty && isSection(depth, piece.value, style)) ||
        (style.width < Infinity && !isEmpty && (piece.needsLine ?? isRule(piece.value)));
    const inLine = isAlone ? undefined : pasteInLine(target, index, piece);
    return inLine ?? pasteOnNewLine(target, index, piece, isAlone);
}
