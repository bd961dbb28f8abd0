import { batch } from "@preact/signals";
import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { text } from "../document/draft";
import { fieldAround, selectionAt, spanOfProblem } from "../document/places";
import { errors, freshFindings, isSweeping, isSweepStale, problems, swept } from "../document/problems";
import type { PlacedProblem } from "../document/problems";
import { showInJson } from "../json/editor";
import { selection } from "../state/selection";
import { labelOf, ownerOf } from "../structure/labels";
import { Button } from "../widgets/Button";
import { counted, sweepDraft } from "./commands";
import "./problems.css";

export function ProblemCount(): JSX.Element | null {
    const count = problems.value.length + freshFindings.value.length;
    if (count === 0) return null;
    return (
        <span class="problem-count" data-severity={errors.value.length > 0 ? "error" : "warning"}>
            {count}
        </span>
    );
}

function visit(problem: PlacedProblem): void {
    const span = spanOfProblem(problem, text.peek());
    batch(() => {
        if (problem.path) selection.value = selectionAt(problem.path);
        showInJson(span?.start ?? 0);
    });
}

function Row({ problem }: { problem: PlacedProblem }): JSX.Element {
    const { severity, message, file, line, column, path } = problem;
    const Icon = severity === "error" ? CircleAlert : TriangleAlert;
    return (
        <li>
            <button
                type="button"
                class="problem"
                data-severity={severity}
                disabled={!problem.place}
                onClick={() => visit(problem)}
            >
                <Icon size={14} role="img" aria-label={severity} />
                <span class="problem-message">{message}</span>
                <span class="name" title={file}>
                    {file ?? (path && labelOf(ownerOf(fieldAround(path))))}
                </span>
                <span class="problem-place">{line > 0 && `${line}:${column}`}</span>
            </button>
        </li>
    );
}

function List({ label, listed }: { label: string; listed: readonly PlacedProblem[] }): JSX.Element {
    return (
        <ul aria-label={label}>
            {listed.map((problem, index) => (
                <Row key={index} problem={problem} />
            ))}
        </ul>
    );
}

function sweepStatus(): string {
    if (isSweeping.value) return "Trying the controllers' ranges…";
    if (!swept.value) return "Tries the controllers' ranges, to find pops, gaps and rules that never show.";
    if (isSweepStale.value) return "Out of date: the file was edited since.";
    const count = swept.value.findings.length;
    return count > 0 ? `${counted(count, "finding")}.` : "It found nothing.";
}

export function Problems(): JSX.Element {
    return (
        <div class="problems">
            <header>
                <h3>The file</h3>
                <p>
                    {problems.value.length === 0
                        ? "No errors or warnings."
                        : `${counted(problems.value.length, "problem")}.`}
                </p>
            </header>
            <List label="Errors and warnings" listed={problems.value} />
            <header>
                <h3>Sweep</h3>
                <p role="status">{sweepStatus()}</p>
                <Button label={swept.value ? "Sweep again" : "Sweep now"} onClick={sweepDraft} />
            </header>
            <div class={isSweepStale.value ? "stale" : undefined}>
                <List label="Findings" listed={swept.value?.findings ?? []} />
            </div>
        </div>
    );
}
