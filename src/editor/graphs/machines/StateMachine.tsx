import { Flag, MoveRight, Play, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { samePath } from "../../document/paths";
import { Button } from "../../widgets/Button";
import { Bar } from "../Bar";
import { focusedAnchor } from "../plot/hooks";
import { deletePart, diagramsIn, ruleName } from "../rules";
import type { DiagramProps } from "../spaces/BlendSpace";
import { StepIn, stepInto } from "../StepIn";
import { askForState, askForTransition, forceState, makeInitial } from "./actions";
import { Diagram } from "./Diagram";
import { readMachine } from "./machine";
import "./machines.css";

export function StateMachine({ lead, rule, part }: DiagramProps): JSX.Element {
    const machine = readMachine(rule);
    const state = machine.states.find(({ spot }) => part && samePath(spot.path, part));
    const transition = machine.transitions.find(({ spot }) => part && samePath(spot.path, part));
    const selected = (state ?? transition)?.spot;
    const inner = state ? diagramsIn(state.spot) : [];

    const onKeyDown = (event: KeyboardEvent): void => {
        if (event.key === "a") askForState(machine, focusedAnchor());
        else if (event.key === "t") askForTransition(machine, state?.name, focusedAnchor());
        else if (event.key === "g" && state) forceState(machine, state.name);
        else if (event.key === "Enter") stepInto(inner[0]);
        else if ((event.key === "Delete" || event.key === "Backspace") && selected) deletePart(selected.path);
        else return;
        event.preventDefault();
    };
    const hint =
        machine.states.length < 2
            ? "add a second state"
            : machine.transitions.length === 0
              ? "drag from one state to another"
              : undefined;
    return (
        <>
            <Bar lead={lead} title={ruleName(rule)} note={hint}>
                <StepIn rules={inner} />
                <Button
                    bare
                    icon={Play}
                    label="Go to this state"
                    shortcut="G"
                    disabled={!state}
                    onClick={() => state && forceState(machine, state.name)}
                />
                <Button
                    bare
                    icon={Flag}
                    label="Start in this state"
                    disabled={!state || state.name === machine.initial}
                    onClick={() => state && makeInitial(machine, state.name)}
                />
                <Button
                    bare
                    icon={Trash2}
                    label="Delete it"
                    shortcut="Delete"
                    disabled={!selected}
                    onClick={() => selected && deletePart(selected.path)}
                />
                <Button
                    icon={Plus}
                    label="Add a state"
                    shortcut="A"
                    onClick={(event) => askForState(machine, event.currentTarget as Element)}
                />
                <Button
                    icon={MoveRight}
                    label="Add a transition"
                    shortcut="T"
                    onClick={(event) =>
                        askForTransition(machine, state?.name, event.currentTarget as Element)
                    }
                />
            </Bar>
            <div class="graph-body">
                <Diagram {...{ machine, part, onKeyDown }} />
            </div>
        </>
    );
}
