import { Bone, GitBranch } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { change } from "../document/draft";
import { type Edit, removeValue, setValue } from "../document/text-edits";
import { isObject } from "../document/values";
import { hasChildren, useBoneRows } from "../outliner/bone-rows";
import { ListHead, SearchField } from "../outliner/ListHead";
import { model } from "../state/host";
import { tintedBones } from "../state/selection";
import type { Field } from "../structure/fields";
import { insert, put } from "../structure/writing";
import { Button } from "../widgets/Button";
import { clamp } from "../widgets/numbers";
import { Tree } from "../widgets/Tree";
import type { Row } from "../widgets/tree-rows";
import { type BoneWeight, entriesOf, type Entry, weighBones } from "./bone-weights";
import { ScrubField } from "./NumberEditors";

/** A list stays one for as long as all its weights are 1. */
function weighing(field: Field, name: string, weight: number): Edit {
    if (isObject(field.value)) return setValue([...field.path, name], weight);
    const listed = entriesOf(field);
    if (weight !== 1)
        return put(
            field,
            Object.fromEntries([...listed.map((entry) => [entry.name, 1] as const), [name, weight]]),
        );
    if (listed.some((entry) => entry.name === name)) return (text) => text;
    return listed.length > 0 ? insert(field, name) : put(field, [name]);
}

function maskRow(
    field: Field,
    row: Row & { bone: number },
    { weight, inherited, own, branch }: BoneWeight,
): Row {
    const most = field.key.bounds?.[1] ?? 1;
    const isWhole = most > 1;
    const toggle = (entry: Entry | undefined, name: string, now: number): void =>
        void change(
            "Change a selection of bones",
            entry ? removeValue(entry.path) : weighing(field, name, now > 0 ? 0 : 1),
        );
    const toggleBone = (): void => toggle(own, row.label, weight);
    const toggleBranch = (): void => toggle(branch, `${row.label}/`, inherited);
    const isBranch = hasChildren(row.bone) || branch !== undefined;
    const setWeight = (value: number, gesture?: unknown): void => {
        const bounded = clamp(Number(value.toFixed(isWhole ? 0 : 6)), 0, most);
        change("Weigh a bone", weighing(field, (own ?? branch)?.name ?? row.label, bounded), gesture);
    };
    const step = isWhole ? 1 : 0.1;
    const written = (own ?? branch)?.weight;
    return {
        ...row,
        class: weight > 0 ? "bone included" : "bone",
        actions: () => [
            {
                label: "Its whole branch",
                shortcut: "Space",
                checked: Boolean(isBranch ? branch : own),
                run: isBranch ? toggleBranch : toggleBone,
            },
            { label: "This bone alone", shortcut: "B", checked: Boolean(own), run: toggleBone },
            { label: "More weight", shortcut: "+", separated: true, run: () => setWeight(weight + step) },
            { label: "Less weight", shortcut: "-", run: () => setWeight(weight - step) },
        ],
        extra: (
            <>
                {row.isSelected ? (
                    <ScrubField
                        label="Weight of the bone"
                        value={written}
                        placeholder={String(weight)}
                        step={step}
                        onSet={setWeight}
                    />
                ) : (
                    <span class={written === undefined ? "bone-weight inherited" : "bone-weight"}>
                        {written ?? (weight || "")}
                    </span>
                )}
                <Button
                    bare
                    label="This bone alone"
                    icon={Bone}
                    pressed={Boolean(own)}
                    tabIndex={-1}
                    onClick={toggleBone}
                />
                <Button
                    bare
                    label="Its whole branch"
                    icon={GitBranch}
                    pressed={Boolean(branch)}
                    disabled={!isBranch}
                    tabIndex={-1}
                    onClick={toggleBranch}
                />
            </>
        ),
    };
}

/** The skeleton, with each bone's weight in a selection. The viewport is tinted while it shows. */
export function MaskTree({ field }: { field: Field }): JSX.Element {
    const [search, setSearch] = useState("");
    const weights = weighBones(model.value?.bones ?? [], entriesOf(field));
    useEffect(() => {
        const tint = weights.map(({ weight }) => weight / (field.key.bounds?.[1] ?? 1));
        tintedBones.value = tint;
        return () => void (tintedBones.peek() === tint && (tintedBones.value = undefined));
    }, [JSON.stringify(field.value), model.value]);
    const box = useRef<HTMLDivElement>(null);
    useEffect(() => void (field.name ?? box.current?.scrollIntoView({ block: "nearest" })), []);
    const rows = useBoneRows(search).map((row) =>
        maskRow(field, row, weights[row.bone] ?? { weight: 0, inherited: 0 }),
    );
    return (
        <div ref={box} class="mask-tree">
            <ListHead>
                <SearchField label="Search bones" onSearch={setSearch} />
                <span class="duration">
                    {weights.filter(({ weight }) => weight > 0).length} of {weights.length}
                </span>
            </ListHead>
            <Tree label="Bones of the selection" rows={rows} />
        </div>
    );
}
