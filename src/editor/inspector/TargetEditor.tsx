/** A target is the product of its factors. Each has a line, with its live value. */
import { ArrowUpRight, Hash, Plus, Spline, X } from "lucide-preact";
import type { JSX } from "preact";
import { change } from "../document/draft";
import { samePath } from "../document/paths";
import type { Edit } from "../document/text-edits";
import { asNumber, asText, type Json } from "../document/values";
import { addEntry, newLink } from "../outliner/additions";
import { iconNamed } from "../outliner/icons";
import { LinkOutput, LiveNumber } from "../outliner/marks";
import { controllerState, outline } from "../state/host";
import { dockTab, selection } from "../state/selection";
import { entryOf, type Field, fieldsOf, isLink, section } from "../structure/fields";
import { noteOf } from "../structure/labels";
import { namesIn, takenNames } from "../structure/names";
import { insert, put, remove } from "../structure/writing";
import { Button } from "../widgets/Button";
import { type Choice, openPicker, Picker, type Picking } from "../widgets/Picker";
import { grouped } from "./choices";
import { NumberEditor } from "./NumberEditors";
import { type EditorProps, keepFocus } from "./Row";
import { withConsequences } from "./setting";

/** `write` gives the edit that puts a factor in its place. */
function picking(target: Field, label: string, write: (factor: Json) => Edit): Picking {
    const using = (factor: Json): Edit[] => withConsequences(target, write(factor));
    const onPick = (factor: Json): void => void change(`Set ${label.toLowerCase()}`, using(factor));
    const linkFrom = (controller: string): void => {
        const link = newLink(controller, target.key.kind === "quantity");
        addEntry("link", `${controller}_${target.name ?? target.key.name}`, link, using);
    };
    const group = "Make a link, and draw its curve";
    const choices: Choice[] = [
        ...namesIn("controller").map((name) => ({
            name: `New link from ${name}`,
            icon: Plus,
            group,
            run: () => linkFrom(name),
        })),
        ...fieldsOf(section("links")).map((link) => ({
            name: link.name ?? "",
            detail: noteOf(link),
            icon: Spline,
            group: "Links",
        })),
        ...grouped("Controllers, as they are", namesIn("controller"), "controller"),
        {
            name: "A new controller",
            icon: Plus,
            group: "Controllers, as they are",
            run: () => void addEntry("controller", target.name ?? target.key.name, {}, using),
        },
        { name: "A constant", icon: Hash, group: "Fixed", run: () => onPick(1) },
    ];
    return { label, choices, onPick };
}

function ControllerValue({ name, isFraction }: { name: string; isFraction: boolean }): JSX.Element {
    const read = (): number | undefined => {
        const value = controllerState(name)?.value;
        const { min = 0, max = 1 } = outline.value?.controllers.find((one) => one.name === name) ?? {};
        return value !== undefined && isFraction ? (value - min) / (max - min || 1) : value;
    };
    return <LiveNumber id={`${isFraction} ${name}`} read={read} />;
}

/** Two factors become one without its brackets. */
function removeFactor(target: Field, factor: Field): void {
    const [other, ...more] = fieldsOf(target).filter(({ path }) => !samePath(path, factor.path));
    change("Remove a factor", other && more.length === 0 ? put(target, other.value ?? 1) : remove(factor));
}

/** The first factor has no button to remove it, so the lists offer that. */
function factorPicking(target: Field, factor: Field, label: string): Picking {
    const { choices, ...rest } = picking(target, label, (value) => put(factor, value));
    const removal = { name: "Remove this factor", icon: X, run: () => removeFactor(target, factor) };
    return { ...rest, choices: fieldsOf(target).length > 1 ? [removal, ...choices] : choices };
}

function NamedFactor({
    factor,
    target,
    label,
}: {
    factor: Field;
    target: Field;
    label: string;
}): JSX.Element {
    const name = asText(factor.value) ?? "";
    const link = isLink(factor) ? factor : entryOf(section("links"), name);
    const kind = link.value === undefined ? "controller" : "link";
    const shown = isLink(factor) ? `${noteOf(factor)} curve` : name;
    const goTo = (): void => {
        selection.value = {
            kind,
            path: kind === "link" ? link.path : entryOf(section("controllers"), name).path,
        };
        if (kind === "link") dockTab.value = "graph";
    };
    return (
        <>
            <Picker {...factorPicking(target, factor, label)} icon={iconNamed(kind)} value={shown}>
                {kind === "link" ? (
                    <LinkOutput path={link.path} />
                ) : (
                    <ControllerValue name={name} isFraction={target.key.kind === "fraction"} />
                )}
            </Picker>
            <Button bare label={`Go to ${shown}`} icon={ArrowUpRight} onClick={goTo} />
        </>
    );
}

export function TargetEditor({ field, label }: EditorProps): JSX.Element {
    const factors = fieldsOf(field);
    const isConstant = ({ value }: Field): boolean =>
        value === undefined ||
        (asNumber(value) !== undefined && !takenNames("link").includes(asText(value) ?? ""));
    const pick = ({ currentTarget }: MouseEvent, what: Picking): void =>
        openPicker(currentTarget as Element, what);
    const lines =
        factors.length > 1 || factors.some((factor) => !isConstant(factor)) ? factors : [factors[0] ?? field];
    return (
        <div class="stacked">
            {lines.map((factor, index) => {
                const own = index === 0 ? label : `${label}, factor ${index + 1}`;
                return (
                    <div key={index} class="side-by-side factor">
                        {isConstant(factor) ? (
                            <>
                                <NumberEditor
                                    field={factor.path.length === field.path.length ? field : factor}
                                    label={own}
                                />
                                <Button
                                    bare
                                    label={`Drive ${own.toLowerCase()}`}
                                    icon={Spline}
                                    onClick={(event) => pick(event, factorPicking(field, factor, own))}
                                />
                            </>
                        ) : (
                            <NamedFactor factor={factor} target={field} label={own} />
                        )}
                        {index === 0 && factors.length > 0 && (
                            <Button
                                bare
                                label="Multiply by"
                                icon={Plus}
                                onClick={(event) =>
                                    pick(
                                        event,
                                        picking(field, label, (value) => insert(field, value)),
                                    )
                                }
                            />
                        )}
                        {index > 0 && (
                            <Button
                                bare
                                label={`Remove factor ${index + 1}`}
                                icon={X}
                                onClick={({ currentTarget }) => (
                                    keepFocus(currentTarget),
                                    removeFactor(field, factor)
                                )}
                            />
                        )}
                    </div>
                );
            })}
        </div>
    );
}
