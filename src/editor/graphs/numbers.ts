/** Numbers and pairs of them in the draft. */
import { at } from "../document/draft";
import { type Edit, setValue } from "../document/text-edits";
import { asNumber, child, type Spot } from "../document/values";
import type { Path } from "../link/protocol";
import type { Pair } from "./plot/scale";

export function asPair(spot: Spot): Pair | undefined {
    const [x, y] = [0, 1].map((index) => asNumber(child(spot, index).value));
    return x === undefined || y === undefined ? undefined : [x, y];
}

/** Leaves a number that is right already as it is spelled, and keeps one in quotes so. */
export function setNumber(path: Path, number: number): Edit[] {
    const { value } = at(path);
    if (asNumber(value) === number) return [];
    return [setValue(path, typeof value === "string" ? String(number) : number)];
}

export function setPair(path: Path, pair: Pair): Edit[] {
    if (!asPair(at(path))) return [setValue(path, pair)];
    return pair.flatMap((number, index) => setNumber([...path, index], number));
}
