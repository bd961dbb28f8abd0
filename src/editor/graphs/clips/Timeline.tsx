/** A clip's seconds, with its events and the playhead. */
import { useComputed } from "@preact/signals";
import { Pause, Play, Plus, Trash2, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Path } from "../../link/protocol";
import { frame, ruleState } from "../../state/host";
import { eventNames } from "../../structure/names";
import { Button } from "../../widgets/Button";
import { openPicker, Picker, type Picking } from "../../widgets/Picker";
import type { Anchor } from "../../widgets/popup";
import { Bar, BarField } from "../Bar";
import { focusedAnchor, focusSelected } from "../plot/hooks";
import { Playhead } from "../plot/Playhead";
import { Plot, type View } from "../plot/Plot";
import { alone, endAlone, playAlone, showAlone } from "./alone";
import { addEvent, type Clip, deleteEvent, moveEvent, renameEvent } from "./clip";
import { Cut, Flags, Strip } from "./ClipParts";
import "./clips.css";

interface Props {
    lead: ComponentChildren;
    clip: Clip;
    /** The rule whose playhead to show. Without one it is the heaviest that plays the clip. */
    rule?: Path;
}

function timeOf(clip: Clip, rule: Path | undefined): number {
    if (alone.value) return alone.value.time;
    const states = rule ? [ruleState(rule) ?? []].flat() : (frame.value?.rules ?? []);
    const playing = states.filter((state) => state.playing?.clip === clip.name);
    return playing.sort((a, b) => b.effective - a.effective)[0]?.playing?.time ?? 0;
}

function ClipPlayhead({ view, clip, rule }: { view: View; clip: Clip; rule?: Path }): JSX.Element {
    return (
        <Playhead
            view={view}
            label="Playhead"
            x={timeOf(clip, rule)}
            onScrub={(time) => showAlone(clip, time)}
        />
    );
}

function naming(label: string, onPick: (name: string) => void): Picking {
    const empty = "Type the name that the game will know it by.";
    return { label, onPick, empty, choices: eventNames(), typed: "A new name" };
}

export function Timeline({ lead, clip, rule }: Props): JSX.Element {
    const [index, select] = useState(-1);
    const selected = clip.events[index];
    const mode = useComputed(() => alone.value && (alone.value.isPlaying ? "playing" : "still")).value;
    useEffect(() => endAlone, []);

    const add = (anchor: Anchor, time = Number(timeOf(clip, rule).toFixed(3))): void =>
        openPicker(
            anchor,
            naming("Name of the new event", (name) => (select(addEvent(clip, name, time)), focusSelected())),
        );
    const remove = (which: number): void => {
        deleteEvent(clip, which);
        select(Math.max(which - 1, 0));
        focusSelected();
    };
    const renaming = (which: number): Picking => ({
        ...naming("Event's name", (name) => renameEvent(clip, which, name)),
        value: clip.events[which]?.name,
    });
    const hint = clip.events.length === 0 ? ", no events yet: double-click to add one" : "";
    return (
        <>
            <Bar lead={lead} title={clip.name} note={`${clip.duration} s${hint}`}>
                {selected && <Picker {...renaming(index)} />}
                {selected && (
                    <BarField
                        short="at"
                        label="Event's time"
                        value={selected.time}
                        step={0.01}
                        onCommit={(time) => moveEvent(clip, index, time)}
                    />
                )}
                <Button
                    bare
                    icon={Plus}
                    label="Add an event at the playhead"
                    shortcut="A"
                    onClick={(event) => add(event.currentTarget as Element)}
                />
                <Button
                    bare
                    icon={Trash2}
                    label="Delete the event"
                    shortcut="Delete"
                    disabled={!selected}
                    onClick={() => remove(index)}
                />
                <Button
                    icon={mode === "playing" ? Pause : Play}
                    label="Play alone"
                    pressed={mode === "playing"}
                    onClick={() => (mode === "playing" ? showAlone : playAlone)(clip, timeOf(clip, rule))}
                />
            </Bar>
            <div class="graph-body" onKeyDown={({ key }) => key === "Escape" && endAlone()}>
                <Plot
                    label={`Time line of ${clip.name}`}
                    x={[0, clip.duration]}
                    xTitle="seconds"
                    range={[0, clip.duration]}
                    onScrub={(time) => showAlone(clip, time)}
                    onDoubleClick={([time], event) => add(event, time)}
                    onAdd={() => add(focusedAnchor())}
                >
                    {(view) => (
                        <>
                            <Strip {...{ view, clip }} />
                            <ClipPlayhead {...{ view, clip, rule }} />
                            <Cut {...{ view, clip }} />
                            <Flags
                                {...{ view, clip }}
                                selected={index}
                                onSelect={select}
                                onDelete={remove}
                                onRename={(which) => openPicker(focusedAnchor(), renaming(which))}
                            />
                        </>
                    )}
                </Plot>
                {mode && (
                    <div class="alone" role="status">
                        The viewport shows this clip alone
                        <Button
                            bare
                            icon={X}
                            label="Show the animator again"
                            shortcut="Escape"
                            onClick={endAlone}
                        />
                    </div>
                )}
            </div>
        </>
    );
}
