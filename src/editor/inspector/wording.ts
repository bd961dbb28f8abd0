import { member } from "../document/values";
import type { Key } from "../link/protocol";
import type { Field } from "../structure/fields";
import { formatNumber } from "../widgets/numbers";

/** The tables' texts are Markdown. */
export function plain(text: string): string {
    return text.replaceAll("`", "");
}

/** What leaving a key out gives. */
export function placeholderOf(key: Key): string {
    if (key.required) return "";
    if (key.otherwise !== undefined) return plain(key.otherwise);
    return key.kind === "word"
        ? (key.words?.[key.defaults?.[0] ?? 0] ?? "")
        : formatNumber(key.defaults?.[0] ?? 0);
}

/** A rule takes all bones or morphs, unless it lists the others. */
export function selectionPlaceholder({ key, holder }: Field): string {
    const other = /^all, or none if it lists `(\w+)`$/.exec(key.otherwise ?? "")?.[1];
    if (!other || !holder) return placeholderOf(key);
    return member(holder, other).value === undefined ? "all" : "none";
}

export function shortUnit({ unit, kind }: Key): string | undefined {
    if (unit === "degrees" || kind === "rotation" || kind === "rotation_input") return "°";
    if (unit === "seconds") return "s";
    return unit && unit.length <= 5 ? unit : undefined;
}

export function helpOf(key: Key): string {
    const unit = key.unit ? ` In ${key.unit}.` : "";
    return (
        plain(key.help) +
        unit +
        (key.otherwise && key.otherwise !== "none" ? ` Left out: ${plain(key.otherwise)}.` : "")
    );
}
