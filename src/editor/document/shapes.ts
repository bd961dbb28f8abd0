/** What the host's tables say of a place in the file. */
import type { Key, Path, Tables } from "../link/protocol";
import { asWord, child, isList, isObject, member, type Spot } from "./values";

export interface Described extends Spot {
    key: Key | undefined;
}

/** A target that is an object is a link written in place. */
export function isLink({ key, value }: Described): boolean {
    return (key?.kind === "fraction" || key?.kind === "quantity") && isObject(value);
}

/** Of an object with fixed keys, which may be written in any case. A map has none. */
export function fixedKeys(tables: Tables, spot: Described): readonly Key[] | undefined {
    if (isLink(spot)) return tables.link.members;
    if (spot.key?.kind !== "rule") return spot.key?.members;
    const type = asWord(member(spot, "type").value);
    return [...tables.rule, ...(tables.types.find(({ name }) => name === type)?.keys ?? [])];
}

function keyWithin(tables: Tables, spot: Described, step: string | number): Key | undefined {
    const { key, value } = spot;
    if (key?.kind === "fraction" || key?.kind === "quantity") {
        if (isList(value)) return key;
    } else if (key?.item) {
        return key.item;
    }
    const members = fixedKeys(tables, spot);
    if (typeof step === "string") return members?.find(({ name }) => name === step.toLowerCase());
    // A list in place of an object is short for its first member.
    return key?.shorthand ? members?.[0]?.item : undefined;
}

/** The file, and each value on the way down a path. */
export function describePath(tables: Tables, root: Spot, path: Path): Described[] {
    let spot: Described = { ...root, key: tables.file };
    return [
        spot,
        ...path.map((step) => (spot = { ...child(spot, step), key: keyWithin(tables, spot, step) })),
    ];
}
