import { signal } from "@preact/signals";
import { Bone, ListFilter } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { connection, listen, type NoticeOf, send } from "../link/connection";
import type { Cause, Factor } from "../link/protocol";
import { model } from "../state/host";
import { dockTab, selectedBone, selection } from "../state/selection";
import { modelSize, selectedIndex } from "../viewport/view-state";
import { Button } from "../widgets/Button";
import { roundWithin } from "../widgets/numbers";
import { Picker } from "../widgets/Picker";
import "./why.css";

const explanation = signal<NoticeOf<"explanation"> | undefined>(undefined);
listen("explanation", (notice) => (explanation.value = notice));

const hidesQuiet = signal(false);

/** Bars are against the greatest in their column, or against these, so that a tremble stays short. */
const LEAST_FULL_DEGREES = 10;
const LEAST_FULL_SIZES = 0.05;

function Bar({ share, text }: { share: number; text: string }): JSX.Element {
    return (
        <td class="why-bar">
            <span style={{ "--share": Math.min(share, 1) }}>{text}</span>
        </td>
    );
}

function HeldBy({ factor }: { factor: Factor }): JSX.Element {
    const { value, source, path } = factor;
    const label = factor.label === "link" ? "its own link" : factor.label;
    const show = (): void => {
        if (path) selection.value = { kind: "link", path };
        dockTab.value = "graph";
    };
    return (
        <>
            {path ? (
                <button type="button" onClick={show}>
                    {label}
                </button>
            ) : (
                label
            )}{" "}
            holds it at {value.toFixed(2)}
            {source && `, as ${source}`}
        </>
    );
}

function Row({ cause, farthest, widest }: { cause: Cause; farthest: number; widest: number }): JSX.Element {
    const { label, path, depth, weight, moved, turned, turned_locally, note } = cause;
    const holder = cause.factors[cause.held_by ?? -1];
    const [, name = label, type] = /^"(.*)" \((.*)\)$/s.exec(label) ?? [];
    const own = turned >= 0.05 && turned_locally < 0.05 ? "through the bones above it" : undefined;
    const reason = holder && weight <= 0 ? undefined : (note ?? own);
    return (
        <tr data-quiet={note !== undefined || undefined}>
            <th scope="row" style={{ paddingLeft: 10 + 12 * depth }} title={label}>
                <button type="button" onClick={() => (selection.value = { kind: "rule", path })}>
                    {name} {type && <small>{type}</small>}
                </button>
            </th>
            <Bar share={weight} text={weight.toFixed(2)} />
            {note === undefined ? (
                <>
                    <Bar share={moved / farthest} text={String(roundWithin(moved, modelSize.value / 2))} />
                    <Bar share={turned / widest} text={`${turned.toFixed(1)}°`} />
                </>
            ) : (
                <td colSpan={2} />
            )}
            <td class="why-reason">
                {holder && <HeldBy factor={holder} />}
                {holder && reason && "; "}
                {reason}
            </td>
        </tr>
    );
}

/** Within a rule that does nothing, only a weight that is held down can tell more. */
function worthShowing(causes: readonly Cause[]): Cause[] {
    const around: Cause[] = [];
    return causes.filter((cause) => {
        around[cause.depth] = cause;
        if (cause.note === undefined) return true;
        const isInQuiet = around[cause.depth - 1]?.note !== undefined;
        return !hidesQuiet.value && (!isInQuiet || cause.held_by !== undefined);
    });
}

function Causes({ bone }: { bone: string }): JSX.Element | null {
    const causes = explanation.value?.bone === bone ? explanation.value.causes : undefined;
    if (!causes) return null;
    if (causes.length === 0) return <p class="hint">There are no rules yet, so this bone is at rest.</p>;
    const farthest = Math.max(LEAST_FULL_SIZES * modelSize.value, ...causes.map(({ moved }) => moved));
    const widest = Math.max(LEAST_FULL_DEGREES, ...causes.map(({ turned }) => turned));
    return (
        <table aria-label={`What moves ${bone}`}>
            <thead>
                <tr>
                    {["Rule", "Weight", "Moved", "Turned", "Why"].map((heading) => (
                        <th key={heading} scope="col">
                            {heading}
                        </th>
                    ))}
                </tr>
            </thead>
            <tbody>
                {worthShowing(causes).map((cause, index) => (
                    <Row key={index} cause={cause} farthest={farthest} widest={widest} />
                ))}
            </tbody>
        </table>
    );
}

export function Why(): JSX.Element {
    const bone = selectedIndex.value >= 0 ? selectedBone.value : undefined;
    const isOpen = connection.value === "open";
    useEffect(() => {
        if (bone === undefined || !isOpen) return undefined;
        send({ type: "explain", bone });
        return () => void send({ type: "explain", bone: null });
    }, [bone, isOpen]);
    return (
        <section class="why" aria-label="Why">
            <header>
                <Picker
                    label="Bone to explain"
                    icon={Bone}
                    placeholder="Pick a bone"
                    value={bone}
                    choices={() => model.value?.bones.map(({ name }) => name) ?? []}
                    onPick={(name) => (selectedBone.value = name)}
                />
                {bone !== undefined && (
                    <>
                        <span class="name">What each rule does to it, from the rest pose on</span>
                        <Button
                            icon={ListFilter}
                            label="Only what moves it"
                            pressed={hidesQuiet.value}
                            onClick={() => (hidesQuiet.value = !hidesQuiet.value)}
                        />
                    </>
                )}
            </header>
            <div class="panel-body">
                {bone === undefined ? (
                    <p class="hint">
                        Click the character, or pick a bone, to see which rules move it and why.
                    </p>
                ) : (
                    <Causes bone={bone} />
                )}
            </div>
        </section>
    );
}
