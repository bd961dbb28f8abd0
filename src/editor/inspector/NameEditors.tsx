import { ArrowUpRight, Hash, Pipette, Plus, SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import type { Edit } from "../document/text-edits";
import { asBoolean, asNumber, asText, asWord, isList, type Json } from "../document/values";
import { addEntry } from "../outliner/additions";
import { selectedBone, selection } from "../state/selection";
import { entryOf, type Field, section } from "../structure/fields";
import { selectionOf } from "../structure/labels";
import { namedBy, namesIn } from "../structure/names";
import { startingNumbers } from "../structure/starters";
import { put } from "../structure/writing";
import { Button } from "../widgets/Button";
import { TextField } from "../widgets/fields";
import { type Choice, openPicker, Picker } from "../widgets/Picker";
import { choicesFor, controllersWith, grouped } from "./choices";
import { NumberEditor, NumbersEditor } from "./NumberEditors";
import type { EditorProps } from "./Row";
import { canClear, clear, set, withConsequences } from "./setting";
import { placeholderOf } from "./wording";

/** Leads to the controller, link, mask, socket or clip that a field names. */
export function GoTo({ field }: { field: Field }): JSX.Element | null {
    const kind = namedBy(field);
    const name = asText(field.value);
    if (name === undefined || !kind || kind === "state" || kind === "machine/state") return null;
    const entry = entryOf(section(`${kind}s`), name);
    if (entry.value === undefined && kind !== "clip") return null;
    return (
        <Button
            bare
            label={`Go to ${name}`}
            icon={ArrowUpRight}
            onClick={() => (selection.value = selectionOf(entry))}
        />
    );
}

export function BooleanEditor({ field, label }: EditorProps): JSX.Element {
    const byDefault = Boolean(field.key.defaults?.[0]);
    const isOn = asBoolean(field.value) ?? (field.key.or_boolean ? field.value !== undefined : byDefault);
    const toggle = (): void => (isOn !== byDefault && canClear(field) ? clear(field) : set(field, !isOn));
    return <input type="checkbox" aria-label={label} checked={isOn} onChange={toggle} />;
}

function TakeBone({ field }: { field: Field }): JSX.Element | null {
    const bone = selectedBone.value;
    if (bone === undefined || bone === field.value) return null;
    return (
        <Button
            bare
            label={`Use the selected bone, ${bone}`}
            icon={Pipette}
            onClick={() => set(field, bone)}
        />
    );
}

/** A picker if the names are known, else a field to type in. */
export function NameEditor({ field, label }: EditorProps): JSX.Element {
    const { key } = field;
    const value =
        key.kind === "word"
            ? asWord(field.value)
            : (asText(field.value) ?? asNumber(field.value)?.toString());
    const choices = choicesFor(field);
    if (!choices) {
        const commit = (text: string): void =>
            text === "" && canClear(field) ? clear(field) : set(field, text);
        return (
            <TextField label={label} value={value ?? ""} placeholder={placeholderOf(key)} onCommit={commit} />
        );
    }
    return (
        <div class="side-by-side">
            <Picker
                label={label}
                value={value}
                placeholder={placeholderOf(key)}
                choices={choices}
                typed={choices.length === 0 ? "As typed" : undefined}
                onPick={(name) => set(field, name)}
            />
            {key.kind === "bone" || key.kind === "frame" ? <TakeBone field={field} /> : null}
            <GoTo field={field} />
        </div>
    );
}

function inputChoices(field: Field): Choice[] {
    const { key } = field;
    const constant = (name: string, value: Json): Choice => ({
        name,
        icon: Hash,
        run: () => set(field, value),
    });
    if (key.kind === "connection")
        return [
            constant("A number", 0),
            constant("A vector or a rotation", [0, 0, 0]),
            constant("Left to itself", null),
            ...grouped("Controllers", namesIn("controller"), "controller"),
        ];
    const wanted = key.kind === "rotation_input" ? "rotation" : "vector";
    const first = isList(field.value) ? field.value : startingNumbers(key);
    const using = (name: string): Edit[] => withConsequences(field, put(field, name));
    return [
        ...(typeof field.value === "string" ? [constant("Fixed numbers", first)] : []),
        {
            name: "A new controller",
            icon: Plus,
            run: () => void addEntry("controller", key.name, { [wanted]: first }, using),
        },
        ...grouped(`Controllers with a ${wanted}`, controllersWith(wanted), "controller"),
    ];
}

/** Numbers, or the name of a controller that gives them. */
export function InputEditor({ field, label }: EditorProps): JSX.Element {
    const picking = { label, onPick: (name: string) => set(field, name) };
    if (typeof field.value === "string" || field.value === null)
        return (
            <div class="side-by-side">
                <Picker
                    {...picking}
                    icon={SlidersHorizontal}
                    value={field.value ?? undefined}
                    placeholder="left to itself"
                    choices={() => inputChoices(field)}
                />
                <GoTo field={field} />
            </div>
        );
    const Numbers = field.key.kind === "connection" && !isList(field.value) ? NumberEditor : NumbersEditor;
    return (
        <div class="side-by-side">
            <Numbers field={field} label={label} />
            <Button
                bare
                label={`Drive ${label.toLowerCase()} by a controller`}
                icon={SlidersHorizontal}
                onClick={({ currentTarget }) =>
                    openPicker(currentTarget as Element, { ...picking, choices: inputChoices(field) })
                }
            />
        </div>
    );
}
