import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { change } from "../document/draft";
import { asText, asWord } from "../document/values";
import { type Field, fieldsOf } from "../structure/fields";
import { insert, remove } from "../structure/writing";
import { Button } from "../widgets/Button";
import { openPicker } from "../widgets/Picker";
import { Chips } from "./Chips";
import { choicesFor } from "./choices";
import { type EditorProps, Row } from "./Row";
import { clear, set } from "./setting";
import { selectionPlaceholder } from "./wording";

/** Some of a few words. Left out, it has either all of them or none. */
function WordSwitches({ field, words }: { field: Field; words: readonly string[] }): JSX.Element {
    const byDefault = field.key.otherwise === "all" ? words : [];
    const chosen = field.value === undefined ? byDefault : fieldsOf(field).map(({ value }) => asWord(value));
    const toggle = (word: string): void => {
        const next = words.filter((other) => chosen.includes(other) !== (other === word));
        if (next.length === byDefault.length) clear(field);
        else set(field, next);
    };
    return (
        <div class="side-by-side switches">
            {words.map((word) => (
                <Button
                    key={word}
                    label={word}
                    pressed={chosen.includes(word)}
                    onClick={() => toggle(word)}
                />
            ))}
        </div>
    );
}

export function NameListRow({ field, label, item }: EditorProps & { item: Field }): JSX.Element {
    const listed = fieldsOf(field);
    const chips = listed.map((one) => ({
        text: asText(one.value) ?? JSON.stringify(one.value),
        remove:
            field.key.required && listed.length === 1
                ? undefined
                : () => void change(`Change ${label.toLowerCase()}`, remove(one)),
    }));
    const add = ({ currentTarget }: MouseEvent): void =>
        openPicker(currentTarget as Element, {
            label,
            choices: (choicesFor(item) ?? []).filter(
                ({ name }) => field.key.required || !listed.some(({ value }) => value === name),
            ),
            typed: item.key.kind === "text" ? "As typed" : undefined,
            onPick: (name) => change(`Change ${label.toLowerCase()}`, insert(field, name)),
        });
    return (
        <Row field={field} label={label}>
            {item.key.words ? (
                <WordSwitches field={field} words={item.key.words} />
            ) : (
                <Chips chips={chips}>
                    {field.value === undefined && (
                        <span class="name placeholder">{selectionPlaceholder(field)}</span>
                    )}
                    <Button bare label={`Add to ${label.toLowerCase()}`} icon={Plus} onClick={add} />
                </Chips>
            )}
        </Row>
    );
}
