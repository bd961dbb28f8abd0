/** What the host has last said. `frame` changes sixty times a second, so only small components read it. */
import { batch, computed, signal } from "@preact/signals";
import { pathId } from "../document/paths";
import { listen, type NoticeOf } from "../link/connection";
import type { Frame, LinkOutline, Model, Outline, Path, RuleOutline, RuleState } from "../link/protocol";

export const hello = signal<NoticeOf<"hello"> | undefined>(undefined);
export const tables = computed(() => hello.value?.tables);
export const model = signal<Model | undefined>(undefined);
export const outline = signal<Outline | undefined>(undefined);
export const frame = signal<Frame | undefined>(undefined);

/** The lists of a frame that is one load behind would not line up. */
const matchingFrame = computed(() =>
    frame.value?.revision === outline.value?.revision ? frame.value : undefined,
);

function indexByPath(list: readonly { path: Path }[] = []): Map<string, number> {
    return new Map(list.map(({ path }, index) => [pathId(path), index]));
}

const ruleIndices = computed(() => indexByPath(outline.value?.rules));
const linkIndices = computed(() => indexByPath(outline.value?.links));

export function ruleOutline(path: Path): RuleOutline | undefined {
    return outline.value?.rules[ruleIndices.value.get(pathId(path)) ?? -1];
}

export function ruleState(path: Path): RuleState | undefined {
    return matchingFrame.value?.rules[ruleIndices.value.get(pathId(path)) ?? -1];
}

export function linkOutline(path: Path): LinkOutline | undefined {
    return outline.value?.links[linkIndices.value.get(pathId(path)) ?? -1];
}

export function linkState(path: Path): Frame["links"][number] | undefined {
    return matchingFrame.value?.links[linkIndices.value.get(pathId(path)) ?? -1];
}

export function controllerState(name: string): Frame["controllers"][number] | undefined {
    const index = outline.value?.controllers.findIndex((controller) => controller.name === name) ?? -1;
    return matchingFrame.value?.controllers[index];
}

// An outline waits for its first frame, so that live values do not blink while a curve is dragged.
let nextOutline: Outline | undefined;
let outlineTimer: number | undefined;
const OUTLINE_WAIT_MILLISECONDS = 100;

function showNextOutline(): void {
    clearTimeout(outlineTimer);
    outline.value = nextOutline ?? outline.peek();
    nextOutline = undefined;
}

listen("hello", (notice) => (hello.value = notice));
listen("model", (notice) => (model.value = notice));
listen("outline", (notice) => {
    nextOutline = notice;
    clearTimeout(outlineTimer);
    outlineTimer = window.setTimeout(showNextOutline, OUTLINE_WAIT_MILLISECONDS);
});
listen("frame", (notice) =>
    batch(() => {
        if (notice.revision === nextOutline?.revision) showNextOutline();
        frame.value = notice;
    }),
);
