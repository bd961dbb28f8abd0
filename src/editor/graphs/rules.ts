/** What the diagrams need to know of a rule in the draft. */
import { at } from "../document/draft";
import { asWord, items, member, type Spot } from "../document/values";
import type { Path } from "../link/protocol";
import { outline } from "../state/host";
import { selection } from "../state/selection";
import { deleteField } from "../structure/deleting";
import { fieldAt } from "../structure/fields";
import { labelOf } from "../structure/labels";
import type { Choice } from "../widgets/Picker";
import { focusSelected } from "./plot/hooks";

export function ruleType(rule: Spot): string | undefined {
    return asWord(member(rule, "type").value);
}

export function ruleName({ path }: Spot): string {
    const field = fieldAt(path);
    return field ? labelOf(field) : "Rule";
}

/** Deletes a point, a state or a transition. */
export function deletePart(path: Path): void {
    const field = fieldAt(path);
    if (field) deleteField(field);
    focusSelected();
}

/** A list of texts may be written as one text. */
export function textsOf(list: Spot): (Spot & { value: string })[] {
    return [list, ...items(list)].flatMap(({ path, value }) =>
        typeof value === "string" ? [{ path, value }] : [],
    );
}

export function hasDiagram(rule: Spot): boolean {
    return ruleType(rule) === "blend_space" || ruleType(rule) === "state_machine";
}

/** The machines and spaces in a list of rules, and in its groups. */
export function diagramsIn(rules: Spot): Spot[] {
    return items(rules).flatMap((rule) => (hasDiagram(rule) ? [rule] : diagramsIn(member(rule, "rules"))));
}

/** The machine or space that a rule is in, and the state or point of it. */
export function diagramAround(path: Path): { path: Path; part: Path } | undefined {
    const length = path.findLastIndex((_, i) => hasDiagram(at(path.slice(0, i))));
    return length < 0 ? undefined : { path: path.slice(0, length), part: path.slice(0, length + 2) };
}

export function selectRule(path: Path, part?: Path): void {
    const chosen = { kind: "rule", path, part } as const;
    if (JSON.stringify(chosen) !== JSON.stringify(selection.peek())) selection.value = chosen;
}

export function clipChoices(): Choice[] {
    const clips = outline.peek()?.clips ?? [];
    return clips.map(({ name, duration }) => ({ name, detail: `${duration.toFixed(2)} s` }));
}
