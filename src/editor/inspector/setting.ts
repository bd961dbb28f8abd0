/** Setting and clearing a field, along with the keys beside it that would no longer load. */
import { change } from "../document/draft";
import { type Edit, removeValue } from "../document/text-edits";
import { isList, type Json } from "../document/values";
import { type Field, fieldOf, fieldsOf, isLink, typeOf } from "../structure/fields";
import { spoken } from "../structure/labels";
import { starterFor } from "../structure/starters";
import { put, remove } from "../structure/writing";

/** By what holds them: choices between sets of keys. */
const TURNS = [["angles"], ["rotation"], ["axis", "angle"]];
const CHOICES = new Map(
    Object.entries({
        link: [
            [["controller"], ["state"], ["bone", "component"], ["morph"]],
            [
                ["curve", "interpolation"],
                ["above", "below"],
            ],
        ],
        controller: [[["vector"], ["rotation"]]],
        "space point": [[["clip"], ["rules"]]],
        blend_space: [[["time"], ["distance"]]],
        track_to: [[["up", "up_axis", "up_relative_to"], ["locked_axis"]]],
        bone_transform: [TURNS],
        set_state: [TURNS],
    }),
);

/** Keys that are given both or neither. */
const PAIRS = [
    ["axis", "angle"],
    ["bone", "component"],
];

function choicesIn(holder: Field): string[][][] {
    return CHOICES.get(holder.key.kind === "rule" ? (typeOf(holder)?.name ?? "") : holder.key.name) ?? [];
}

function rivalsOf({ key, holder }: Field): Field[] {
    if (!holder) return [];
    const sets = choicesIn(holder).find((choice) => choice.flat().includes(key.name)) ?? [];
    return sets.flatMap((set) => (set.includes(key.name) ? [] : set.map((name) => fieldOf(holder, name))));
}

function partnerOf(field: Field): Field | undefined {
    const pair = PAIRS.find((names) => names.includes(field.key.name));
    const name = pair?.find((other) => other !== field.key.name);
    const { holder } = field;
    return holder && name && choicesIn(holder).flat(2).includes(name) ? fieldOf(holder, name) : undefined;
}

/** A blend space's points have as many numbers as it has axes. */
function reshapedPoints({ key, holder }: Field, hasY: boolean): Edit[] {
    if (key.name !== "y" || holder?.key.kind !== "rule") return [];
    return fieldsOf(fieldOf(holder, "points")).flatMap((point) => {
        const at = fieldOf(point, "at");
        if (isList(at.value) === hasY) return [];
        return put(at, isList(at.value) ? (at.value[0] ?? 0) : [at.value ?? 0, 0]);
    });
}

/** `edit` gives the field a value. */
export function withConsequences(field: Field, edit: Edit): Edit[] {
    if (field.value !== undefined) return [edit];
    const partner = partnerOf(field);
    return [
        edit,
        ...(partner && partner.value === undefined ? [put(partner, starterFor(partner))] : []),
        ...rivalsOf(field).flatMap(({ value, path }) => (value === undefined ? [] : removeValue(path))),
        ...reshapedPoints(field, true),
        // The first member of a short form has its holder's path, and so stands for that too.
        ...(field.holder?.path.length === field.path.length
            ? withConsequences(field.holder, edit).slice(1)
            : []),
    ];
}

export function set(field: Field, value: Json, gesture?: unknown): void {
    change(
        `Set ${spoken(field.key.name).toLowerCase()}`,
        withConsequences(field, put(field, value)),
        gesture,
    );
}

/** The one source of a link is changed by choosing another. */
export function canClear(field: Field): boolean {
    const { key, holder, value } = field;
    if (value === undefined || key.required || !holder || holder.key.item === key || holder.key === key)
        return false;
    const isSource =
        isLink(holder) && rivalsOf(field).some((rival) => ["controller", "state"].includes(rival.key.name));
    return !isSource && !(holder.key.name === "space point" && rivalsOf(field).length > 0);
}

export function clear(field: Field): void {
    const partner = partnerOf(field);
    const edits = [
        remove(field),
        ...(partner?.value === undefined ? [] : [remove(partner)]),
        ...reshapedPoints(field, false),
    ];
    change(`Reset ${spoken(field.key.name).toLowerCase()}`, edits);
}
