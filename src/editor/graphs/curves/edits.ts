/** Changes to a link. Each keeps the form that the file has for it. */
import { at } from "../../document/draft";
import { type Edit, insertItem, removeValue, setValue } from "../../document/text-edits";
import { child, isObject, type Json, member, type Spot } from "../../document/values";
import { clamp } from "../../widgets/numbers";
import { setPair } from "../numbers";
import { exact, type Pair } from "../plot/scale";
import type { Link, LinkPoint } from "./links";
import type { Interpolation, Side } from "./shape";

/** Writes keys at once, of which those without a value are taken out. */
function setKeys(link: Link, keys: Record<string, Json | undefined>): Edit[] {
    const now = at(link.spot.path);
    const given = Object.entries(keys).filter((entry): entry is [string, Json] => entry[1] !== undefined);
    // A controller's name becomes a link in place.
    if (typeof now.value === "string")
        return [setValue(now.path, { controller: now.value, ...Object.fromEntries(given) })];
    return Object.entries(keys).flatMap(([key, value]) => {
        const spot = member(now, key);
        if (value !== undefined) return [setValue(spot.path, value)];
        return spot.value === undefined ? [] : [removeValue(spot.path)];
    });
}

function setCurve(link: Link, curve: readonly Pair[], interpolation: Interpolation = "linear"): Edit[] {
    const word = interpolation === "linear" ? undefined : interpolation;
    return setKeys(link, { curve, interpolation: word, above: undefined, below: undefined });
}

function places(link: Link): Pair[] {
    return link.points.map((point) => point.at);
}

function placeOf(point: Spot): Spot {
    return isObject(point.value) ? member(point, "at") : point;
}

/** It stops at its neighbours. */
export function movePoint(link: Link, point: LinkPoint, [x, y]: Pair): Edit[] {
    const rank = link.points.indexOf(point);
    const [before, after] = [link.points[rank - 1], link.points[rank + 1]];
    const to: Pair = [clamp(x, before?.at[0] ?? -Infinity, after?.at[0] ?? Infinity), y];
    return link.isImplicit
        ? setCurve(link, places(link).with(rank, to))
        : setPair(placeOf(point.spot).path, to);
}

export function moveHandle(point: LinkPoint, side: Side, [x, y]: Pair): Edit[] {
    const run = exact(x - point.at[0]);
    const offset: Pair = [side === "in" ? Math.min(run, 0) : Math.max(run, 0), exact(y - point.at[1])];
    const now = at(point.spot.path);
    if (isObject(now.value)) return setPair(member(now, side).path, offset);
    return [setValue(now.path, { at: now.value ?? point.at, [side]: offset })];
}

export function resetHandle(point: LinkPoint, side: Side): Edit[] {
    return point[side] ? [removeValue(member(point.spot, side).path)] : [];
}

/** The place in the file's list for a new point. */
export function indexFor(link: Link, x: number): number {
    return (link.points.findLast((point) => point.at[0] <= x)?.index ?? -1) + 1;
}

export function addPoint(link: Link, place: Pair): Edit[] {
    const index = indexFor(link, place[0]);
    if (link.isImplicit) return setCurve(link, places(link).toSpliced(index, 0, place));
    const isLong = link.points.every(({ spot }) => isObject(spot.value));
    return [insertItem(member(link.spot, "curve").path, index, isLong ? { at: place } : place)];
}

/** Without its last point, a link is its plain ramp again. */
export function removePoint(link: Link, point: LinkPoint): Edit[] {
    if (link.isImplicit) return setCurve(link, places(link).toSpliced(point.index, 1));
    if (link.points.length === 1) return setKeys(link, { curve: undefined, interpolation: undefined });
    return [removeValue(child(member(link.spot, "curve"), point.index).path)];
}

/** Handles go with `bezier`, as the host warns of idle ones. */
export function setInterpolation(link: Link, interpolation: Interpolation): Edit[] {
    if (link.isImplicit) return setCurve(link, places(link), interpolation);
    const handled = interpolation === "bezier" ? [] : link.points.filter((point) => point.in ?? point.out);
    return [
        ...handled.map((point) => setValue(point.spot.path, placeOf(point.spot).value ?? point.at)),
        ...setKeys(link, { interpolation: interpolation === "linear" ? undefined : interpolation }),
    ];
}

export function removeThreshold(link: Link, key: "above" | "below"): Edit[] {
    return setKeys(link, { [key]: undefined });
}

/** Whole shapes over the link's range. */
export function presets(link: Link): { name: string; edits: () => Edit[] }[] {
    const [low, high] = link.range;
    const middle = exact((low + high) / 2);
    const curve = (interpolation: Interpolation, ...heights: number[]): (() => Edit[]) => {
        const xs = heights.length === 3 ? [low, middle, high] : [low, high];
        const points = heights.map((y, i): Pair => [xs[i] ?? 0, y]);
        return () => setCurve(link, points, interpolation);
    };
    const nothing = { curve: undefined, interpolation: undefined, above: undefined, below: undefined };
    return [
        { name: "Ramp up", edits: curve("linear", 0, 1) },
        { name: "Ramp down", edits: curve("linear", 1, 0) },
        { name: "Peak", edits: curve("linear", 0, 1, 0) },
        { name: "Ease up", edits: curve("bezier", 0, 1) },
        { name: "Ease down", edits: curve("bezier", 1, 0) },
        { name: "On above a value", edits: () => setKeys(link, { ...nothing, above: middle }) },
        { name: "On below a value", edits: () => setKeys(link, { ...nothing, below: middle }) },
    ];
}
