/** Edits of a file's text, which leave all else in it as it is. One that cannot be made throws, saying why. */
import type { Path } from "../link/protocol";
import { tables } from "../state/host";
import { fieldsOf, fieldsWithin } from "../structure/fields";
import { keepCommentsAligned } from "./comments";
import { cut } from "./cutting";
import { format, styleOf } from "./formatting";
import { countBreaks, lineBefore, splice } from "./lines";
import { isSame, matchItems } from "./matching";
import { alignedKey, paste, type Target } from "./pasting";
import { isWithin, samePath } from "./paths";
import { type Item, itemAt, type Node, parse } from "./syntax";
import { isList, isObject, type Json, type JsonObject, objectOf, pairsOf } from "./values";

export type Edit = (text: string) => string;

function rootOf(text: string): Node {
    const { root } = parse(text);
    if (!root) throw new Error("the text has a syntax error; mend it in the JSON tab, or undo");
    return root;
}

function nodeAt(text: string, path: Path): Node | undefined {
    return path.length === 0 ? rootOf(text) : itemAt(rootOf(text), path)?.node;
}

function targetAt(text: string, path: Path): Target {
    const container = nodeAt(text, path);
    if (!container?.gaps.length) throw new Error(`"${path.join(".")}" is neither a list nor an object`);
    return { text, container, depth: path.length, style: styleOf(text, rootOf(text), container) };
}

/** Of an object whose keys the tables give, which may be written in any case. A map has none. */
function fixedKeysAt(text: string, path: Path): string[] | undefined {
    const key = tables.peek()?.file;
    const fields = key ? fieldsWithin({ path: [], value: rootOf(text).value, key }) : [];
    const field = fields.findLast((other) => samePath(other.path, path));
    const isFixed = field?.key.kind === "object" || field?.key.kind === "rule";
    return isFixed ? fieldsOf(field).map((member) => member.key.name) : undefined;
}

/** With its fixed keys as the file spells them. */
function spell(text: string, path: Path): Path {
    return path.reduce<Path>((parent, step) => {
        const steps = nodeAt(text, parent)?.items.map((item) => item.step) ?? [];
        if (typeof step === "number" || steps.includes(step)) return [...parent, step];
        const alike = steps.find((other) => String(other).toLowerCase() === step.toLowerCase());
        return [...parent, alike !== undefined && fixedKeysAt(text, parent) ? alike : step];
    }, []);
}

/** The file's own keys follow the tables. Elsewhere a name follows the type, and long parts stay last. */
function placeForKey({ text, container, depth }: Target, path: Path, key: string, value: Json): number {
    const { items } = container;
    const order = fixedKeysAt(text, path);
    if (!order) return items.length;
    const rank = (step: string | number): number => order.indexOf(String(step).toLowerCase());
    if (depth === 0 && rank(key) >= 0) {
        const rules = items.findIndex(({ step }) => rank(step) === rank("rules"));
        const before = rules < 0 ? items : items.slice(0, rules);
        return key === "rules"
            ? items.length
            : before.findLastIndex(({ step }) => rank(step) < rank(key)) + 1;
    }
    if (key === "name" && String(items[0]?.step).toLowerCase() === "type") return 1;
    const holdsObjects = (part: Json): boolean => isList(part) && part.some(isObject);
    const isShort = ({ node }: Item, index: number): boolean =>
        index === 0 || (countBreaks(text, node.start, node.end) === 0 && !holdsObjects(node.value));
    return holdsObjects(value) ? items.length : items.findLastIndex(isShort) + 1;
}

function add(text: string, path: Path, step: string | number, value: Json): string {
    const target = targetAt(text, path);
    const { container, depth, style } = target;
    if (isList(container.value) !== (typeof step === "number"))
        throw new Error(`"${path.join(".")}" is not ${typeof step === "number" ? "a list" : "an object"}`);
    const key = typeof step === "string" ? alignedKey(target, step) : "";
    const index = typeof step === "string" ? placeForKey(target, path, step, value) : step;
    const hasBlankLines = container.items.some(
        ({ comma }) => comma && /^,[ \t]*(\n\n|\r\r|\r\n\r\n)/.test(text.slice(comma)),
    );
    return paste(target, Math.min(Math.max(index, 0), container.items.length), {
        write: (indent) => key + format(value, indent + key, depth + 1, style),
        value,
        isSetApart: depth === 0 && typeof value === "object" && hasBlankLines,
    });
}

function remove(text: string, path: Path): string {
    const item = itemAt(rootOf(text), path);
    return item ? cut(text, targetAt(text, path.slice(0, -1)).container, item).text : text;
}

function move(text: string, from: Path, list: Path, index: number): string {
    const item = itemAt(rootOf(text), from);
    if (!item) throw new Error(`there is no "${from.join(".")}" to move`);
    if (isWithin(list, from)) throw new Error("nothing can be moved into itself");
    const parent = from.slice(0, -1);
    const source = targetAt(text, parent).container;
    const destination = targetAt(text, list).container;
    const position = source.items.indexOf(item);
    if (source !== destination && !(isList(source.value) && isList(destination.value)))
        throw new Error("only an item of a list can be moved to another, which must be a list too");
    const before = Math.min(Math.max(index, 0), destination.items.length);
    const place = source === destination && before > position ? before - 1 : before;
    if (source === destination && place === position) return text;

    const step = list[parent.length];
    const isShifted = isWithin(list, parent) && typeof step === "number" && step > position;
    const rest = cut(text, source, item);
    return paste(
        targetAt(rest.text, isShifted ? list.with(parent.length, step - 1) : list),
        place,
        rest.piece,
    );
}

function setPart(text: string, path: Path, value: Json): string {
    return isSame(nodeAt(text, path)?.value, value) ? text : set(text, path, value);
}

function setList(text: string, path: Path, old: readonly Json[], wanted: readonly Json[]): string {
    const sources = matchItems(old, wanted);
    const order = [...old.keys()];
    // Adding comes before removing, so that new items have neighbours to follow.
    wanted.forEach((value, index) => {
        const source = sources[index] ?? -1;
        const place = index === 0 ? 0 : order.indexOf(sources[index - 1] ?? -1) + 1;
        if (source < 0) {
            text = add(text, path, place, value);
            sources[index] = old.length + index;
            order.splice(place, 0, old.length + index);
            return;
        }
        const position = order.indexOf(source);
        text = setPart(text, [...path, position], value);
        if (position >= place) return;
        text = move(text, [...path, position], path, place);
        order.splice(place - 1, 0, ...order.splice(position, 1));
    });
    return order.reduceRight(
        (rest, id, i) => (sources.includes(id) ? rest : remove(rest, [...path, i])),
        text,
    );
}

function setObject(text: string, path: Path, old: JsonObject, wanted: JsonObject): string {
    const kept = new Set<unknown>();
    for (const [key, value] of pairsOf(wanted)) {
        const spelled = spell(text, [...path, key]);
        kept.add(spelled.at(-1));
        text = setPart(text, spelled, value);
    }
    return pairsOf(old).reduce((rest, [key]) => (kept.has(key) ? rest : remove(rest, [...path, key])), text);
}

function set(text: string, path: Path, value: Json): string {
    const node = nodeAt(text, path);
    const parent = path.slice(0, -1);
    if (!node) {
        const step = path.at(-1) ?? "";
        if ((nodeAt(text, parent)?.value ?? null) !== null) return add(text, parent, step, value);
        return set(text, parent, typeof step === "number" ? [value] : objectOf([[step, value]]));
    }
    if (isList(node.value) && isList(value)) return setList(text, path, node.value, value);
    if (isObject(node.value) && isObject(value)) return setObject(text, path, node.value, value);
    if (node.value === value) return text;
    const style = styleOf(text, rootOf(text), nodeAt(text, parent) ?? node);
    return splice(text, { ...node, text: format(value, lineBefore(text, node.start), path.length, style) });
}

function rename(text: string, path: Path, name: string): string {
    const parent = path.slice(0, -1);
    const item = itemAt(rootOf(text), path);
    if (typeof item?.step !== "string" || samePath(path, [...parent, name])) return text;
    if (nodeAt(text, [...parent, name])) throw new Error(`there is a "${name}" already`);
    const isPlain = /^: +$/.test(text.slice(item.keyEnd, item.node.start));
    return splice(
        text,
        isPlain
            ? { start: item.start, end: item.node.start, text: alignedKey(targetAt(text, parent), name) }
            : { start: item.start, end: item.keyEnd, text: JSON.stringify(name) },
    );
}

function editAt(path: Path, edit: (text: string, spelled: Path) => string): Edit {
    return (text) => {
        const edited = edit(text, spell(text, path));
        return edited === text ? text : keepCommentsAligned(text, edited);
    };
}

/** Makes the objects on the way that are missing. Of a list or an object only what differs is written, and
 * keys keep their places. */
export function setValue(path: Path, value: Json): Edit {
    return editAt(path, (text, spelled) => set(text, spelled, value));
}

/** With its own comments. */
export function removeValue(path: Path): Edit {
    return editAt(path, remove);
}

/** Makes the list if it is missing. */
export function insertItem(list: Path, index: number, value: Json): Edit {
    return editAt(list, (text, spelled) =>
        (nodeAt(text, spelled)?.value ?? null) === null
            ? set(text, spelled, [value])
            : add(text, spelled, index, value),
    );
}

/** Moves an item, with its comments, to stand before `index` of `list`. Both are as they were before the move.
 * An object's entry can be moved within it. */
export function moveItem(item: Path, list: Path, index: number): Edit {
    return editAt(list, (text, spelled) =>
        move(nodeAt(text, spelled) ? text : set(text, spelled, []), spell(text, item), spelled, index),
    );
}

/** It keeps its place. */
export function renameKey(path: Path, name: string): Edit {
    return editAt(path, (text, spelled) => rename(text, spelled, name));
}
