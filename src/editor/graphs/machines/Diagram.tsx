/** A machine's states and transitions. A drag from one state to another makes a transition. */
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { samePath } from "../../document/paths";
import type { Spot } from "../../document/values";
import type { Path } from "../../link/protocol";
import { ARROWS } from "../../viewport/arrows";
import { drag } from "../../widgets/dragging";
import type { Pair } from "../plot/scale";
import { ruleName, selectRule } from "../rules";
import { askForCondition, askForState, forceState } from "./actions";
import { type Box, layOut, type Sketch } from "./layout";
import type { Machine } from "./machine";
import { Arrow, labelSize, Node, nodeSize } from "./MachineParts";
import { type Camera, Sheet } from "./Sheet";

interface Props {
    machine: Machine;
    part: Path | undefined;
    onKeyDown: (event: KeyboardEvent) => void;
}

function sketchOf({ states, transitions, initial }: Machine, names: readonly string[]): Sketch {
    return {
        nodes: names.map((name, index) => nodeSize(name, states[index])),
        starts: [names.indexOf(initial ?? "")].filter((node) => node >= 0),
        arrows: transitions.map((transition) => ({
            ...labelSize(transition),
            from: transition.from.map((name) => names.indexOf(name)),
            to: names.indexOf(transition.to),
        })),
    };
}

function contains(box: Box, [x, y]: Pair): boolean {
    return Math.abs(x - box.x) <= box.width / 2 + 4 && Math.abs(y - box.y) <= box.height / 2 + 4;
}

/** The arrow keys go to the nearest state or label in their direction. */
function moveFocus({ key, target }: KeyboardEvent): boolean {
    const [dx, dy] = ARROWS[key] ?? [];
    if (dx === undefined || dy === undefined || !(target instanceof Element)) return false;
    const middle = (element: Element): Pair => {
        const { x, y, width, height } = (element.querySelector(".body") ?? element).getBoundingClientRect();
        return [x + width / 2, -y - height / 2];
    };
    const cost = (element: Element): number => {
        const [x, y] = [middle(element)[0] - middle(target)[0], middle(element)[1] - middle(target)[1]];
        const ahead = x * dx + y * dy;
        return ahead > 1 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
    };
    const others = [...(target.closest("svg")?.querySelectorAll<SVGElement>("[role=button]") ?? [])];
    others
        .filter((other) => cost(other) < Infinity)
        .sort((a, b) => cost(a) - cost(b))[0]
        ?.focus();
    return true;
}

export function Diagram({ machine, part, onKeyDown }: Props): JSX.Element {
    const { rule, states, transitions } = machine;
    const mentioned = transitions.flatMap(({ from, to }) => [...from, to]);
    const names = [...new Set([...states.map(({ name }) => name), ...mentioned])];
    const sketch = sketchOf(machine, names);
    const layout = useMemo(() => layOut(sketch), [JSON.stringify(sketch)]);
    const [band, setBand] = useState<{ from: Box; to: Pair; target: number } | undefined>(undefined);
    const isSelected = (spot: Spot | undefined): boolean =>
        Boolean(spot && part && samePath(spot.path, part));

    const connect = (start: PointerEvent, node: number, from: Box, camera: Camera): void => {
        if (start.button !== 0) return;
        start.stopPropagation();
        let [last, target, hasLeft] = [start, -1, false];
        const follow = (event: PointerEvent): void => {
            const to = camera.placeOf(event);
            // Only a drag that has left its state and come back is meant for that state.
            hasLeft ||= !contains(from, to);
            target = layout.nodes.findIndex((box, index) => hasLeft && states[index] && contains(box, to));
            last = event;
            setBand({ from, to, target });
        };
        drag(start, follow, () => {
            const to = states[target]?.name;
            setBand(undefined);
            if (to !== undefined) askForCondition(machine, names[node] ?? "*", to, last);
        });
    };
    const draw = (camera: Camera): JSX.Element => {
        const select = (spot: Spot | undefined, box: Box) => () => (
            selectRule(rule.path, spot?.path),
            camera.reveal(box)
        );
        return (
            <>
                {band && <path class="band" d={`M${band.from.x} ${band.from.y}L${band.to.join(" ")}`} />}
                {layout.nodes.map((box, node) => (
                    <Node
                        key={`node ${names[node]}`}
                        {...{ machine, box }}
                        name={names[node] ?? ""}
                        selected={isSelected(states[node]?.spot)}
                        isTarget={band?.target === node}
                        onSelect={select(states[node]?.spot, box)}
                        onPointerDown={(event) => connect(event, node, box, camera)}
                        onDblClick={() => states[node] && forceState(machine, states[node].name)}
                    />
                ))}
                {layout.drawn.map((drawn) => {
                    const transition = transitions[drawn.arrow];
                    return (
                        transition && (
                            <Arrow
                                key={`${drawn.arrow} ${drawn.isBackwards}`}
                                {...{ machine, transition, drawn }}
                                selected={isSelected(transition.spot)}
                                onSelect={select(transition.spot, drawn.label)}
                            />
                        )
                    );
                })}
            </>
        );
    };
    return (
        <Sheet
            label={`State machine ${ruleName(rule)}`}
            size={layout}
            onClick={() => selectRule(rule.path)}
            onDoubleClick={(event) => askForState(machine, event)}
            onKeyDown={(event) => (moveFocus(event) ? event.preventDefault() : onKeyDown(event))}
        >
            {draw}
        </Sheet>
    );
}
