import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../document/draft";
import { problemsWithin } from "../document/problems";
import { removeValue } from "../document/text-edits";
import { entries } from "../document/values";
import { tables } from "../state/host";
import { type Field, fieldsOf, holdsRules, typeOf } from "../structure/fields";
import { Button } from "../widgets/Button";
import { rowsFor } from "./FieldRow";
import { Problems } from "./Row";

const FIRST_SHOWN = 3;
const USUAL = new Set(
    "weight bones amount goal pole scale speed loop when duration at_end events curve range value smooth feed wrap precision root_motion libraries reference".split(
        " ",
    ),
);
const RARE = new Set("missing space version state morph bone component frozen except distance".split(" "));
const FREE_KEYS = ["comment", "extras", "$schema", "type"];

/** What is given or needed, and what is most often wanted. The tables list the keys that matter first. */
function isUpFront({ key, value, holder }: Field, index: number): boolean {
    if (key.name === "enabled" || key.name === "version") return false;
    if (key.required || value !== undefined || USUAL.has(key.name)) return true;
    const isCommon = holder?.key.kind === "rule" && tables.value?.rule.includes(key);
    return !isCommon && index < FIRST_SHOWN && !RARE.has(key.name);
}

/** The weight follows what a rule needs. Long lists go last, so that they push nothing out of sight. */
function rank({ key }: Field): number {
    if (holdsRules(key) || key.item?.kind === "object") return 4;
    if (key.required) return 0;
    return key.name === "weight" ? 1 : key.name === "detail" ? 3 : 2;
}

function UnknownKeys({ field }: { field: Field }): JSX.Element {
    const known = [...FREE_KEYS, ...fieldsOf(field).map(({ key }) => key.name.toLowerCase())];
    const isReadable = field.key.kind !== "rule" || typeOf(field);
    const unknown = isReadable
        ? entries(field).filter(({ name }) => !known.includes(name.toLowerCase()))
        : [];
    return (
        <>
            {unknown.map(({ name, path }) => (
                <Button
                    key={name}
                    label={`Remove the key “${name}”`}
                    onClick={() => change(`Remove “${name}”`, removeValue(path))}
                />
            ))}
        </>
    );
}

/** The keys of a rule or an object, but for those that are `shownElsewhere`. */
export function Members({
    field,
    shownElsewhere = [],
}: {
    field: Field;
    shownElsewhere?: readonly string[];
}): JSX.Element {
    const all = fieldsOf(field);
    const members = all.filter(({ key }) => !shownElsewhere.includes(key.name));
    // Decided once, so that no row jumps away as it is set.
    const [front] = useState(() => members.filter(isUpFront).map(({ key }) => key.name));
    const [isOpened, setOpened] = useState(false);
    const folded = members.filter(({ key }) => !front.includes(key.name));
    const shown = members.filter((one) => !folded.includes(one)).sort((a, b) => rank(a) - rank(b));
    const given = folded.filter(({ value, key }) => value !== undefined && key.name !== "version");
    const isOpen = isOpened || given.some(({ path }) => problemsWithin(path).length > 0);
    return (
        <>
            <div class="own-problems">
                <Problems field={field} shownApart={all} />
                <UnknownKeys field={field} />
            </div>
            {rowsFor(shown)}
            {folded.length > 0 && (
                <button
                    type="button"
                    class="more"
                    aria-label="More settings"
                    aria-expanded={isOpen}
                    onClick={() => setOpened(!isOpen)}
                >
                    <ChevronRight size={13} aria-hidden />
                    More settings
                    {given.length > 0 && <small>{given.length} set</small>}
                </button>
            )}
            {isOpen && rowsFor(folded)}
        </>
    );
}
