/** A state machine as the draft has it. */
import {
    asBoolean,
    asNumber,
    asText,
    entries,
    isObject,
    items,
    member,
    type Spot,
} from "../../document/values";
import { factorsOf, readLink } from "../curves/links";
import { asPair } from "../numbers";
import { ruleName, textsOf } from "../rules";

export interface State {
    spot: Spot;
    name: string;
    /** What it plays, in short. */
    content: string;
}

export interface Transition {
    spot: Spot;
    index: number;
    /** States, and patterns such as `*`. */
    from: readonly string[];
    to: string;
    conditions: readonly string[];
}

export interface Machine {
    rule: Spot;
    states: readonly State[];
    initial: string | undefined;
    transitions: readonly Transition[];
}

function describeFactor(factor: Spot): string[] {
    if (!isObject(factor.value)) {
        const constant = asNumber(factor.value);
        return constant === undefined ? [asText(factor.value) ?? "?"] : constant < 0.5 ? ["never"] : [];
    }
    const { source, above, below, isImplicit } = readLink({ ...factor, name: "" });
    if (above === undefined)
        return [below === undefined ? source + (isImplicit ? "" : " (curve)") : `${source} < ${below}`];
    return [below === undefined ? `${source} > ${above}` : `${above} < ${source} < ${below}`];
}

function conditionsOf(transition: Spot): string[] {
    const window = asPair(member(transition, "window"));
    const except = textsOf(member(transition, "except")).map(({ value }) => value);
    const conditions = [
        ...factorsOf(member(transition, "when")).flatMap(describeFactor),
        ...(asBoolean(member(transition, "at_end").value) ? ["at the end"] : []),
        ...(window ? [`at ${[...new Set(window)].join("–")} s`] : []),
    ];
    return [
        ...(conditions.length > 0 ? conditions : ["at once"]),
        ...(except.length > 0 ? [`not from ${except.join(", ")}`] : []),
    ];
}

export function readMachine(rule: Spot): Machine {
    const states = entries(member(rule, "states")).map((spot) => {
        const [first, ...others] = items(spot);
        const content = first ? ruleName(first) + (others.length > 0 ? ` +${others.length}` : "") : "empty";
        return { spot, name: spot.name, content };
    });
    const transitions = items(member(rule, "transitions")).map((spot, index) => {
        const from = textsOf(member(spot, "from")).map(({ value }) => value);
        const to = asText(member(spot, "to").value) ?? "?";
        return {
            spot,
            index,
            from: from.length > 0 ? [...new Set(from)] : ["*"],
            to,
            conditions: conditionsOf(spot),
        };
    });
    return { rule, states, transitions, initial: asText(member(rule, "initial").value) ?? states[0]?.name };
}
