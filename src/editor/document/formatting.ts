/** New values as text, in the style of what is around them. */
import { blanked, countBreaks, indentOf, lineBefore, lineEndOf, startsLine, widthOf } from "./lines";
import type { Node } from "./syntax";
import { isList, isObject, type Json, member, pairsOf } from "./values";

export interface Style {
    eol: string;
    /** One level of indentation. */
    unit: string;
    /** After a colon or a comma. */
    space: string;
    /** Within braces. */
    padding: string;
    width: number;
    /** Each key has a line of its own. */
    isExpanded: boolean;
}

const WIDTH = 120;
/** A value as short as a point is easier to read past the margin than in pieces. */
const UNBROKEN_WIDTH = 40;

function filledObjects(node: Node): Node[] {
    return node.items.flatMap((item) =>
        isObject(item.node.value) && item.node.items.length > 0 ? [item.node] : filledObjects(item.node),
    );
}

/** For a new value within `container`. */
export function styleOf(text: string, root: Node, container: Node): Style {
    const first = root.items[0];
    const afterBrace = (node: Node): string => text.slice(node.start + 1, node.items[0]?.start);
    // The file's own maps have a line for each entry in any style, so their entries are the examples.
    const inFile = root.items.flatMap(({ node }) => filledObjects(node));
    const near = container === root ? [] : filledObjects(container);
    const examples = (near.length > 0 ? near : inFile).map(afterBrace);
    const isMostly = (test: (gap: string) => boolean): boolean =>
        examples.filter(test).length > examples.length / 2;
    const isPacked = first !== undefined && text.slice(first.keyEnd, first.node.start) === ":";
    return {
        eol: lineEndOf(text),
        unit: (first && startsLine(text, first.start) && lineBefore(text, first.start)) || "  ",
        space: isPacked ? "" : " ",
        padding: isMostly((gap) => gap === " ") ? " " : "",
        width: first && countBreaks(text, root.start, root.end) === 0 ? Infinity : WIDTH,
        isExpanded: isMostly((gap) => countBreaks(gap) > 0),
    };
}

function isContainer(value: Json): boolean {
    return typeof value === "object" && value !== null;
}

export function isRule(value: Json): boolean {
    return member({ path: [], value }, "type").value !== undefined;
}

export function formatKey(key: string, style: Style): string {
    return `${JSON.stringify(key)}:${style.space}`;
}

/** Each with what stands before its value. */
function partsOf(value: Json, style: Style): [lead: string, value: Json][] {
    if (isList(value)) return value.map((item) => ["", item]);
    return isObject(value) ? pairsOf(value).map(([key, item]) => [formatKey(key, style), item]) : [];
}

function bracketsOf(value: Json): [string, string] {
    return isList(value) ? ["[", "]"] : ["{", "}"];
}

export function formatFlat(value: Json, style: Style): string {
    if (typeof value === "number" && !Number.isFinite(value)) throw new Error("a number must be finite");
    const parts = partsOf(value, style).map(([lead, item]) => lead + formatFlat(item, style));
    if (parts.length === 0) return JSON.stringify(value);
    const padding = isList(value) ? "" : style.padding;
    return bracketsOf(value).join(padding + parts.join(`,${style.space}`) + padding);
}

/** The file's lists and maps of things have a line for each, and one for the closing bracket. */
export function isSection(depth: number, item: Json, style: Style): boolean {
    return style.width < Infinity && (depth === 0 || (depth === 1 && isContainer(item)));
}

/** `line` is what stands before the value on its line, and `depth` the length of its path. */
export function format(value: Json, line: string, depth: number, style: Style): string {
    const parts = partsOf(value, style);
    const flat = formatFlat(value, style);
    if (parts.length === 0) return flat;
    const [opener, closer] = bracketsOf(value);
    const holdsObjects = parts.some(([, item]) => isObject(item));
    const inner = indentOf(line) + style.unit;
    const lines = (): string =>
        parts
            .map(([lead, item]) => style.eol + inner + lead + format(item, inner + lead, depth + 1, style))
            .join(",");
    if (
        parts.every(([, item]) => isSection(depth, item, style)) ||
        (style.isExpanded && (isObject(value) || holdsObjects))
    )
        return opener + lines() + style.eol + indentOf(line) + closer;
    if (widthOf(line + flat) < style.width || widthOf(flat) <= UNBROKEN_WIDTH) return flat;
    if (holdsObjects && parts.every(([, item]) => isContainer(item))) return opener + lines() + closer;
    return formatFlowing(value, line, depth, style);
}

/** As many parts to a line as fit, each line starting under the first part. */
function formatFlowing(value: Json, line: string, depth: number, style: Style): string {
    const [opener, closer] = bracketsOf(value);
    const padding = isList(value) ? "" : style.padding;
    const indent = blanked(line + opener + padding);
    let written = line + opener + padding;
    for (const [index, [lead, item]] of partsOf(value, style).entries()) {
        if (index > 0) {
            const longer = `${lineBefore(written, written.length)}, ${lead}${formatFlat(item, style)}`;
            written += widthOf(longer) < style.width ? `,${style.space}` : `,${style.eol}${indent}`;
        }
        written += lead;
        written += format(item, lineBefore(written, written.length), depth + 1, style);
    }
    return written.slice(line.length) + padding + closer;
}
