/** The host's time: which instance is shown, how fast, and how far back. */
import { computed, signal } from "@preact/signals";
import { fileName } from "../document/sharing";
import { ask, listen, send } from "../link/connection";
import type { Instance } from "../link/protocol";
import { sayError } from "../shell/messages";
import { frame } from "../state/host";
import { downloadAs } from "../widgets/downloading";

export const STEP_SECONDS = 1 / 60;

export const instances = signal<readonly Instance[]>([]);
export const pickedInstance = signal<number | null>(null);
export const pace = signal(1);
/** The seconds back that this page has asked for. */
export const rewound = signal<number | null>(null);

export const isPlaying = computed(() => rewound.value === null && !frame.value?.paused);

export function setPace(factor: number): void {
    pace.value = factor;
    send({ type: "pace", factor });
}

export function rewind(behind: number | null): void {
    const kept = frame.peek()?.history ?? 0;
    rewound.value = behind === null ? null : Math.min(Math.max(behind, 0), kept);
    send({ type: "rewind", behind: rewound.peek() });
}

export function backToLive(): void {
    if (rewound.peek() !== null) rewind(null);
}

export function playOrPause(): void {
    const paused = isPlaying.peek();
    backToLive();
    send({ type: "pause", paused });
}

export function stepBack(): void {
    rewind((rewound.peek() ?? 0) + STEP_SECONDS);
}

/** Through the history, and from its end into new time. */
export function stepOn(): void {
    const behind = rewound.peek() ?? 0;
    if (behind > STEP_SECONDS / 2) return rewind(behind - STEP_SECONDS);
    backToLive();
    send({ type: "pause", paused: true });
    send({ type: "step", dt: STEP_SECONDS });
}

export function reset(): void {
    backToLive();
    send({ type: "reset" });
}

export async function saveScript(): Promise<void> {
    try {
        const { text } = await ask({ type: "script" }, "script");
        downloadAs(`${fileName.peek().replace(/\.[^.]*$/, "")}.steps.json`, text);
    } catch (error) {
        sayError(error, "Could not make a script");
    }
}

listen("hello", () => {
    rewound.value = null;
    if (pace.peek() !== 1) setPace(pace.peek());
});
listen("instances", (notice) => {
    instances.value = notice.instances;
    if (notice.picked === pickedInstance.peek()) return;
    pickedInstance.value = notice.picked;
    backToLive();
    if (pace.peek() !== 1) setPace(1);
});
