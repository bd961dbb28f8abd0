import { computed } from "@preact/signals";
import { Download, Pause, Play, RotateCcw, StepBack, StepForward, User } from "lucide-preact";
import type { JSX } from "preact";
import { send } from "../link/connection";
import { addShortcuts } from "../shell/shortcuts";
import { frame, hello } from "../state/host";
import { Button } from "../widgets/Button";
import { openMenu } from "../widgets/Menu";
import { Picker } from "../widgets/Picker";
import * as playback from "./playback";
import { Slider } from "./Slider";
import "./transport.css";

const PACES = [0.1, 0.25, 0.5, 1, 2];
const HISTORY_SECONDS = 10;

const hasFrame = computed(() => frame.value !== undefined);
const keptSeconds = computed(() =>
    Math.min(Math.round(10 * (frame.value?.history ?? 0)) / 10, HISTORY_SECONDS),
);

addShortcuts(
    { group: "Time", keys: "Space", label: "Play or pause", run: playback.playOrPause },
    { group: "Time", keys: ",", label: "Step back", run: playback.stepBack },
    { group: "Time", keys: ".", label: "Step", run: playback.stepOn },
);

function InstancePicker(): JSX.Element | null {
    const all = playback.instances.value;
    if (all.length < 2 && !hello.value?.is_game) return null;
    const counts = new Map<string, number>();
    all.forEach(({ name }) => counts.set(name, (counts.get(name) ?? 0) + 1));
    const names = all.map(({ id, name }) => (name && counts.get(name) === 1 ? name : `${name} #${id}`));
    return (
        <Picker
            label="Instance"
            icon={User}
            placeholder="Pick an instance"
            empty="The game has no instance on show. It adds one with sinew_live_watch."
            value={names[all.findIndex(({ id }) => id === playback.pickedInstance.value)]}
            choices={names}
            onPick={(name) => send({ type: "pick", instance: all[names.indexOf(name)]?.id ?? 0 })}
        />
    );
}

function Pace(): JSX.Element {
    const actions = PACES.map((factor) => ({
        label: `${factor}×`,
        checked: factor === playback.pace.value,
        run: () => playback.setPace(factor),
    }));
    return (
        <button
            type="button"
            class="button pace"
            aria-label="Pace"
            aria-haspopup="menu"
            title="Pace"
            disabled={!hasFrame.value}
            data-changed={playback.pace.value !== 1 || undefined}
            onClick={({ currentTarget }) => openMenu(currentTarget, "Pace", actions)}
        >
            {playback.pace.value}×
        </button>
    );
}

function Scrubber(): JSX.Element {
    const behind = playback.rewound.value;
    const text = behind === null ? "Live" : `−${behind.toFixed(2)} s`;
    return (
        <>
            <Slider
                label="Rewind"
                text={text}
                min={-HISTORY_SECONDS}
                max={0}
                value={-(behind ?? 0)}
                bar={[-keptSeconds.value, 0]}
                disabled={!hasFrame.value}
                onInput={(value) => playback.rewind(-value)}
            />
            {behind === null ? (
                <span class="moment">{playback.isPlaying.value ? text : "Paused"}</span>
            ) : (
                <button
                    type="button"
                    class="button primary moment"
                    aria-label="Back to live"
                    title="Back to live"
                    onClick={playback.backToLive}
                >
                    {text} → Live
                </button>
            )}
        </>
    );
}

export function Transport(): JSX.Element {
    const isPlaying = playback.isPlaying.value;
    const bare = { bare: true, disabled: !hasFrame.value };
    return (
        <div class="transport" role="group" aria-label="Transport">
            <InstancePicker />
            <Button {...bare} icon={RotateCcw} label="Reset" onClick={playback.reset} />
            <Button {...bare} icon={StepBack} label="Step back" shortcut="," onClick={playback.stepBack} />
            <Button
                {...bare}
                icon={isPlaying ? Pause : Play}
                label={isPlaying ? "Pause" : "Play"}
                shortcut="Space"
                onClick={playback.playOrPause}
            />
            <Button {...bare} icon={StepForward} label="Step" shortcut="." onClick={playback.stepOn} />
            <Pace />
            <Scrubber />
            <Button
                {...bare}
                icon={Download}
                label="Save as script"
                onClick={() => void playback.saveScript()}
            />
        </div>
    );
}
