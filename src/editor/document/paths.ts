import type { Path } from "../link/protocol";

/** Equal for equal paths: for maps, and for the keys of elements. */
export function pathId(path: Path): string {
    return JSON.stringify(path);
}

export function isWithin(path: Path, outer: Path): boolean {
    return outer.length <= path.length && outer.every((step, i) => step === path[i]);
}

export function samePath(a: Path, b: Path): boolean {
    return a.length === b.length && isWithin(a, b);
}
