/** The nodes and arrows of a machine's diagram. */
import type { JSX } from "preact";
import { ruleOutline, ruleState } from "../../state/host";
import { shortened, textWidth } from "../plot/text";
import type { Box, Drawn, Size } from "./layout";
import type { Machine, State, Transition } from "./machine";

const LINE = 14;
const MOST_LINES = 3;

/** What stands in `from` for many states, or names one that is not there. */
function captionOf(name: string): string {
    return name === "*" ? "any state" : shortened(name, 20);
}

export function nodeSize(name: string, state: State | undefined): Size {
    if (!state) return { width: textWidth(captionOf(name), "italic 12px") + 20, height: 24 };
    const widths = [
        textWidth(shortened(name, 20), "600 12px"),
        textWidth(shortened(state.content, 16), "10.5px"),
    ];
    return { width: Math.max(44, ...widths) + 18, height: 42 };
}

function linesOf({ conditions }: Transition): string[] {
    const lines = conditions.map((line, i) => (i > 0 ? "& " : "") + shortened(line, 22));
    return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "& …"] : lines;
}

export function labelSize(transition: Transition): Size {
    const lines = linesOf(transition);
    return { width: Math.max(...lines.map((line) => textWidth(line))) + 12, height: lines.length * LINE + 5 };
}

function around({ width, height }: Size): Box {
    return { x: -width / 2, y: -height / 2, width, height };
}

function StateWeight({
    machine,
    name,
    box,
}: {
    machine: Machine;
    name: string;
    box: Box;
}): JSX.Element | null {
    const index = ruleOutline(machine.rule.path)?.machine?.states.indexOf(name) ?? -1;
    const live = ruleState(machine.rule.path)?.machine;
    const weight = live?.weights[index] ?? 0;
    if (!live || (weight === 0 && live.state !== index)) return null;
    return (
        <>
            <rect class="share" {...around(box)} width={box.width * weight} rx={6} />
            {live.state === index && (
                <rect class="active" role="img" aria-label="Active" {...around(box)} rx={6} />
            )}
        </>
    );
}

interface NodeProps {
    machine: Machine;
    name: string;
    box: Box;
    selected: boolean;
    isTarget: boolean;
    onSelect: () => void;
    onPointerDown: (event: PointerEvent) => void;
    onDblClick: () => void;
}

export function Node({
    machine,
    name,
    box,
    selected,
    isTarget,
    onSelect,
    ...handlers
}: NodeProps): JSX.Element {
    const state = machine.states.find((other) => other.name === name);
    const isInitial = state && name === machine.initial;
    const kind = state ? "state" : name.includes("*") ? "pattern" : "pattern missing";
    return (
        <g
            class={`node ${kind} ${isTarget ? "target" : ""}`}
            transform={`translate(${box.x} ${box.y})`}
            role={state ? "button" : "img"}
            tabindex={state && 0}
            aria-label={state ? `State ${name}` : captionOf(name)}
            aria-description={isInitial ? "The machine starts here" : undefined}
            aria-current={selected}
            onFocus={onSelect}
            {...handlers}
        >
            <title>
                {state ? `${name}: ${state.content}${isInitial ? "\nThe machine starts here." : ""}` : name}
            </title>
            <rect class="body" {...around(box)} rx={state ? 6 : 12} />
            {state && <StateWeight {...{ machine, name, box }} />}
            <rect class="ring" {...around({ width: box.width + 6, height: box.height + 6 })} rx={9} />
            {isInitial && (
                <path
                    class="initial"
                    transform={`translate(${-box.width / 2} ${-box.height / 2})`}
                    d="M-3-5l11 6.5-11 6.5z"
                />
            )}
            <text class="caption" y={state ? -3 : 4}>
                {state ? shortened(name, 20) : captionOf(name)}
            </text>
            {state && (
                <text class="content" y={12}>
                    {shortened(state.content, 16)}
                </text>
            )}
        </g>
    );
}

interface ArrowProps {
    machine: Machine;
    transition: Transition;
    drawn: Drawn;
    selected: boolean;
    onSelect: () => void;
}

function Fade({ machine, transition, drawn: { label, path } }: ArrowProps): JSX.Element | null {
    const live = ruleState(machine.rule.path)?.machine;
    if (live?.transition !== transition.index) return null;
    const [x, y] = [label.x - label.width / 2, label.y - label.height / 2];
    return (
        <g class="fade" role="img" aria-label="Fading">
            <path d={path} />
            <rect {...{ x, y }} width={label.width * (live.fade ?? 0)} height={label.height} rx={4} />
        </g>
    );
}

export function Arrow(props: ArrowProps): JSX.Element {
    const { transition, drawn, selected, onSelect } = props;
    const { label, path, tip, isBackwards } = drawn;
    const lines = linesOf(transition);
    const name = `Transition from ${transition.from.map(captionOf).join(" or ")} to ${transition.to}`;
    return (
        <g
            class="arrow"
            role="button"
            tabindex={0}
            aria-label={name}
            aria-description={transition.conditions.join(" and ")}
            aria-current={selected}
            onFocus={onSelect}
            onPointerDown={(event) => (event.stopPropagation(), onSelect())}
        >
            <title>{`${name}: ${transition.conditions.join(" and ")}`}</title>
            <path class="reach-along" d={path} />
            <path class="shaft" d={path} />
            <path
                class="tip"
                transform={`translate(${tip.join(" ")}) scale(${isBackwards ? -1 : 1} 1)`}
                d="M0 0l-8-4v8z"
            />
            <rect class="body" transform={`translate(${label.x} ${label.y})`} {...around(label)} rx={4} />
            <Fade {...props} />
            {lines.map((line, i) => (
                <text key={i} x={label.x} y={label.y + 4 + (i - (lines.length - 1) / 2) * LINE}>
                    {line}
                </text>
            ))}
        </g>
    );
}
