/** Edits of a file's text, which leave all else in it as it is. */
import { applyEdits, modify, parse } from "jsonc-parser";
import type { Path } from "../link/protocol";
import { child, type Json, type Spot } from "./values";

export type Edit = (text: string) => string;

function valueAt(text: string, path: Path): Json | undefined {
    const root: Spot = { path: [], value: parse(text, [], { allowTrailingComma: true }) as Json };
    return path.reduce(child, root).value;
}

/** Makes the objects on the way that are missing. */
export function setValue(path: Path, value: Json): Edit {
    return (text) => applyEdits(text, modify(text, [...path], value, {}));
}

export function removeValue(path: Path): Edit {
    return (text) => applyEdits(text, modify(text, [...path], undefined, {}));
}

/** Makes the list if it is missing. */
export function insertItem(list: Path, index: number, value: Json): Edit {
    return (text) => applyEdits(text, modify(text, [...list, index], value, { isArrayInsertion: true }));
}

/** Moves an item, with its comments, to stand before `index` of `list`. Both are as they were before the move. */
export function moveItem(item: Path, list: Path, index: number): Edit {
    return (text) => {
        const inserted = insertItem(list, index, valueAt(text, item) ?? null)(text);
        const step = item[list.length];
        const isShifted = list.every((s, i) => s === item[i]) && typeof step === "number" && step >= index;
        return removeValue(isShifted ? item.with(list.length, step + 1) : item)(inserted);
    };
}

export function renameKey(path: Path, name: string): Edit {
    return (text) =>
        removeValue(path)(setValue([...path.slice(0, -1), name], valueAt(text, path) ?? null)(text));
}
