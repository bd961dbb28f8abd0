/** The draft's errors and warnings, the sweep's findings, and the values that they are about. */
import { computed, signal } from "@preact/signals";
import { ask } from "../link/connection";
import type { Path, Problem } from "../link/protocol";
import { sayError } from "../shell/messages";
import { text } from "./draft";
import { isWithin } from "./paths";
import { type PlacedProblem, placeProblem } from "./places";

export type { PlacedProblem };

export const problems = signal<readonly PlacedProblem[]>([]);
export const errors = computed(() => problems.value.filter(({ severity }) => severity === "error"));

/** Those about a value or anything in it. */
export function problemsWithin(outer: Path): PlacedProblem[] {
    return problems.value.filter(({ path }) => path && isWithin(path, outer));
}

export function showProblems(reported: readonly Problem[], loaded: string): void {
    if (reported.length + problems.peek().length > 0)
        problems.value = reported.map((problem) => placeProblem(problem, loaded));
}

export const swept = signal<{ text: string; findings: readonly PlacedProblem[] } | undefined>(undefined);
export const isSweeping = signal(false);
export const isSweepStale = computed(() => swept.value !== undefined && swept.value.text !== text.value);

/** The sweep's, while they are about the draft as it is. */
export const freshFindings = computed(() => (isSweepStale.value ? [] : (swept.value?.findings ?? [])));

export async function sweep(): Promise<void> {
    if (isSweeping.peek()) return;
    const tried = text.peek();
    isSweeping.value = true;
    try {
        const answer = await ask({ type: "sweep" }, "swept");
        swept.value = { text: tried, findings: answer.problems.map((found) => placeProblem(found, tried)) };
    } catch (error) {
        sayError(error, "Could not sweep");
    } finally {
        isSweeping.value = false;
    }
}
