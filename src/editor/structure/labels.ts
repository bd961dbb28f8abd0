/** What the panels call things, and what to select to see them. */
import { asNumber, asText, isList, type Json, member } from "../document/values";
import type { Selection } from "../state/selection";
import { type Field, fieldsOf, isLink, isPart, lineOf, ruleOf, typeOf } from "./fields";
import { ruleName } from "./names";

/** "blend_space" gives "Blend space". */
export function spoken(name: string): string {
    return name === "ik" ? "IK" : name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

function brief(value: Json | undefined): string {
    if (isList(value)) return value.map(brief).join(", ");
    return asText(value) ?? String(asNumber(value) ?? "");
}

export function typeLabel(rule: Field): string {
    return spoken(typeOf(rule)?.name ?? asText(member(rule, "type").value) ?? "unknown rule");
}

/** What tells a rule without a name from others of its type. */
function subjectOf(rule: Field): string {
    const given = fieldsOf(rule).filter(({ value }) => brief(value) !== "");
    const isNeeded = ({ key }: Field): boolean =>
        key.required === true && !key.item && key.kind !== "direction" && key.kind !== "span";
    return brief((given.findLast(isNeeded) ?? given.find(({ key }) => key.kind === "bones"))?.value);
}

function linkSource(link: Field): string {
    return ["controller", "state", "bone", "morph"].map((key) => brief(member(link, key).value)).join("");
}

export function labelOf(field: Field): string {
    const text = (key: string): string => brief(member(field, key).value);
    if (field.name !== undefined) return field.name;
    if (field.key.kind === "rule") {
        const isClip = typeOf(field)?.name === "animation";
        return ruleName(field) || (isClip && text("clip")) || typeLabel(field);
    }
    if (isLink(field)) return `Link from ${linkSource(field)}`;
    if (field.key.name === "transition") return `${text("from") || "*"} → ${text("to")}`;
    if (isPart(field)) return text("clip") || `At ${text("at")}`;
    return field.holder ? spoken(field.key.name) : "The file";
}

/** A few words to go after its label. */
export function noteOf(field: Field): string {
    const text = (key: string): string => brief(member(field, key).value);
    if (isLink(field)) return linkSource(field);
    if (field.key.kind === "rule") return subjectOf(field) === labelOf(field) ? "" : subjectOf(field);
    if (isPart(field)) return text("clip") && text("at");
    return text("bone") || text("from");
}

/** The rule, part or entry of the file whose inspector shows a field. */
export function ownerOf(field: Field): Field {
    const isEntry = ({ name, path }: Field): boolean => name !== undefined && path.length === 2;
    const isOwner = (outer: Field): boolean =>
        outer.key.kind === "rule" || isPart(outer) || isEntry(outer) || !outer.holder;
    return lineOf(field).find(isOwner) ?? field;
}

export function selectionOf(field: Field): Selection {
    if (isLink(field)) return { kind: "link", path: field.path };
    const { key, name, path } = field;
    const rule = ruleOf(field);
    if (rule) return rule === field ? { kind: "rule", path } : { kind: "rule", path: rule.path, part: path };
    if (key.name === "controller" || key.name === "mask" || key.name === "socket")
        return { kind: key.name, path };
    return key.name === "clip" && name !== undefined ? { kind: "clip", name } : { kind: "file" };
}

/** Such as "Walk: weight". */
export function labelOfUse(use: Field): string {
    const owner = ownerOf(use);
    const key = lineOf(use).find(({ holder }) => holder === owner)?.key.name;
    return key && owner.name === undefined
        ? `${labelOf(owner)}: ${spoken(key).toLowerCase()}`
        : labelOf(owner);
}
