import { untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Vector3 } from "three";
import { selection } from "../state/selection";
import { drag } from "../widgets/dragging";
import { ARROWS } from "./arrows";
import { findGoals, type Goal, moveGoal } from "./goals";
import { roundLength } from "./ground";
import { type Lens, lens, modelSize } from "./view-state";

/** The same move, along only the model's axis that it is nearest to. */
function alongAxis(move: Vector3): Vector3 {
    const lengths = move.toArray().map(Math.abs);
    const axis = lengths.indexOf(Math.max(...lengths));
    return new Vector3().setComponent(axis, move.getComponent(axis));
}

function Handle({ goal, view }: { goal: Goal; view: Lens }): JSX.Element | null {
    const keyGesture = useRef({});
    const at = view.toScreen(goal.at);
    if (!at) return null;
    // The drawing may be older than the last move.
    const latest = (): Goal => findGoals().find(({ id }) => id === goal.id) ?? goal;

    const onPointerDown = (start: PointerEvent): void => {
        if (start.button !== 0) return;
        const from = latest().at;
        const follow = ({ clientX, clientY, shiftKey }: PointerEvent, gesture: object): void => {
            const move = view.shift(from, clientX - start.clientX, clientY - start.clientY).sub(from);
            moveGoal(latest(), (shiftKey ? alongAxis(move) : move).add(from), gesture);
        };
        drag(start, follow, (hasMoved) => hasMoved || (selection.value = { kind: "rule", path: goal.rule }));
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        const [right = 0, up = 0] = ARROWS[event.key] ?? [];
        const nearer = { PageDown: 1, PageUp: -1 }[event.key] ?? 0;
        if (event.key === "Enter") selection.value = { kind: "rule", path: goal.rule };
        if (!right && !up && !nearer) return;
        event.preventDefault();
        if (!event.repeat) keyGesture.current = {};
        const step = roundLength(modelSize.value / 100) * (event.shiftKey ? 10 : 1);
        const move = alongAxis(new Vector3(right, up, nearer).transformDirection(view.axes)).setLength(step);
        moveGoal(latest(), move.add(latest().at), keyGesture.current);
    };
    const miss = goal.miss > 0 ? `${Number(goal.miss.toPrecision(2))} out of reach` : undefined;
    const where = goal.controller === undefined ? "Dragging edits the file" : "Dragging sets its controller";
    return (
        <button
            type="button"
            class={`goal ${goal.kind}`}
            data-idle={goal.weight <= 0 || undefined}
            data-missed={miss && true}
            style={{ translate: `${at.x.toFixed(1)}px ${at.y.toFixed(1)}px` }}
            aria-label={`${goal.kind === "goal" ? "Goal" : "Pole"} ${goal.name}`}
            aria-description={miss}
            title={goal.weight > 0 ? where : `${where}. Its rule has no weight now`}
            onPointerDown={onPointerDown}
            onKeyDown={onKeyDown}
        >
            <span class="goal-label">
                <span class="name">{goal.name}</span>
                {miss && <strong>{miss}</strong>}
            </span>
        </button>
    );
}

/** They move with the drawing, rather than with every frame. */
export function Goals(): JSX.Element {
    const view = lens.value;
    const goals = useMemo(() => untracked(findGoals), [view]);
    return <>{view && goals.map((goal) => <Handle key={goal.id} goal={goal} view={view} />)}</>;
}
