/** What this page holds controllers at, whatever the host sets. */
import { signal } from "@preact/signals";
import { listen, send } from "../link/connection";
import type { Controller } from "../link/protocol";
import { controllerState, outline } from "../state/host";
import { clamp } from "../widgets/numbers";
import { pace, pickedInstance } from "./playback";

export interface Hold {
    value?: number;
    /** Degrees, for a rotation. */
    vector?: readonly number[];
}

/** A controller that goes through its range by itself. */
interface Run {
    seconds: number;
    /** Passes through the range so far. One that does not wrap goes back in every second pass. */
    passes: number;
}

const RUN_STEP_MILLISECONDS = 16;

export const held = signal<ReadonlyMap<string, Hold>>(new Map());
export const runs = signal<ReadonlyMap<string, Run>>(new Map());

let lastSent = 0;

function without<Value>(map: ReadonlyMap<string, Value>, name?: string): ReadonlyMap<string, Value> {
    if (name !== undefined && !map.has(name)) return map;
    return new Map([...map].filter(([key]) => name !== undefined && key !== name));
}

function sendHold(controller: string, setting: Hold): void {
    lastSent = send({ type: "override", controller, ...setting });
    held.value = new Map(held.peek()).set(controller, { ...held.peek().get(controller), ...setting });
}

function forget(name?: string): void {
    held.value = without(held.peek(), name);
    runs.value = without(runs.peek(), name);
}

export function hold(name: string, setting: Hold): void {
    sendHold(name, setting);
    if (setting.value !== undefined) stopRun(name);
}

/** Without a name, all. */
export function release(name?: string): void {
    send({ type: "release", controller: name });
    forget(name);
}

export function fire({ name, max }: Controller): void {
    send({ type: "override", controller: name, value: max });
}

// ---- Running through a range

let runTimer: number | undefined;
let ranAt = 0;
let isStill = false;

function stepRuns(): void {
    const dt = isStill ? 0 : (pace.peek() * (performance.now() - ranAt)) / 1000;
    ranAt = performance.now();
    for (const { name, min, max, wrap } of dt > 0 ? (outline.peek()?.controllers ?? []) : []) {
        const run = runs.peek().get(name);
        if (!run) continue;
        run.passes += dt / run.seconds;
        const share = wrap ? run.passes % 1 : 1 - Math.abs((run.passes % 2) - 1);
        sendHold(name, { value: min + share * (max - min) });
    }
    runTimer = runs.peek().size > 0 ? window.setTimeout(stepRuns, RUN_STEP_MILLISECONDS) : undefined;
}

/** It goes on from its present value, and takes `seconds` from end to end. */
export function startRun({ name, min, max }: Controller, seconds: number): void {
    const value = controllerState(name)?.value ?? min;
    const passes = runs.peek().get(name)?.passes ?? clamp((value - min) / (max - min || 1), 0, 1);
    runs.value = new Map(runs.peek()).set(name, { seconds, passes });
    if (runTimer !== undefined) return;
    ranAt = performance.now();
    stepRuns();
}

/** It stays held where it is. */
export function stopRun(name: string): void {
    runs.value = without(runs.peek(), name);
}

// ---- Keeping in step with the host

let knownNames: readonly string[] = [];
let hasReconnected = false;

/** A name that has gone, with a new one in its place, is a rename. */
function followRenames(names: readonly string[]): void {
    knownNames.forEach((old, index) => {
        const [now, setting, run] = [names[index], held.peek().get(old), runs.peek().get(old)];
        if (names.includes(old) || !setting) return;
        forget(old);
        if (now === undefined || knownNames.includes(now)) return;
        sendHold(now, setting);
        if (run) runs.value = new Map(runs.peek()).set(now, run);
    });
    knownNames = names;
}

outline.subscribe((loaded) => followRenames(loaded?.controllers.map(({ name }) => name) ?? []));
pickedInstance.subscribe(() => hasReconnected || forget());
listen("hello", () => (hasReconnected = true));
listen("frame", ({ seen, paused, behind }) => {
    isStill = paused || behind > 0;
    if (hasReconnected) {
        hasReconnected = false;
        held.peek().forEach((setting, name) => sendHold(name, setting));
    } else if (seen >= lastSent && behind === 0) {
        // Another page has released it, or the host has refused it.
        for (const name of held.peek().keys()) {
            const state = controllerState(name);
            if (state && !state.overridden) forget(name);
        }
    }
});
