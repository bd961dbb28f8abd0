/** Which parts of an old value a new one still has. */
import { asBoolean, asNumber, isList, isObject, type Json, pairsOf } from "./values";

/** A number or a boolean in quotes is the same as without. */
export function isSame(old: Json | undefined, wanted: Json | undefined): boolean {
    if (isList(old) && isList(wanted))
        return old.length === wanted.length && old.every((item, i) => isSame(item, wanted[i]));
    if (isObject(old) && isObject(wanted)) {
        const pairs = pairsOf(wanted);
        return (
            pairs.length === pairsOf(old).length &&
            pairs.every(([key, value]) => Object.hasOwn(old, key) && isSame(old[key], value))
        );
    }
    if (typeof wanted === "number") return asNumber(old) === wanted;
    return typeof wanted === "boolean" ? asBoolean(old) === wanted : old === wanted;
}

/** For each wanted item the index of the old one that it is or replaces, or -1 if it is new. */
export function matchItems(old: readonly Json[], wanted: readonly Json[]): number[] {
    const isVector = old.length === wanted.length && wanted.every((item) => typeof item === "number");
    if (isVector) return wanted.map((_, i) => i);
    const sources = wanted.map(() => -1);
    const free = new Set(old.keys());
    const matchBy = (choose: (index: number) => number | undefined): void =>
        sources.forEach((source, index) => {
            const chosen = source < 0 ? choose(index) : undefined;
            if (chosen !== undefined && free.delete(chosen)) sources[index] = chosen;
        });
    const following = (index: number): number | undefined =>
        index === 0 ? 0 : sources[index - 1] === -1 ? undefined : (sources[index - 1] ?? 0) + 1;
    const equal = (index: number, candidates: (number | undefined)[]): number | undefined =>
        candidates.find(
            (other) => other !== undefined && free.has(other) && isSame(old[other], wanted[index]),
        );

    if (old.length === wanted.length) matchBy((index) => equal(index, [index]));
    matchBy((index) => equal(index, [following(index), ...free]));
    matchBy(following);
    return sources;
}
