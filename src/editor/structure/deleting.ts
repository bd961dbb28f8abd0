/** Deleting, which first shows who would miss the thing. */
import { batch } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { change } from "../document/draft";
import { isWithin } from "../document/paths";
import type { Edit } from "../document/text-edits";
import { asText } from "../document/values";
import { sayError } from "../shell/messages";
import { type Selection, selection } from "../state/selection";
import { openMenu } from "../widgets/Menu";
import { type Field, fieldsOf, isPart, ruleOf } from "./fields";
import { labelOf, labelOfUse, ownerOf, selectionOf } from "./labels";
import { machines, stateLinks, stateMentions, statesOf } from "./names";
import { matchesPattern, usesOfEntry } from "./renaming";
import { remove } from "./writing";

const MOST_USES_SHOWN = 10;

/** What goes with a state: its mentions, and the transitions that would be left without an end. */
function lostWith(state: Field, machine: Field): Field[] {
    const states = statesOf(machine);
    const isLost = ({ value }: Field): boolean => {
        const text = asText(value) ?? "";
        const meant = states.includes(text) ? [text] : states.filter((name) => matchesPattern(text, name));
        return meant.length === 1 && meant[0] === state.name;
    };
    const lost = stateMentions(machine)
        .filter(isLost)
        .map((use) => {
            const list = use.holder;
            if (use.key.name === "to") return ownerOf(use);
            if (!list?.key.item || !fieldsOf(list).every(isLost)) return use;
            return list.key.name === "from" ? ownerOf(use) : list;
        });
    return [...new Set(lost)].filter(
        (field, _, all) => !all.some((other) => other !== field && isWithin(field.path, other.path)),
    );
}

function deletion(field: Field): Edit[] {
    const machine = field.key.name === "state" ? ruleOf(field) : undefined;
    return [...(machine ? lostWith(field, machine) : []).reverse(), field].map(remove);
}

/** What stands in its place afterwards, else the one before it, else what held it. */
function selectionAfter(field: Field): Selection {
    const siblings = field.holder ? fieldsOf(field.holder) : [];
    const index = siblings.findIndex(({ path }) => isWithin(path, field.path));
    const next = siblings[index + 1] && (field.name === undefined ? field : siblings[index + 1]);
    return selectionOf(next ?? siblings[index - 1] ?? ownerOf(field.holder ?? field));
}

/** Deletes a rule, a part or an entry of the file. */
export function deleteField(field: Field, keepsSelection = false): void {
    const run = (): void =>
        batch(() => {
            const after = selectionAfter(field);
            if (change(`Delete “${labelOf(field)}”`, deletion(field)) && !keepsSelection)
                selection.value = after;
        });
    if (isPart(field) && field.holder?.key.required && fieldsOf(field.holder).length === 1)
        return sayError(`This is the last of its ${field.holder.key.name}. Delete the rule instead.`);

    const inner = machines.value.filter(({ path }) => isWithin(path, field.path));
    const uses = [...usesOfEntry(field), ...inner.flatMap((machine) => stateLinks(machine))].filter(
        ({ path }) => !isWithin(path, field.path),
    );
    if (uses.length === 0) return run();
    const title = `“${labelOf(field)}” is used in ${uses.length === 1 ? "1 place" : `${uses.length} places`}`;
    const focused = document.activeElement ?? document.body;
    const visits = uses.slice(0, MOST_USES_SHOWN).map((use) => ({
        label: labelOfUse(use),
        run: () => (selection.value = selectionOf(ownerOf(use))),
    }));
    openMenu(
        focused.querySelector("[aria-selected=true]") ?? focused,
        title,
        [...visits, { label: "Delete it anyway", icon: Trash2, separated: true, run }],
        { isTitled: true },
    );
}
