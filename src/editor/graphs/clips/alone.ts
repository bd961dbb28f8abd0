/** Showing one clip alone in the viewport, in place of the animator. */
import { effect, signal } from "@preact/signals";
import { connection, send } from "../../link/connection";
import { clamp } from "../../widgets/numbers";
import type { Clip } from "./clip";

export const alone = signal<{ clip: string; time: number; isPlaying: boolean } | undefined>(undefined);

let nextTick = 0;

function show(clip: string, time: number, isPlaying: boolean): void {
    cancelAnimationFrame(nextTick);
    alone.value = { clip, time, isPlaying };
}

export function showAlone({ name, duration }: Clip, time: number): void {
    show(name, clamp(time, 0, duration), false);
}

export function playAlone({ name, duration }: Clip, from: number): void {
    const started = performance.now();
    const tick = (): void => {
        show(name, (from + (performance.now() - started) / 1000) % duration || 0, true);
        nextTick = requestAnimationFrame(tick);
    };
    tick();
}

export function endAlone(): void {
    cancelAnimationFrame(nextTick);
    alone.value = undefined;
}

let wasShown = false;

effect(() => {
    const shown = alone.value;
    if (connection.value !== "open" || (!shown && !wasShown)) return;
    wasShown = shown !== undefined;
    send({ type: "show_clip", clip: shown?.clip ?? null, time: shown?.time ?? 0 });
});
