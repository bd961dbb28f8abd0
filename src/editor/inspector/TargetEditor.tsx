/** A target is the product of its factors. Each has a line, with its live value. */
import { ArrowUpRight, Hash, Plus, Spline, X } from "lucide-preact";
import type { JSX } from "preact";
import { change } from "../document/draft";
import type { Edit } from "../document/text-edits";
import { asNumber, asText, type Json } from "../document/values";
import { addController, addEntry, newLink } from "../outliner/additions";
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
        { name: "New link from a new controller", icon: Plus, group, run: () => linkFrom(addController()) },
        ...fieldsOf(section("links")).map((link) => ({
            name: link.name ?? "",
            detail: noteOf(link),
            icon: Spline,
            group: "Links",
        })),
        ...grouped("Controllers, as they are", namesIn("controller"), "controller"),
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
    const shown = isLink(factor) ? `curve of ${noteOf(factor)}` : name;
    const goTo = (): void => {
        selection.value = {
            kind,
            path: kind === "link" ? link.path : entryOf(section("controllers"), name).path,
        };
        if (kind === "link") dockTab.value = "graph";
    };
    return (
        <>
            <Picker
                {...picking(target, label, (value) => put(factor, value))}
                icon={iconNamed(kind)}
                value={shown}
            >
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
    const pick = ({ currentTarget }: MouseEvent, write: (factor: Json) => Edit): void =>
        openPicker(currentTarget as Element, picking(field, label, write));
    // Two factors become one without its brackets.
    const without = (index: number): Edit =>
        factors.length === 2 ? put(field, factors[1 - index]?.value ?? 1) : remove(factors[index] ?? field);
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
                                    onClick={(event) => pick(event, (value) => put(factor, value))}
                                />
                            </>
                        ) : (
                            <NamedFactor factor={factor} target={field} label={own} />
                        )}
                        {lines.length > 1 && (
                            <Button
                                bare
                                label={`Remove factor ${index + 1}`}
                                icon={X}
                                onClick={({ currentTarget }) => (
                                    keepFocus(currentTarget),
                                    change("Remove a factor", without(index))
                                )}
                            />
                        )}
                    </div>
                );
            })}
            {factors.length > 0 && (
                <button
                    type="button"
                    class="quiet"
                    onClick={(event) => pick(event, (value) => insert(field, value))}
                >
                    <Plus size={12} aria-hidden />
                    Multiply by
                </button>
            )}
        </div>
    );
}
