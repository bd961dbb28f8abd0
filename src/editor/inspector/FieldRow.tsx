/** The row for a field of any kind, and for those that it holds. */
import { ChevronRight, Plus, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../document/draft";
import { asText, asWord, isList, isObject, member } from "../document/values";
import type { Kind } from "../link/protocol";
import { entryOf, type Field, fieldsOf, holdsRules, isLink, isPart } from "../structure/fields";
import { spoken } from "../structure/labels";
import { starterFor, straightCurve } from "../structure/starters";
import { insert, remove } from "../structure/writing";
import { Button } from "../widgets/Button";
import { Glyph } from "../widgets/Glyph";
import { openPicker, Picker } from "../widgets/Picker";
import { BonesRow } from "./BonesRow";
import { choicesOfKind } from "./choices";
import { BooleanEditor, InputEditor, NameEditor } from "./NameEditors";
import { NameListRow } from "./NameListRow";
import { NumberEditor, NumbersEditor } from "./NumberEditors";
import { type EditorProps, keepFocus, Row } from "./Row";
import { set, withConsequences } from "./setting";
import { TargetEditor } from "./TargetEditor";
import { PartsRow } from "./Visits";
import { placeholderOf } from "./wording";

type Nesting = "bones" | "object" | "list" | "map" | "rule";

const EDITORS: Record<Exclude<Kind, Nesting>, (props: EditorProps) => JSX.Element> = {
    boolean: BooleanEditor,
    number: NumberEditor,
    whole: NumberEditor,
    range: NumbersEditor,
    span: NumbersEditor,
    point: NumbersEditor,
    vector: NumbersEditor,
    direction: NumbersEditor,
    rotation: NumbersEditor,
    text: NameEditor,
    file: NameEditor,
    animator: NameEditor,
    word: NameEditor,
    id: NameEditor,
    bone: NameEditor,
    morph: NameEditor,
    clip: NameEditor,
    controller: NameEditor,
    frame: NameEditor,
    vector_input: InputEditor,
    rotation_input: InputEditor,
    connection: InputEditor,
    fraction: TargetEditor,
    quantity: TargetEditor,
};

function Editor({ field, label }: EditorProps): JSX.Element | null {
    const { kind } = field.key;
    const Chosen = Object.hasOwn(EDITORS, kind) ? EDITORS[kind as keyof typeof EDITORS] : undefined;
    return Chosen ? <Chosen field={field} label={label} /> : null;
}

type RowProps = EditorProps & { end?: ComponentChildren };

export function rowsFor(fields: readonly Field[]): JSX.Element[] {
    return fields.map((field) => (
        <FieldRow key={field.key.name} field={field} label={spoken(field.key.name)} />
    ));
}

/** Its first member stands on its own line if it has a short form, and all do if they are plain numbers. */
function ObjectRow({ field, label, end }: RowProps): JSX.Element {
    const members = fieldsOf(field);
    const isFlat = members.length <= 3 && members.every(({ key }) => key.kind === "number" && !key.required);
    const inLine = isFlat ? members : members.slice(0, field.key.shorthand ? 1 : 0);
    const others = members.slice(inLine.length);
    const [isOpen, setOpen] = useState(
        inLine.length === 0 || others.some(({ value }) => value !== undefined),
    );
    const lead = !isFlat && (
        <button
            type="button"
            class="key-label"
            aria-label={`More of ${label.toLowerCase()}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
        >
            <span>{label}</span>
            <Glyph icon={ChevronRight} size={12} />
        </button>
    );
    // In line it says what leaving out the whole means.
    const shown = (one: Field): Field => {
        const otherwise = isFlat ? one.key.name : field.key.otherwise;
        return field.value === undefined || isFlat
            ? { ...one, key: { ...one.key, required: false, otherwise } }
            : one;
    };
    return (
        <Row
            field={field}
            label={label}
            lead={lead || undefined}
            end={end}
            inLine={inLine.length}
            below={isOpen && others.length > 0 && rowsFor(others)}
        >
            <div class="side-by-side">
                {inLine.map((one) => (
                    <Editor
                        key={one.key.name}
                        field={shown(one)}
                        label={isFlat ? `${label} ${one.key.name}` : label}
                    />
                ))}
            </div>
        </Row>
    );
}

function itemRows(holder: Field): JSX.Element[] {
    const all = fieldsOf(holder);
    return all.map((item, index) => {
        const label = item.name ?? `${spoken(item.key.name)} ${index + 1}`;
        const drop = ({ currentTarget }: MouseEvent): void => {
            keepFocus(currentTarget);
            change(`Remove “${label}”`, remove(item));
        };
        const isNeeded = holder.key.required && holder.key.kind === "list" && all.length === 1;
        const end = <Button bare label={`Remove ${label}`} icon={X} disabled={isNeeded} onClick={drop} />;
        return <FieldRow key={item.name ?? index} field={item} label={label} end={end} />;
    });
}

function MapRow({ field, label }: EditorProps): JSX.Element {
    const rows = itemRows(field);
    const add = ({ currentTarget }: MouseEvent): void => {
        const known = choicesOfKind(field.key.names);
        openPicker(currentTarget as Element, {
            label,
            choices: (known ?? []).filter(({ name }) => entryOf(field, name).value === undefined),
            typed: known ? undefined : "Add",
            empty: known ? undefined : "Type the name that the other file uses.",
            onPick: (name) =>
                set(entryOf(field, name), entryOf(field, name).value ?? starterFor(entryOf(field, name))),
        });
    };
    return (
        <Row field={field} label={label} below={rows.length > 0 && rows}>
            <div class="side-by-side">
                {field.key.or_boolean && !isObject(field.value) && (
                    <BooleanEditor field={field} label={label} />
                )}
                <Adder field={field} label={label} onClick={add} />
            </div>
        </Row>
    );
}

function Adder({
    field,
    label,
    onClick,
}: EditorProps & { onClick: (event: MouseEvent) => void }): JSX.Element {
    return (
        <div class="chips">
            {field.value === undefined && !field.key.or_boolean && (
                <span class="name placeholder">{placeholderOf(field.key)}</span>
            )}
            <Button bare label={`Add to ${label.toLowerCase()}`} icon={Plus} onClick={onClick} />
        </div>
    );
}

/** A list of objects. One that has words may be one of those instead. */
function ListRow({ field, label, item }: EditorProps & { item: Field }): JSX.Element {
    const rows = itemRows(field);
    const { words } = field.key;
    const append = (value = starterFor(item)): void =>
        void change(`Add to ${label.toLowerCase()}`, withConsequences(field, insert(field, value)));
    const add = ({ currentTarget }: MouseEvent): void => {
        const { holder } = field;
        if (holder && isLink(holder) && rows.length === 0)
            return set(field, straightCurve(asText(member(holder, "controller").value) ?? ""));
        if (item.key.members?.[0]?.kind !== "file") return append();
        const empty = "Type the file's path, from this animator's folder.";
        openPicker(currentTarget as Element, { label, choices: [], typed: "Add", empty, onPick: append });
    };
    const points = {
        name: "points",
        run: () =>
            set(field, [
                [0, 0],
                [1, 1],
            ]),
    };
    return (
        <Row field={field} label={label} below={rows.length > 0 && rows}>
            <div class="side-by-side">
                {words && (
                    <Picker
                        label={label}
                        value={isList(field.value) ? "points" : asWord(field.value)}
                        placeholder={placeholderOf(field.key)}
                        choices={[...words, points]}
                        onPick={(word) => set(field, word)}
                    />
                )}
                {(!words || isList(field.value)) && <Adder field={field} label={label} onClick={add} />}
            </div>
        </Row>
    );
}

export function FieldRow({ field, label, end }: RowProps): JSX.Element {
    const { key } = field;
    const item = key.item && { ...member(field, ""), value: undefined, key: key.item, holder: field };
    if (item && (holdsRules(key) || isPart(item))) return <PartsRow field={field} label={label} />;
    if (key.kind === "map") return <MapRow field={field} label={label} />;
    if (key.kind === "object") return <ObjectRow field={field} label={label} end={end} />;
    if (key.kind === "bones") return <BonesRow field={field} label={label} />;
    if (item?.key.kind === "object") return <ListRow field={field} label={label} item={item} />;
    if (item) return <NameListRow field={field} label={label} item={item} />;
    return (
        <Row field={field} label={label} end={end}>
            <Editor field={field} label={label} />
        </Row>
    );
}
