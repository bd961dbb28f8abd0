import { useComputed, useSignal } from "@preact/signals";
import { Clock, Footprints, Pause, Pin, Repeat, Snowflake, X, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { Euler, MathUtils, Quaternion } from "three";
import { change, root } from "../document/draft";
import { samePath } from "../document/paths";
import { setValue } from "../document/text-edits";
import { child, member, type Spot } from "../document/values";
import type { Controller } from "../link/protocol";
import { controllerState } from "../state/host";
import { selection } from "../state/selection";
import { roundLength } from "../viewport/ground";
import { modelSize } from "../viewport/view-state";
import { Button } from "../widgets/Button";
import { NumberField } from "../widgets/fields";
import { clamp, roundWithin } from "../widgets/numbers";
import { fire, held, hold, release, runs, startRun, stopRun } from "./overrides";
import { Slider } from "./Slider";

interface Props {
    controller: Controller;
}

const USUAL_RUN_SECONDS = 3;

function spotOf(name: string): Spot {
    return child(member(root.value, "controllers"), name);
}

function liveValue({ name, value, min, max }: Controller): number {
    return roundWithin(controllerState(name)?.value ?? value, (max - min) / 2);
}

/** A rotation is in degrees. */
function presentVector({ name, vector_size }: Controller): readonly number[] {
    const asked = held.value.get(name)?.vector;
    const live = controllerState(name)?.vector ?? [0, 0, 0, 1];
    if (asked) return asked;
    if (vector_size === 3) return live.slice(0, 3).map((value) => roundWithin(value, modelSize.value / 2));
    const { x, y, z } = new Euler().setFromQuaternion(new Quaternion().fromArray([...live]), "YXZ");
    return [x, y, z].map((angle) => roundWithin(MathUtils.radToDeg(angle), 90));
}

function makeFirstValue(controller: Controller): void {
    const { name, vector_size, min, max } = controller;
    const value = roundWithin(held.value.get(name)?.value ?? liveValue(controller), (max - min) / 2);
    const write = (key: string, json: number | readonly number[]): ReturnType<typeof setValue> =>
        setValue(member(spotOf(name), key).path, json);
    change("Set a first value", [
        ...(vector_size === 0 || value !== controller.value ? [write("value", value)] : []),
        ...(vector_size > 0
            ? [write(vector_size === 3 ? "vector" : "rotation", presentVector(controller))]
            : []),
    ]);
}

/** The thumb is where the value is heading, and the lit bar and the number are where it is. */
function Scalar({ controller }: Props): JSX.Element {
    const { name, min, max, frozen } = controller;
    const live = useComputed(() => controllerState(name)?.value).value ?? controller.value;
    const aim = useComputed(() => held.value.get(name)?.value).value;
    // A number that ran on under the cursor could not be selected.
    const atFocus = useSignal<number | undefined>(undefined);
    const round = (value: number): number => roundWithin(value, (max - min) / 2);
    const shown = round(atFocus.value === undefined ? live : (aim ?? atFocus.value));
    return (
        <>
            <Slider
                label={name}
                min={min}
                max={max}
                value={aim ?? live}
                text={String(round(aim ?? live))}
                bar={[clamp(0, min, max), live]}
                isHeld={aim !== undefined}
                disabled={frozen}
                onInput={(value) =>
                    hold(name, { value: value === min || value === max ? value : round(value) })
                }
            />
            <fieldset
                disabled={frozen}
                onFocusIn={() => (atFocus.value = live)}
                onFocusOut={() => (atFocus.value = undefined)}
            >
                <NumberField
                    label={`Value of ${name}`}
                    value={shown}
                    step={roundLength((max - min || 1) / 50)}
                    onCommit={(value) =>
                        hold(name, { value: controller.wrap ? value : clamp(value, min, max) })
                    }
                />
            </fieldset>
        </>
    );
}

function VectorFields({ controller }: Props): JSX.Element {
    const { name, vector_size } = controller;
    const vector = presentVector(controller);
    return (
        <span class="controller-vector" title={vector_size === 4 ? "Degrees about X, Y and Z" : undefined}>
            {[..."XYZ"].map((axis, index) => (
                <label key={axis} data-axis={vector_size === 4 ? `${axis}°` : axis}>
                    <NumberField
                        label={`${axis} of ${name}`}
                        value={vector[index]}
                        step={vector_size === 4 ? 1 : roundLength(modelSize.value / 100)}
                        onCommit={(value) => hold(name, { vector: vector.with(index, value) })}
                    />
                </label>
            ))}
        </span>
    );
}

function Mark({ controller: { feed, frozen } }: Props): JSX.Element | null {
    const Icon = frozen ? Snowflake : feed === "time" ? Clock : Footprints;
    const meaning = frozen ? "Frozen" : `Fed with ${feed}`;
    if (!frozen && !feed) return null;
    return (
        <span class="controller-mark" role="img" aria-label={meaning} title={meaning}>
            <Icon size={12} aria-hidden />
        </span>
    );
}

export function ControllerRow({ controller }: Props): JSX.Element {
    const { name, trigger, frozen, feed, vector_size, min, max } = controller;
    const isOverridden = useComputed(() => held.value.has(name) || !!controllerState(name)?.overridden).value;
    const isSelected = useComputed(() => {
        const chosen = selection.value;
        return chosen.kind === "controller" && samePath(chosen.path, spotOf(name).path);
    }).value;
    const chosenSeconds = useSignal<number | undefined>(undefined);
    const seconds = chosenSeconds.value ?? (feed === "time" && max > min ? max - min : USUAL_RUN_SECONDS);
    const isRunning = runs.value.has(name);
    const setSeconds = (typed: number): void => {
        chosenSeconds.value = Math.max(typed, 0.1);
        if (isRunning) startRun(controller, chosenSeconds.value);
    };
    const runButton = (
        <Button
            bare
            icon={isRunning ? Pause : Repeat}
            label={`Run ${name} through its range`}
            pressed={isRunning}
            disabled={frozen}
            onClick={() => (isRunning ? stopRun(name) : startRun(controller, seconds))}
        />
    );
    return (
        <li class="controller" data-selected={isSelected || undefined} data-held={isOverridden || undefined}>
            <button
                type="button"
                class="controller-name"
                aria-label={`Select ${name}`}
                aria-current={isSelected}
                title={name}
                onClick={() => (selection.value = { kind: "controller", path: spotOf(name).path })}
            >
                <span class="name">{name}</span>
                <Mark controller={controller} />
            </button>
            {vector_size > 0 && <VectorFields controller={controller} />}
            {vector_size === 0 && !trigger && <Scalar controller={controller} />}
            {vector_size === 0 && !trigger && runButton}
            {trigger && (
                <button
                    type="button"
                    class="button fire"
                    aria-label={`Fire ${name}`}
                    onClick={() => fire(controller)}
                >
                    <Zap size={13} aria-hidden /> Fire
                </button>
            )}
            <span class="controller-release">
                {isOverridden && (
                    <Button bare icon={X} label={`Release ${name}`} onClick={() => release(name)} />
                )}
            </span>
            {isSelected && vector_size > 0 && !trigger && (
                <>
                    <span class="controller-also">its number</span>
                    <Scalar controller={controller} />
                    {runButton}
                </>
            )}
            {isSelected && !trigger && (
                <div class="controller-more">
                    <Button icon={Pin} label="Make first value" onClick={() => makeFirstValue(controller)} />
                    <label title="How long a run through its range takes">
                        Run in
                        <NumberField
                            label="Seconds for a run"
                            value={seconds}
                            step={0.5}
                            onCommit={setSeconds}
                        />
                        s
                    </label>
                </div>
            )}
        </li>
    );
}
