/** Renaming a thing together with its uses, as one step to undo. */
import { batch } from "@preact/signals";
import { change } from "../document/draft";
import { isWithin } from "../document/paths";
import { type Edit, renameKey } from "../document/text-edits";
import { asText } from "../document/values";
import { say } from "../shell/messages";
import { selection } from "../state/selection";
import { allFields, type Field, fieldOf, fieldsOf, ruleOf } from "./fields";
import {
    checkName,
    machines,
    type Named,
    ruleName,
    stateLinks,
    stateMentions,
    statesOf,
    takenNames,
    usesOf,
} from "./names";
import type { Renaming } from "../widgets/tree-rows";
import { put, remove } from "./writing";

export function matchesPattern(pattern: string, name: string): boolean {
    const pieces = pattern.split("*").map((piece) => piece.replace(/[^\w]/g, "\\$&"));
    return new RegExp(`^${pieces.join(".*")}$`, "s").test(name);
}

/** A pattern that would no longer mean the same states gives way to their names. */
function renameMentions(machine: Field, old: string, name: string): Edit[] {
    const renamed = (state: string): string => (state === old ? name : state);
    const mentions = stateMentions(machine);
    const isUpset = ({ value }: Field): boolean =>
        typeof value === "string" &&
        !statesOf(machine).includes(value) &&
        matchesPattern(value, old) !== matchesPattern(value, name);
    const spellOut = (item: Field): string[] => {
        const text = asText(item.value) ?? "";
        return isUpset(item) ? statesOf(machine).filter((state) => matchesPattern(text, state)) : [text];
    };
    const lists = new Set(mentions.filter(isUpset).flatMap(({ holder }) => (holder?.key.item ? holder : [])));
    return [
        ...mentions.filter(({ value }) => value === old).map((use) => put(use, name)),
        ...[...lists].map((list) => put(list, fieldsOf(list).flatMap(spellOut).map(renamed))),
    ];
}

function kindOf({ key, path }: Field): Named | undefined {
    return path.length === 2 ? (key.name as Named) : undefined;
}

/** Of an entry of the file, or of a state in other places than its machine's own keys. */
export function usesOfEntry(entry: Field): Field[] {
    const kind = kindOf(entry);
    const machine = ruleOf(entry);
    if (kind) return usesOf(kind, entry.name ?? "");
    return machine && entry.key.name === "state" ? stateLinks(machine, entry.name) : [];
}

export function checkEntryName(entry: Field, name: string): string | undefined {
    const kind = kindOf(entry);
    return checkName(name, kind ? takenNames(kind) : Object.keys(entry.holder?.value ?? {}));
}

function followRenaming({ path: old, name: oldName }: Field, name: string): void {
    const follow = (path: Field["path"]): Field["path"] =>
        isWithin(path, old) ? path.with(old.length - 1, name) : path;
    const chosen = selection.value;
    if (chosen.kind === "clip" && chosen.name === oldName) selection.value = { kind: "clip", name };
    else if (chosen.kind === "rule")
        selection.value = { ...chosen, path: follow(chosen.path), part: chosen.part && follow(chosen.part) };
    else if ("path" in chosen) selection.value = { ...chosen, path: follow(chosen.path) };
}

/** Renames a controller, link, mask, socket, cut, state, or the entry of any other map. */
export function renameEntry(entry: Field, name: string): void {
    const machine = entry.key.name === "state" ? ruleOf(entry) : undefined;
    const edits = [
        ...usesOfEntry(entry).map((use) => put(use, machine ? `${ruleName(machine)}/${name}` : name)),
        ...(machine ? renameMentions(machine, entry.name ?? "", name) : []),
        renameKey(entry.path, name),
    ];
    if (kindOf(entry) === "controller" && allFields.value.some(({ key }) => key.kind === "animator"))
        say(
            `A sub-animator's own “${entry.name}”, if it has one, now follows this only through its Connect.`,
        );
    batch(() => {
        if (change(`Rename “${entry.name}”`, edits)) followRenaming(entry, name);
    });
}

function checkRuleName(rule: Field, name: string): string | undefined {
    if (name === "") return stateLinks(rule).length > 0 ? "Links read this machine by its name" : undefined;
    return statesOf(rule).length > 0
        ? checkName(
              name,
              machines.value.flatMap((other) => ruleName(other) ?? []),
          )
        : undefined;
}

/** An empty name is none. */
function renameRule(rule: Field, name: string): void {
    const field = fieldOf(rule, "name");
    const oldLength = ruleName(rule)?.length;
    const links = stateLinks(rule).map((use) => put(use, name + (asText(use.value) ?? "").slice(oldLength)));
    change("Rename a rule", name === "" ? remove(field) : [...links, put(field, name)]);
}

/** How to rename a rule, a state or an entry of the file. A clip that is not a cut has its name from its own file. */
export function renamingOf(field: Field): Renaming | undefined {
    if (field.key.kind === "rule")
        return {
            name: ruleName(field) ?? "",
            check: (name) => checkRuleName(field, name),
            commit: (name) => renameRule(field, name),
        };
    if (field.name === undefined || (field.key.name === "clip" && !fieldOf(field, "from").value))
        return undefined;
    if (field.path.length > 2 && field.key.name !== "state") return undefined;
    return {
        name: field.name,
        check: (name) => checkEntryName(field, name),
        commit: (name) => renameEntry(field, name),
    };
}
