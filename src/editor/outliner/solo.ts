/** Solo shows one rule at full weight, through an edit that runs but is never saved. It only sets keys, so every
 * rule keeps its path. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { preview } from "../document/draft";
import { isWithin, pathId, samePath } from "../document/paths";
import type { Edit } from "../document/text-edits";
import { asWord, isList, member } from "../document/values";
import { send } from "../link/connection";
import type { Path } from "../link/protocol";
import { ruleOutline, ruleState } from "../state/host";
import {
    allFields,
    type Field,
    fieldAt,
    fieldOf,
    fieldsOf,
    fieldsWithin,
    isPart,
    lineOf,
    ruleOf,
    typeOf,
} from "../structure/fields";
import { labelOf } from "../structure/labels";
import { put, remove } from "../structure/writing";

const soloPath = signal<Path | undefined>(undefined);

export const soloRule = computed(() => soloPath.value && fieldAt(soloPath.value));

/** Whether it gives a pose of its own, rather than correct or add to the pose so far. */
export function makesPose(rule: Field): boolean {
    if (asWord(member(rule, "mode").value) === "overlay" || typeOf(rule)?.name === "difference") return false;
    const playsClip = ({ key, holder }: Field): boolean =>
        (key.item ?? key).kind === "clip" &&
        (key.required === true || (holder !== undefined && isPart(holder)));
    return fieldsWithin(rule).some((inner) =>
        inner.key.kind === "rule"
            ? ruleOf(inner.holder) === rule && makesPose(inner)
            : ruleOf(inner) === rule && playsClip(inner),
    );
}

/** The rules beside it, and beside each rule around it. One that corrects a pose keeps those before that make one. */
const silenced = computed(() => {
    const solo = soloRule.value;
    const needsPose = solo !== undefined && !makesPose(solo);
    return lineOf(solo).flatMap(({ key, holder, path }) => {
        if (key.kind !== "rule" || !holder) return [];
        const outer = ruleOf(holder);
        const isInOrder = !outer || (typeOf(outer)?.name !== "blend" && !member(outer, "crossfade").value);
        const isBase = (other: Field): boolean => makesPose(other) || typeOf(other)?.name === "animator";
        const own = Number(path.at(-1));
        return fieldsOf(holder).filter(
            (other, index) => index !== own && !(needsPose && isInOrder && index < own && isBase(other)),
        );
    });
});

/** Has a rule, or the state or point that it is in, show in full. */
function forcing(field: Field): Edit[] {
    const rule = ruleOf(field);
    if (!rule || (field !== rule && !isPart(field))) return [];
    if (field === rule) {
        const keys = ["enabled", "weight", "invert_weight", ...(isSolo(rule) ? [] : ["crossfade"])];
        return keys
            .map((key) => fieldOf(rule, key))
            .filter(({ value }) => value !== undefined)
            .map(remove);
    }
    if (field.name !== undefined) {
        const transitions = fieldsOf(fieldOf(rule, "transitions"));
        return [
            put(fieldOf(rule, "initial"), field.name),
            ...transitions.map((one) => put(fieldOf(one, "when"), 0)),
        ];
    }
    const at = member(field, "at").value ?? 0;
    return (isList(at) ? at.slice(0, 2) : [at]).map((value, axis) =>
        put(fieldOf(rule, axis ? "y" : "x"), value),
    );
}

function soloEdit(text: string): string {
    const edits = untracked(() => [
        ...silenced.value.map((rule) => put(fieldOf(rule, "enabled"), false)),
        ...lineOf(soloRule.value).flatMap(forcing),
    ]);
    return edits.reduce((edited, edit) => edit(edited), text);
}

export function isSolo({ path }: Field): boolean {
    return soloPath.value !== undefined && samePath(soloPath.value, path);
}

export function isSilenced({ path }: Field): boolean {
    return silenced.value.some((rule) => isWithin(path, rule.path));
}

/** Tells when the solo's path may have come to mean another rule. */
const otherRules = computed(() =>
    allFields.value
        .filter(({ key, path }) => key.kind === "rule" && !isWithin(path, soloPath.value ?? []))
        .map((rule) => pathId(rule.path) + (typeOf(rule)?.name ?? "") + labelOf(rule))
        .join(),
);
let othersAtStart = "";

export function endSolo(): void {
    soloPath.value = undefined;
    preview.value = undefined;
}

export function toggleSolo(rule: Field): void {
    if (isSolo(rule)) return endSolo();
    batch(() => {
        soloPath.value = rule.path;
        othersAtStart = otherRules.value;
        // A new function, so that it counts as a change.
        preview.value = (text) => soloEdit(text);
    });
}

/** A reload keeps each machine's state, so those around the solo are also told theirs, once each load has come. */
effect(() => {
    for (const state of lineOf(soloRule.value).filter(({ name }) => name !== undefined)) {
        const machine = ruleOutline(ruleOf(state)?.path ?? [])?.machine;
        const index = machine?.states.indexOf(state.name ?? "") ?? -1;
        const running = untracked(() => ruleState(ruleOf(state)?.path ?? [])?.machine?.state);
        if (machine && index >= 0 && index !== running)
            send({ type: "set_state", machine: machine.handle, state: index });
    }
});

effect(() => {
    if (soloPath.value && (!soloRule.value || otherRules.value !== othersAtStart)) endSolo();
});
