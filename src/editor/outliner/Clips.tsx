import { Scissors } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { items, member } from "../document/values";
import { outline } from "../state/host";
import { entryOf, section } from "../structure/fields";
import { clipNames, namesIn } from "../structure/names";
import { Tree } from "../widgets/Tree";
import type { Row } from "../widgets/tree-rows";
import { addCut } from "./additions";
import { entryRow } from "./entry-rows";
import { ListHead, SearchField } from "./ListHead";
import { addRule, endOf } from "./rule-actions";
import { iconNamed } from "./icons";

export function durationOf(clip: string): string | undefined {
    const duration = outline.value?.clips.find(({ name }) => name === clip)?.duration;
    return duration === undefined ? undefined : `${duration.toFixed(2)} s`;
}

function clipRow(name: string): Row {
    const entry = entryOf(section("clips"), name);
    const events = items(member(entry, "events")).length;
    const row = entryRow(entry, <span class="duration">{durationOf(name)}</span>);
    const play = (): void => addRule(endOf(section("rules")), { type: "animation", clip: name });
    return {
        ...row,
        icon: row.renaming ? Scissors : row.icon,
        note: events > 0 ? `${events} ${events === 1 ? "event" : "events"}` : row.note,
        actions: () => [
            { label: "Add a rule that plays it", icon: iconNamed("animation"), run: play },
            { label: "Cut a new clip from it", icon: Scissors, run: () => addCut(name) },
            ...(row.actions?.() ?? []),
        ],
    };
}

export function Clips(): JSX.Element {
    const [search, setSearch] = useState("");
    const names = [...new Set([...clipNames.value, ...namesIn("clip")])];
    return (
        <>
            <ListHead>
                <SearchField label="Search clips" onSearch={setSearch} />
            </ListHead>
            <Tree
                label="Clips"
                rows={names.filter((name) => name.toLowerCase().includes(search)).map(clipRow)}
            >
                {names.length === 0 && (
                    <p class="hint">There are no clips. Add a library of them in the file's settings.</p>
                )}
            </Tree>
        </>
    );
}
