/** What can be done to a machine from its diagram. */
import { change } from "../../document/draft";
import { items, type JsonObject } from "../../document/values";
import { send } from "../../link/connection";
import { say } from "../../shell/messages";
import { outline, ruleOutline } from "../../state/host";
import { entryOf, type Field, fieldAt, fieldOf } from "../../structure/fields";
import { freeName, namesIn } from "../../structure/names";
import { insert, put } from "../../structure/writing";
import { roundWithin } from "../../widgets/numbers";
import { type Choice, openPicker } from "../../widgets/Picker";
import type { Anchor } from "../../widgets/popup";
import { focusSelected } from "../plot/hooks";
import { clipChoices, selectRule } from "../rules";
import type { Machine } from "./machine";

function keyOf({ rule }: Machine, key: string): Field | undefined {
    const field = fieldAt(rule.path);
    return field && fieldOf(field, key);
}

export function forceState({ rule }: Machine, name: string): void {
    const running = ruleOutline(rule.path)?.machine;
    const state = running?.states.indexOf(name) ?? -1;
    if (running && state >= 0) send({ type: "set_state", machine: running.handle, state });
    else say("This state is not running. Mend the file's errors, or enable its machine.");
}

export function makeInitial(machine: Machine, name: string): void {
    const initial = keyOf(machine, "initial");
    if (initial) change("Set the first state", put(initial, name));
}

export function askForState(machine: Machine, anchor: Anchor): void {
    const add = (wanted: string, rules: JsonObject[]): void => {
        const states = keyOf(machine, "states");
        if (!states) return;
        const state = entryOf(
            states,
            freeName(
                wanted,
                machine.states.map(({ name }) => name),
            ),
        );
        change("Add a state", put(state, rules));
        selectRule(machine.rule.path, state.path);
        focusSelected();
    };
    openPicker(anchor, {
        label: "What the new state plays",
        choices: [
            ...clipChoices().map((choice) => ({ ...choice, group: "The new state plays" })),
            { name: "Nothing yet", group: "Or", run: () => add("state", []) },
        ],
        onPick: (clip) => add(clip.toLowerCase(), [{ type: "animation", clip }]),
    });
}

/** A transition without a condition would fire at once, so the artist picks one first. */
export function askForCondition(machine: Machine, from: string, to: string, anchor: Anchor): void {
    const choice = (group: string, name: string, condition: JsonObject): Choice => ({
        group,
        name,
        run: () => {
            const list = keyOf(machine, "transitions");
            if (!list) return;
            change(
                "Add a transition",
                insert(list, { from, to, ...(from === to && { reenter: true }), ...condition }),
            );
            selectRule(machine.rule.path, [...list.path, items(list).length]);
            focusSelected();
        },
    });
    const byControllers = (outline.peek()?.controllers ?? []).flatMap(
        ({ name, min, max, trigger, vector_size }) => {
            const middle = roundWithin((min + max) / 2, max - min);
            if (vector_size > 0) return [];
            if (trigger) return [choice("When a controller", `${name} fires`, { when: name })];
            return ["above", "below"].map((side) =>
                choice("When a controller", `${name} is ${side} ${middle}`, {
                    when: { controller: name, [side]: middle },
                }),
            );
        },
    );
    const isEmpty = machine.states.some(({ name, spot }) => name === from && items(spot).length === 0);
    const heading = `From ${from === "*" ? "any state" : from} to ${to}`;
    openPicker(anchor, {
        label: "When the transition fires",
        choices: [
            ...(isEmpty ? [] : [choice(heading, "At the end of the clip", { at_end: true })]),
            choice(heading, "After a second", { window: [1, 1] }),
            ...byControllers,
            ...namesIn("link").map((name) => choice("When a link is on", name, { when: name })),
        ],
        onPick: () => undefined,
    });
}

function askForStateName(
    label: string,
    names: readonly (string | Choice)[],
    anchor: Anchor,
    onPick: (name: string) => void,
): void {
    const choices = names.map((name) => ({ ...(typeof name === "string" ? { name } : name), group: label }));
    openPicker(anchor, { label, choices, onPick });
}

export function askForTransition(machine: Machine, from: string | undefined, anchor: Anchor): void {
    const names = machine.states.map(({ name }) => name);
    if (from !== undefined)
        return askForStateName("Transition to", names, anchor, (to) =>
            askForCondition(machine, from, to, anchor),
        );
    const goOn = (name: string): void => askForTransition(machine, name, anchor);
    askForStateName("Transition from", [...names, { name: "Any state", run: () => goOn("*") }], anchor, goOn);
}
