/** What can be done to the rule stack. */
import { batch } from "@preact/signals";
import { ArrowDown, ArrowLeftToLine, ArrowRightToLine, ArrowUp, CopyPlus, Plus, Trash2 } from "lucide-preact";
import { change } from "../document/draft";
import { isWithin, samePath } from "../document/paths";
import { type Edit, moveItem, removeValue, setValue } from "../document/text-edits";
import { asBoolean, asText, type JsonObject, member } from "../document/values";
import type { Path, RuleType } from "../link/protocol";
import { tables } from "../state/host";
import { selection } from "../state/selection";
import { deleteField } from "../structure/deleting";
import {
    allFields,
    entryOf,
    type Field,
    fieldOf,
    fieldsOf,
    fieldsWithin,
    isRuleList,
    ruleOf,
    section,
} from "../structure/fields";
import { labelOf, selectionOf, spoken } from "../structure/labels";
import { freeName, ruleName, ruleNames } from "../structure/names";
import { newRule, starterFor } from "../structure/starters";
import { insert, put, remove } from "../structure/writing";
import type { Action } from "../widgets/Menu";
import { openPicker } from "../widgets/Picker";
import type { Anchor } from "../widgets/popup";
import { iconNamed } from "./icons";
import { isSolo, toggleSolo } from "./solo";

/** Before this index of a list of rules. */
export interface Place {
    list: Field;
    index: number;
}

export function endOf(list: Field): Place {
    return { list, index: fieldsOf(list).length };
}

export function placeOf(rule: Field, offset = 0): Place {
    return { list: rule.holder ?? section("rules"), index: Number(rule.path.at(-1)) + offset };
}

/** The end of the rules of a group, a state or a point. A point that has a clip has none. */
export function placeWithin(field: Field): Place | undefined {
    const list = isRuleList(field.key) ? field : fieldsOf(field).find(({ key }) => isRuleList(key));
    return list && member(field, "clip").value === undefined ? endOf(list) : undefined;
}

/** In what is selected, else after it, else last. */
export function placeNear(field: Field | undefined): Place {
    const rule = ruleOf(field);
    return (field && placeWithin(field)) ?? (rule ? placeOf(rule, 1) : endOf(section("rules")));
}

function changeAndSelect(label: string, edits: Edit | Edit[], path: Path): void {
    batch(() => {
        if (change(label, edits)) selection.value = { kind: "rule", path };
    });
}

export function addRule({ list, index }: Place, rule: JsonObject): void {
    changeAndSelect("Add a rule", insert(list, rule, index), [...list.path, index]);
}

/** A file is the one thing that cannot be guessed. */
function addRuleOfType(anchor: Anchor, place: Place, type: RuleType): void {
    const key = type.keys.find(({ kind, required }) => required && kind === "animator");
    if (!key) return addRule(place, newRule(type));
    const used = allFields.value.flatMap(
        (field) => (field.key.kind === key.kind && asText(field.value)) || [],
    );
    openPicker(anchor, {
        label: "The file to run",
        choices: [...new Set(used)],
        typed: "From this animator's folder",
        empty: "Type the path of the animator file to run.",
        onPick: (path) => addRule(place, { ...newRule(type), [key.name]: path }),
    });
}

export function pickNewRule(anchor: Anchor, place: Place): void {
    const choices = (tables.value?.types ?? []).map((type) => ({
        name: spoken(type.name),
        help: type.help.replaceAll("`", ""),
        icon: iconNamed(type.name),
        run: () => addRuleOfType(anchor, place, type),
    }));
    openPicker(anchor, { label: "Add a rule", choices, onPick: () => undefined });
}

/** Adds a state, a point or a transition, and selects it. */
export function addPart(parts: Field): void {
    const others = fieldsOf(parts);
    const name = freeName(
        "state",
        others.flatMap((other) => other.name ?? []),
    );
    const part =
        parts.key.kind === "map"
            ? entryOf(parts, name)
            : { ...entryOf(parts, name), path: [...parts.path, others.length] };
    batch(() => {
        const edit = parts.key.kind === "map" ? put(part, starterFor(part)) : insert(parts, starterFor(part));
        if (change(`Add a ${part.key.name}`, edit)) selection.value = selectionOf(part);
    });
}

/** Has a point play its clip through a rule, so that others can join it. */
export function giveRules(point: Field): void {
    const clip = fieldOf(point, "clip");
    const rules = fieldOf(point, "rules");
    const edits = [put(rules, [{ type: "animation", clip: clip.value ?? "" }]), removeValue(clip.path)];
    changeAndSelect("Give a point rules", edits, [...rules.path, 0]);
}

/** Games find machines and slots by name, so those within it get new names too. */
function duplicate(rule: Field): void {
    const { list, index } = placeOf(rule, 1);
    const taken = ruleNames();
    const renamings = fieldsWithin(rule).flatMap((inner) => {
        const name = inner.key.kind === "rule" ? ruleName(inner) : undefined;
        if (name === undefined) return [];
        taken.push(freeName(name, taken));
        return setValue(fieldOf(inner, "name").path.with(list.path.length, index), taken.at(-1) ?? name);
    });
    const edits = [insert(list, rule.value ?? null, index), ...renamings];
    changeAndSelect(`Duplicate “${labelOf(rule)}”`, edits, [...list.path, index]);
}

/** Nothing, if the rule is there already or the place is within it. */
export function moving(rule: Field, place: Place | undefined): (() => void) | undefined {
    if (!place || isWithin(place.list.path, rule.path)) return undefined;
    const from = placeOf(rule);
    const offset = place.index - from.index;
    if (samePath(from.list.path, place.list.path) && (offset === 0 || offset === 1)) return undefined;
    const wanted = [...place.list.path, place.index];
    const depth = from.list.path.length;
    const isShifted = isWithin(wanted, from.list.path) && Number(wanted[depth]) > from.index;
    const path = isShifted ? wanted.with(depth, Number(wanted[depth]) - 1) : wanted;
    return () =>
        changeAndSelect(`Move “${labelOf(rule)}”`, moveItem(rule.path, place.list.path, place.index), path);
}

function moves(rule: Field): Action[] {
    const { list, index } = placeOf(rule);
    const siblings = fieldsOf(list);
    const outer = ruleOf(list);
    const before = siblings[index - 1];
    const lists = before
        ? fieldsWithin(before).filter((inner) => isRuleList(inner.key) && ruleOf(inner) === before)
        : [];
    const last = lists.at(-1);
    const up = before ? placeOf(rule, -1) : outer && placeOf(outer);
    const down = siblings[index + 1] ? placeOf(rule, 2) : outer && placeOf(outer, 1);
    return [
        { label: "Move up", icon: ArrowUp, shortcut: "Alt+ArrowUp", place: up, separated: true },
        { label: "Move down", icon: ArrowDown, shortcut: "Alt+ArrowDown", place: down },
        {
            label: "Move into the one above",
            icon: ArrowRightToLine,
            shortcut: "Alt+ArrowRight",
            place: last && endOf(last),
        },
        {
            label: "Move out",
            icon: ArrowLeftToLine,
            shortcut: "Alt+ArrowLeft",
            place: outer && placeOf(outer, 1),
        },
    ].map(({ place, ...action }) => {
        const run = moving(rule, place);
        return { ...action, disabled: !run, run: () => run?.() };
    });
}

export function isMuted(rule: Field): boolean {
    return asBoolean(member(rule, "enabled").value) === false;
}

export function toggleMute(rule: Field): void {
    const enabled = fieldOf(rule, "enabled");
    if (isMuted(rule)) change(`Unmute “${labelOf(rule)}”`, remove(enabled));
    else change(`Mute “${labelOf(rule)}”`, put(enabled, false));
}

export function deleting(field: Field): Action {
    return {
        label: "Delete",
        icon: Trash2,
        shortcut: "Delete",
        separated: true,
        run: () => deleteField(field),
    };
}

/** Of a rule, a state or a point. */
export function stackActions(field: Field): Action[] {
    const adding = (label: string, place: Place | undefined): Action[] => {
        const anchor = (): Element =>
            document.activeElement?.querySelector(".current") ?? document.activeElement ?? document.body;
        return place ? [{ label, icon: Plus, run: () => pickNewRule(anchor(), place) }] : [];
    };
    const inside = adding("Add a rule in it…", placeWithin(field));
    if (field.key.kind !== "rule") return [...inside, deleting(field)];
    return [
        { label: "Duplicate", icon: CopyPlus, shortcut: "Ctrl+D", run: () => duplicate(field) },
        ...adding("Add a rule after it…", placeOf(field, 1)),
        ...inside,
        {
            label: "Mute",
            shortcut: "M",
            checked: isMuted(field),
            separated: true,
            run: () => toggleMute(field),
        },
        { label: "Solo", shortcut: "S", checked: isSolo(field), run: () => toggleSolo(field) },
        ...moves(field),
        deleting(field),
    ];
}
