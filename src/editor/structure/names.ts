/** What has a name, and where each name is used. */
import { computed } from "@preact/signals";
import { asText, entries, member } from "../document/values";
import { samePath } from "../document/paths";
import { model, outline } from "../state/host";
import { allFields, type Field, fieldsOf, isFactor, isLink, ruleOf, section } from "./fields";

/** Each has its entries in the file's key of that name with an "s". */
export type Named = "controller" | "link" | "mask" | "socket" | "clip";

export function namesIn(kind: Named): string[] {
    return entries(section(`${kind}s`)).map(({ name }) => name);
}

export const boneNames = computed(() => model.value?.bones.map(({ name }) => name) ?? []);
export const clipNames = computed(() => outline.value?.clips.map(({ name }) => name) ?? []);

/** Targets name links and controllers alike, and frames name bones and sockets, so those share their names. */
export function takenNames(kind: Named): string[] {
    if (kind === "link" || kind === "controller") return [...namesIn("link"), ...namesIn("controller")];
    if (kind === "socket") return [...namesIn(kind), ...boneNames.value, "model", "world"];
    return kind === "clip" ? [...namesIn(kind), ...clipNames.value] : namesIn(kind);
}

export function freeName(wanted: string, taken: readonly string[]): string {
    const stem = wanted.replace(/_\d+$/, "");
    let name = wanted;
    for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
    return name;
}

export function checkName(name: string, taken: readonly string[]): string | undefined {
    if (name.trim() === "") return "It needs a name";
    return taken.includes(name) ? `The name “${name}” is taken` : undefined;
}

export function statesOf(machine: Field | undefined): string[] {
    return machine ? entries(member(machine, "states")).map(({ name }) => name) : [];
}

export function ruleName(rule: Field | undefined): string | undefined {
    return rule && asText(member(rule, "name").value);
}

export const machines = computed(() =>
    allFields.value.filter((field) => field.key.kind === "rule" && statesOf(field).length > 0),
);

/** What a field's text names. The tables call some of these plain text, so those go by their keys' names. */
export function namedBy(field: Field): Named | "state" | "machine/state" | undefined {
    const { key, holder } = field;
    const text = asText(field.value) ?? "";
    if (isFactor(field)) return namesIn("link").includes(text) ? "link" : "controller";
    if (["controller", "vector_input", "rotation_input", "connection"].includes(key.kind))
        return "controller";
    if (key.kind === "clip") return "clip";
    if (key.kind === "frame") return boneNames.value.includes(text) ? undefined : "socket";
    if (key.kind === "bones" || holder?.key.name === "runtime_masks") return "mask";
    if (key.kind !== "text" || !holder) return undefined;
    if (key.name === "state" && isLink(holder)) return "machine/state";
    const isStateKey = ["initial", "to", "state"].includes(key.name);
    return isStateKey && statesOf(ruleOf(field)).length > 0 ? "state" : undefined;
}

export function usesOf(kind: Named, name: string): Field[] {
    return allFields.value.filter((field) => field.value === name && namedBy(field) === kind);
}

/** Where a machine's own keys name its states, or have patterns for them. */
export function stateMentions(machine: Field): Field[] {
    return allFields.value.filter(
        (field) => namedBy(field) === "state" && samePath(ruleOf(field)?.path ?? [], machine.path),
    );
}

/** The `state` of each link that reads a machine, or just one of its states. */
export function stateLinks(machine: Field, state?: string): Field[] {
    const name = ruleName(machine);
    const wanted = (state === undefined ? statesOf(machine) : [state]).map((own) => `${name}/${own}`);
    const isWanted = (field: Field): boolean =>
        wanted.includes(asText(field.value) ?? "") && namedBy(field) === "machine/state";
    return name === undefined ? [] : allFields.value.filter(isWanted);
}

export function ruleNames(): string[] {
    return allFields.value.flatMap((field) => (field.key.kind === "rule" ? (ruleName(field) ?? []) : []));
}

export function eventNames(): string[] {
    const events = allFields.value.filter(({ key }) => key.name === "event");
    return [...new Set(events.flatMap((event) => asText(fieldsOf(event)[0]?.value) ?? []))];
}
