/** The names that a field may hold. */
import { member } from "../document/values";
import type { Kind } from "../link/protocol";
import { durationOf } from "../outliner/Clips";
import { iconNamed } from "../outliner/icons";
import { model } from "../state/host";
import { selectedBone } from "../state/selection";
import { type Field, fieldsOf, ruleOf, section } from "../structure/fields";
import {
    boneNames,
    clipNames,
    eventNames,
    machines,
    namedBy,
    namesIn,
    ruleName,
    statesOf,
} from "../structure/names";
import type { Choice } from "../widgets/Picker";

export function grouped(group: string | undefined, names: readonly string[], icon?: string): Choice[] {
    return names.map((name) => ({ name, group, icon: icon === undefined ? undefined : iconNamed(icon) }));
}

function boneChoices(): Choice[] {
    const clicked = selectedBone.value;
    return [
        ...grouped("The selected bone", clicked === undefined ? [] : [clicked]),
        ...grouped("Bones", boneNames.value),
    ];
}

export function controllersWith(key: "vector" | "rotation"): string[] {
    return fieldsOf(section("controllers")).flatMap((one) =>
        member(one, key).value === undefined ? [] : (one.name ?? []),
    );
}

export function choicesOfKind(kind: Kind | undefined): Choice[] | undefined {
    if (kind === "bone") return boneChoices();
    if (kind === "morph") return grouped(undefined, [...new Set(model.value?.morphs)]);
    if (kind === "clip") return clipNames.value.map((name) => ({ name, detail: durationOf(name) }));
    if (kind === "controller") return grouped(undefined, namesIn("controller"), "controller");
    if (kind !== "frame") return undefined;
    return [
        ...grouped("Spaces", ["model", "world"]),
        ...grouped("Sockets", namesIn("socket")),
        ...boneChoices(),
    ];
}

/** Nothing for a text that names nothing known. */
export function choicesFor(field: Field): Choice[] | undefined {
    const { key, holder } = field;
    const named = key.kind === "text" ? namedBy(field) : undefined;
    if (key.words) return grouped(undefined, key.words);
    if (named === "mask") return grouped(undefined, namesIn("mask"));
    if (named === "state")
        return grouped(undefined, [
            ...statesOf(ruleOf(field)),
            ...(holder?.key.name === "from" ? ["*"] : []),
        ]);
    if (key.kind === "text" && holder?.key.name === "sync") return grouped(undefined, eventNames());
    if (named !== "machine/state") return choicesOfKind(key.kind);
    const readable = machines.value.filter((machine) => ruleName(machine) !== undefined);
    return grouped(
        undefined,
        readable.flatMap((machine) => statesOf(machine).map((state) => `${ruleName(machine)}/${state}`)),
    );
}
