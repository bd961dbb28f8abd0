/** The draft as the tables of keys see it: each value with its key, and what holds it. */
import { computed } from "@preact/signals";
import { root } from "../document/draft";
import { pathId } from "../document/paths";
import { asWord, child, entries, isList, isObject, items, member, type Spot } from "../document/values";
import type { Key, Path, RuleType } from "../link/protocol";
import { tables } from "../state/host";

export interface Field extends Spot {
    key: Key;
    /** A value that is written in short, without its braces or brackets, has its holder's path. */
    holder?: Field;
    /** Of a map's entry. */
    name?: string;
}

const NO_KEY: Key = { name: "", kind: "text", help: "" };

export const fileField = computed<Field>(() => ({ ...root.value, key: tables.value?.file ?? NO_KEY }));

export function isTarget({ kind }: Key): boolean {
    return kind === "fraction" || kind === "quantity";
}

/** One of the factors of a target, other than a link that is written in place. */
export function isFactor({ key, holder }: Field): boolean {
    return isTarget(key) && holder?.key === key;
}

export function isLink({ key }: Field): boolean {
    return key.kind === "object" && key.name === "link";
}

export function isRuleList({ kind, item }: Key): boolean {
    return kind === "list" && item?.kind === "rule";
}

export function holdsRules(key: Key): boolean {
    return key.kind === "rule" || [key.item ?? [], key.members ?? []].flat().some(holdsRules);
}

export function isShort({ key, value }: Field): boolean {
    return key.shorthand === true && !isObject(value);
}

export function typeOf(rule: Spot): RuleType | undefined {
    const word = asWord(member(rule, "type").value);
    return tables.value?.types.find(({ name }) => name.toLowerCase() === word);
}

function membersOf(holder: Field, keys: readonly Key[]): Field[] {
    return keys.map((key, index) => {
        const spot = index === 0 && isShort(holder) ? holder : member(holder, key.name.toLowerCase());
        return { path: spot.path, value: spot.value, key, holder };
    });
}

function itemsOf({ path, value }: Spot): Spot[] {
    return isList(value) || value === undefined ? items({ path, value }) : [{ path, value }];
}

/** What is directly in a field. Members are listed whether they are given or not. */
export function fieldsOf(holder: Field): Field[] {
    const { key } = holder;
    const item = key.item ?? NO_KEY;
    if (key.kind === "object") return membersOf(holder, key.members ?? []);
    if (key.kind === "rule")
        return membersOf(holder, [...(typeOf(holder)?.keys ?? []), ...(tables.value?.rule ?? [])]);
    if (key.kind === "map") return entries(holder).map((entry) => ({ ...entry, key: item, holder }));
    if (key.kind === "list" && (isList(holder.value) || !key.words))
        return itemsOf(holder).map((spot) => ({ ...spot, key: item, holder }));
    if (!isTarget(key) || isFactor(holder)) return [];
    const link = tables.value?.link ?? NO_KEY;
    return itemsOf(holder).map((spot) => ({ ...spot, key: isObject(spot.value) ? link : key, holder }));
}

/** A member, by its key's name. */
export function fieldOf(holder: Field, name: string): Field {
    const found = fieldsOf(holder).find(({ key }) => key.name === name);
    return found ?? { ...member(holder, name), key: { ...NO_KEY, name }, holder };
}

/** A map's entry, which may not be there yet. */
export function entryOf(map: Field, name: string): Field {
    return { ...child(map, name), key: map.key.item ?? NO_KEY, holder: map, name };
}

/** One of the file's own keys, such as "links". */
export function section(name: string): Field {
    return fieldOf(fileField.value, name);
}

/** A field and all that is given in it, outer ones first. */
export function fieldsWithin(field: Field): Field[] {
    return field.value === undefined ? [] : [field, ...fieldsOf(field).flatMap(fieldsWithin)];
}

export const allFields = computed(() => fieldsWithin(fileField.value));

const fieldsByPath = computed(
    () => new Map(allFields.value.toReversed().map((field) => [pathId(field.path), field])),
);

/** The outermost that has this path. */
export function fieldAt(path: Path): Field | undefined {
    return fieldsByPath.value.get(pathId(path));
}

/** A field, and then those around it. */
export function lineOf(field: Field | undefined): Field[] {
    return field ? [field, ...lineOf(field.holder)] : [];
}

/** The rule that it is, or else the nearest around it. */
export function ruleOf(field: Field | undefined): Field | undefined {
    return lineOf(field).find(({ key }) => key.kind === "rule");
}

/** A state, a point or a transition: what a rule holds, and is selected by itself. */
export function isPart({ key, holder }: Field): boolean {
    const isInRule = holder?.key.item === key && holder.holder?.key.kind === "rule";
    return isInRule && key.kind !== "rule" && (holdsRules(key) || key.name === "transition");
}
