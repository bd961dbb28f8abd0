import { ListTree, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../document/draft";
import { removeValue } from "../document/text-edits";
import { asText } from "../document/values";
import { addEntry } from "../outliner/additions";
import { entryOf, section } from "../structure/fields";
import { namesIn } from "../structure/names";
import { put } from "../structure/writing";
import { Button } from "../widgets/Button";
import { type Choice, Picker } from "../widgets/Picker";
import { entriesOf } from "./bone-weights";
import { Chips } from "./Chips";
import { grouped } from "./choices";
import { MaskTree } from "./MaskTree";
import { GoTo } from "./NameEditors";
import { type EditorProps, Row } from "./Row";
import { set } from "./setting";
import { selectionPlaceholder } from "./wording";

/** A mask's name, or bones of its own. */
export function BonesRow({ field, label }: EditorProps): JSX.Element {
    const isMask = field.name !== undefined;
    const [isOpen, setOpen] = useState(isMask);
    const mask = asText(field.value);
    const listed = entriesOf(field);
    const pickOwn = (): void => {
        if (mask !== undefined) set(field, entryOf(section("masks"), mask).value ?? []);
        setOpen(true);
    };
    const makeMask = (): void => void addEntry("mask", "mask", field.value ?? [], (name) => put(field, name));
    const choices: Choice[] = [
        { name: "Choose bones", icon: ListTree, run: pickOwn },
        ...(isMask
            ? []
            : [
                  {
                      name: listed.length > 0 ? "A new mask of these bones" : "A new mask",
                      icon: Plus,
                      run: makeMask,
                  },
              ]),
        ...grouped(
            "Masks",
            namesIn("mask").filter((name) => name !== field.name),
            "mask",
        ),
    ];
    const chips = listed.map(({ name, weight, path }) => ({
        text: weight === 1 ? name : `${name} × ${weight}`,
        remove: () => void change("Change a selection of bones", removeValue(path)),
    }));
    const hasTree = isOpen && mask === undefined;
    const own = listed.length > 0 ? "chosen bones" : "no bones";
    return (
        <Row field={field} label={label} below={hasTree && <MaskTree field={field} />}>
            <div class="stacked">
                <div class="side-by-side">
                    <Picker
                        label={label}
                        value={mask ?? (field.value === undefined ? undefined : own)}
                        placeholder={selectionPlaceholder(field)}
                        choices={choices}
                        onPick={(name) => set(field, name)}
                    />
                    <GoTo field={field} />
                    {mask === undefined && (
                        <Button
                            bare
                            label="Show the bone tree"
                            icon={ListTree}
                            pressed={isOpen}
                            onClick={() => setOpen(!isOpen)}
                        />
                    )}
                </div>
                {/* They would push the tree from under the pointer as they come. */}
                {!hasTree && chips.length > 0 && <Chips chips={chips} />}
            </div>
        </Row>
    );
}
