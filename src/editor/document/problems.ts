/** The draft's errors and warnings, and the values that they are about. */
import { signal } from "@preact/signals";
import { getLocation } from "jsonc-parser";
import { listen } from "../link/connection";
import type { Path, Problem } from "../link/protocol";
import { text } from "./draft";
import { isWithin } from "./paths";

/** It has no path if it is about another file. */
export type PlacedProblem = Problem & { path?: Path };

export const problems = signal<readonly PlacedProblem[]>([]);

/** Those about a value or anything in it. */
export function problemsWithin(outer: Path): PlacedProblem[] {
    return problems.value.filter(({ path }) => path && isWithin(path, outer));
}

function place(problem: Problem): PlacedProblem {
    if (problem.file !== undefined || problem.line === 0) return problem;
    const before = text.peek().split("\n", problem.line - 1);
    const offset = before.reduce((sum, line) => sum + line.length + 1, problem.column - 1);
    return { ...problem, path: getLocation(text.peek(), offset).path };
}

listen("loaded", (loaded) => (problems.value = loaded.problems.map(place)));
