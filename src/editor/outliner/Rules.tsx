import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { pathId, samePath } from "../document/paths";
import { asText } from "../document/values";
import type { Path } from "../link/protocol";
import { selection } from "../state/selection";
import { type Field, fieldAt, fieldsOf, holdsRules, isPart, ruleOf, section } from "../structure/fields";
import { labelOf, noteOf, selectionOf } from "../structure/labels";
import { Tree } from "../widgets/Tree";
import type { Row } from "../widgets/tree-rows";
import { iconOf } from "./icons";
import { ListHead } from "./ListHead";
import { ProblemMark, WeightBar } from "./marks";
import { renamingOf } from "../structure/renaming";
import {
    endOf,
    isMuted,
    moving,
    pickNewRule,
    placeNear,
    placeOf,
    placeWithin,
    stackActions,
} from "./rule-actions";
import { RuleSwitches } from "./RuleSwitches";
import { isSilenced } from "./solo";

const MOST_OPEN_AT_FIRST = 6;

/** By path, where the artist has said. */
const folds = signal<ReadonlyMap<string, boolean>>(new Map());

function setOpen(paths: readonly Path[], isOpen: boolean): void {
    folds.value = new Map([...folds.peek(), ...paths.map((path) => [pathId(path), isOpen] as const)]);
}

function selectedPath(): Path | undefined {
    const chosen = selection.value;
    return chosen.kind === "rule" ? (chosen.part ?? chosen.path) : undefined;
}

effect(() => {
    const path = selectedPath();
    if (path)
        setOpen(
            path.map((_, length) => path.slice(0, length)),
            true,
        );
});

/** The rules, states and points that are directly in a field, and the clips that it chooses among. */
function branchesOf(field: Field): Field[] {
    return fieldsOf(field).flatMap((inner) => {
        if (inner.key.required && inner.key.item?.kind === "clip") return fieldsOf(inner);
        if (!holdsRules(inner.key)) return [];
        return inner.key.kind === "rule" || isPart(inner) ? inner : branchesOf(inner);
    });
}

/** Spaces within spaces are long, and the Graph shows them better. */
function isOpenAtFirst(field: Field, branches: readonly Field[], depth: number): boolean {
    if (field.key.kind !== "rule") return true;
    const hasRulesInPoints = branches.some(
        (branch) => branch.key.kind === "object" && branchesOf(branch).length > 0,
    );
    return depth < 2 && branches.length <= MOST_OPEN_AT_FIRST && !hasRulesInPoints;
}

function dropping(rule: Field): Row["dropAt"] {
    return (row, side) => {
        const target = row && fieldAt(JSON.parse(row.id) as Path);
        if (!target) return moving(rule, endOf(section("rules")));
        if (side === "inside") return moving(rule, placeWithin(target));
        return target.key.kind === "rule"
            ? moving(rule, placeOf(target, side === "after" ? 1 : 0))
            : undefined;
    };
}

/** A transition has no row, so its machine's stands for it. */
function isSelected(field: Field): boolean {
    const path = selectedPath();
    const chosen = path && fieldAt(path);
    const shown = chosen && !holdsRules(chosen.key) ? ruleOf(chosen) : chosen;
    return shown !== undefined && samePath(shown.path, field.path);
}

function rowsOf(field: Field, depth: number, isOff: boolean): Row[] {
    const id = pathId(field.path);
    const isRule = field.key.kind === "rule";
    const isClip = field.key.kind === "clip";
    const branches = branchesOf(field);
    const isOpen = folds.value.get(id) ?? isOpenAtFirst(field, branches, depth);
    const isDim = isOff || (isRule && (isMuted(field) || isSilenced(field)));
    const row: Row = {
        id,
        depth,
        label: isClip ? (asText(field.value) ?? "") : labelOf(field),
        note: noteOf(field),
        icon: iconOf(field),
        class: isDim ? "off" : undefined,
        isSelected: isSelected(field),
        select: () => (selection.value = selectionOf(isClip ? (ruleOf(field) ?? field) : field)),
        fold: branches.length > 0 ? { isOpen, toggle: () => setOpen([field.path], !isOpen) } : undefined,
        renaming: renamingOf(field),
        actions: isClip ? undefined : () => stackActions(field),
        dropAt: isRule ? dropping(field) : undefined,
        extra: (
            <>
                <ProblemMark path={field.path} />
                {isRule && <RuleSwitches rule={field} tabIndex={-1} />}
                <WeightBar field={field} />
            </>
        ),
    };
    return [row, ...(isOpen ? branches.flatMap((branch) => rowsOf(branch, depth + 1, isDim)) : [])];
}

export function Rules(): JSX.Element {
    const rows = branchesOf(section("rules")).flatMap((rule) => rowsOf(rule, 0, false));
    const add = (anchor: Element): void => {
        const path = selectedPath();
        pickNewRule(anchor, placeNear(path && fieldAt(path)));
    };
    return (
        <>
            <ListHead add={{ label: "Add a rule", run: add }}>
                <span class="name">Applied from the top down</span>
            </ListHead>
            <Tree label="Rules" rows={rows} onAdd={add}>
                {rows.length === 0 && (
                    <p class="hint">
                        Without rules the model stands in its rest pose. Add an Animation to play a clip.
                    </p>
                )}
            </Tree>
        </>
    );
}
