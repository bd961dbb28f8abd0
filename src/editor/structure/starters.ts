/** First values for what is added, chosen so that it loads as it is. */
import { asNumber, asText, isList, items, type Json, type JsonObject, member } from "../document/values";
import type { Key, RuleType } from "../link/protocol";
import { model } from "../state/host";
import { clamp } from "../widgets/numbers";
import { allFields, type Field, fieldsOf, ruleOf, section } from "./fields";
import { boneAbove, chainTo, likelyBone, likelyFeet, parentOf, restPosition } from "./likely-bones";
import { clipNames, eventNames, freeName, namedBy, namesIn, ruleNames, statesOf } from "./names";

const GAITS = [/idle|survey|stand/i, /walk/i, /run|jog/i];

/** Idling, walking and running first, and those that nothing plays yet before the others. */
function likelyClips(): string[] {
    const played = allFields.value.filter(({ key }) => key.kind === "clip").map(({ value }) => value);
    const rank = (name: string): number => {
        const usual = [/^idle$/i, /^walk$/i, /^run$/i, ...GAITS, /^/];
        return usual.findIndex((like) => like.test(name)) + (played.includes(name) ? usual.length : 0);
    };
    return clipNames.value.toSorted((a, b) => rank(a) - rank(b));
}

export function controllerRange(name: string): [min: number, max: number] {
    const controller = fieldsOf(section("controllers")).find((entry) => entry.name === name);
    const [min, max] = controller ? items(member(controller, "range")) : [];
    return [asNumber(min?.value) ?? 0, asNumber(max?.value) ?? 1];
}

/** What naming the controller itself gives: its place in its range, or with `keepsUnits` its value. */
export function straightCurve(controller: string, keepsUnits = false): Json {
    return controllerRange(controller).map((end, index) => [end, keepsUnits ? end : index]);
}

/** Standing, walking and running if the model has two of them, and else any two clips. */
function newSpace(): JsonObject {
    const controllers = namesIn("controller");
    const controller = controllers.find((name) => /speed/i.test(name)) ?? controllers[0];
    const [min, max] = controllerRange(controller ?? "");
    const shortestFirst = clipNames.value.toSorted((a, b) => a.length - b.length);
    const gaits = GAITS.flatMap((like) => shortestFirst.find((name) => like.test(name)) ?? []);
    const clips = gaits.length > 1 ? gaits : likelyClips().slice(0, 2);
    const points = clips.map((clip, index) => ({
        at: min + ((max - min) * index) / Math.max(clips.length - 1, 1),
        clip,
        // An idle is far longer than a stride, and would slow the steps down.
        ...(clips === gaits && GAITS[0]?.test(clip) && { sync: false }),
    }));
    return { x: controller ?? 0, points: points.length > 0 ? points : [{ at: 0, rules: [] }] };
}

function newState(): Json {
    return likelyClips()
        .slice(0, 1)
        .map((clip) => ({ type: "animation", clip }));
}

/** The middle of the widest gap. */
function freePlace(taken: readonly number[]): number {
    const sorted = taken.toSorted((a, b) => a - b);
    const gaps = sorted.slice(1).map((end, index) => ({ end, width: end - (sorted[index] ?? 0) }));
    const [widest] = gaps.sort((a, b) => b.width - a.width);
    return widest?.width ? widest.end - widest.width / 2 : (sorted[0] ?? -1) + 1;
}

function newPoint({ holder }: Field): JsonObject {
    const places = items(holder ?? { path: [], value: [] }).map((point) => member(point, "at").value);
    const x = freePlace(places.map((at) => asNumber(isList(at) ? at[0] : at) ?? 0));
    const [clip] = likelyClips();
    return { at: places.some(isList) ? [x, 0] : x, ...(clip === undefined ? { rules: [] } : { clip }) };
}

function newCurvePoint({ holder }: Field): Json {
    const last = (holder ? fieldsOf(holder) : []).map((point) => fieldsOf(point)[0]?.value).at(-1);
    if (!isList(last)) return [0, 0];
    return [(asNumber(last[0]) ?? 0) + (holder?.key.words ? 0 : 1), last[1] ?? 1];
}

function newLeg({ holder }: Field): JsonObject {
    const taken = (holder ? fieldsOf(holder) : []).map((leg) => member(leg, "tip").value);
    return chainTo(likelyFeet().find((foot) => !taken.includes(foot)) ?? likelyBone(/hand/i));
}

function newTransition(field: Field): JsonObject {
    const states = statesOf(ruleOf(field));
    const [from = "", to = from] = states;
    return { from, to, ...(from === to && { reenter: true }), when: 0 };
}

/** For items whose keys must agree with each other, or with their neighbours'. */
const ITEMS: Record<string, (field: Field) => Json> = {
    "space point": newPoint,
    point: newCurvePoint,
    leg: newLeg,
    transition: newTransition,
    pattern: () => ({ left: "*.L", right: "*.R" }),
    event: () => ({ name: freeName("event", eventNames()), time: 0 }),
};

/** For types that need more than their required keys. */
const RULES: Record<string, () => JsonObject> = {
    select: () => ({ clips: likelyClips().slice(0, 2) }),
    blend_space: newSpace,
    state_machine: () => ({ name: freeName("machine", ruleNames()), states: { idle: newState() } }),
    slot: () => ({ name: freeName("slot", ruleNames()) }),
    bone_rotator: () => ({ bones: [likelyBone()], axis: [0, 1, 0], angle: [-30, 30] }),
    bone_transform: () => ({ bones: [likelyBone()], angles: [0, 0, 0] }),
    set_state: () => ({ bones: [likelyBone()], angles: [0, 0, 0] }),
    copy: () => ({ bones: [likelyBone()], source: parentOf(likelyBone()), channels: ["rotation"] }),
    limit: () => ({ bones: [likelyBone()], min_rotation: { y: -60 }, max_rotation: { y: 60 } }),
    spring: () => ({ bones: [`${likelyBone(/tail|hair/i)}/`] }),
    track_to: () => {
        const [x = 0, y = 0, z = 0] = restPosition(likelyBone());
        return { bones: [likelyBone()], goal: [x, y, Number((z + (Math.abs(y) / 2 || 1)).toFixed(3))] };
    },
    ik: () => ({ ...chainTo(likelyBone(/hand/i)), goal: restPosition(likelyBone(/hand/i)) }),
    feet: () => {
        const legs = likelyFeet().map(chainTo);
        return { hips: boneAbove(legs.map(({ root }) => root)), legs };
    },
    morph: () => ({
        values: Object.fromEntries(model.value?.morphs.slice(0, 1).map((name) => [name, 1]) ?? []),
    }),
};

function requiredMembers(keys: readonly Key[] = [], holder?: Field): JsonObject {
    const required = keys.filter((key) => key.required);
    return Object.fromEntries(
        required.map((key) => [key.name, starterFor({ path: [], value: undefined, key, holder })]),
    );
}

export function newRule({ name, keys }: RuleType): JsonObject {
    return { type: name, ...(Object.hasOwn(RULES, name) ? RULES[name]?.() : requiredMembers(keys)) };
}

/** The key's own defaults, or else something harmless. */
export function startingNumbers({ kind, defaults = [] }: Key): number[] {
    const [x = 0, y = 0, z = 0] = defaults;
    if (kind === "range") return x === y ? [0, 1] : [x, y];
    if (kind === "span" || kind === "point") return [x, y];
    if (kind === "direction" && x === 0 && y === 0 && z === 0) return [0, 1, 0];
    return kind === "rotation" || kind === "rotation_input" ? [0, 0, 0] : [x, y, z];
}

export function starterFor(field: Field): Json {
    const { key } = field;
    const [low, high] = key.bounds ?? [-Infinity, Infinity];
    switch (key.kind) {
        case "boolean":
            return Boolean(key.defaults?.[0]);
        case "number":
        case "whole":
        case "connection":
        case "quantity":
            return clamp(key.defaults?.[0] ?? 0, low, high);
        case "fraction":
            return key.defaults?.[0] ?? 1;
        case "word":
            return key.words?.[0] ?? "";
        case "text":
        case "id":
        case "file":
        case "animator":
            return namedBy(field) === "state"
                ? (statesOf(ruleOf(field))[0] ?? "")
                : (asText(field.value) ?? "");
        case "bone":
            return likelyBone();
        case "morph":
            return model.value?.morphs[0] ?? "";
        case "clip":
            return likelyClips()[0] ?? "";
        case "controller":
            return namesIn("controller")[0] ?? "";
        case "frame":
            return "model";
        case "bones":
            return [];
        case "list":
            if (key.name === "state") return newState();
            return key.item?.kind === "bone" ? [likelyBone()] : [];
        case "map":
        case "rule":
            return {};
        case "object":
            return ITEMS[key.name]?.(field) ?? requiredMembers(key.members, field);
        default:
            return startingNumbers(key);
    }
}
