/** A blend space as the draft has it, and changes to it. */
import { change } from "../../document/draft";
import { insertItem } from "../../document/text-edits";
import { asNumber, asText, items, member, type Spot } from "../../document/values";
import { controllerState } from "../../state/host";
import { say } from "../../shell/messages";
import { roundWithin } from "../../widgets/numbers";
import { factorsOf, type Link, linkOf, readLink } from "../curves/links";
import { outputLine, sourceFor } from "../curves/shape";
import { holdSource } from "../hold";
import { asPair, setNumber, setPair } from "../numbers";
import { extent, type Pair } from "../plot/scale";
import { ruleName, selectRule } from "../rules";

export interface Axis {
    title: string;
    /** The one link or controller behind it, whose output goes times `gain`. */
    link?: Link;
    gain: number;
    /** What it can reach, if that is known. */
    reach?: Pair;
}

export interface SpacePoint {
    spot: Spot;
    index: number;
    at: Pair;
    name: string;
}

export interface Space {
    rule: Spot;
    x: Axis;
    y?: Axis;
    points: readonly SpacePoint[];
}

function readAxis(target: Spot): Axis {
    const factors = factorsOf(target).map((factor) => ({
        link: linkOf({ ...factor, name: asText(factor.value) ?? "", isQuantity: true }),
        constant: asNumber(factor.value) ?? 1,
    }));
    const links = factors.flatMap(({ link }) => (link ? [readLink(link)] : []));
    const gain = factors.reduce((product, { link, constant }) => product * (link ? 1 : constant), 1);
    const title = links.map(({ spot, source }) => spot.name || source).join(" × ");
    const link = links.length === 1 && gain !== 0 ? links[0] : undefined;
    const reach = link?.reach && extent(outputLine(link, link.reach).map(([, y]) => y * gain));
    return { title, link, gain, reach };
}

export function readSpace(rule: Spot): Space {
    const y = member(rule, "y");
    const points = items(member(rule, "points")).map((spot, index) => {
        const place = member(spot, "at");
        const number = asNumber(place.value) ?? 0;
        const [first, second] = asPair(place) ?? [number, number];
        const name =
            asText(member(spot, "clip").value) ?? items(member(spot, "rules")).map(ruleName).join(", ");
        return {
            spot,
            index,
            name: name || "nothing",
            at: [first, y.value === undefined ? 0 : second] as const,
        };
    });
    return {
        rule,
        points,
        x: readAxis(member(rule, "x")),
        y: y.value === undefined ? undefined : readAxis(y),
    };
}

export function spanOf({ points, x, y }: Space, axis: 0 | 1): Pair {
    return extent([...((axis ? y : x)?.reach ?? []), ...points.map(({ at }) => at[axis])]);
}

/** Sets the controller behind an axis so that it comes as near to a value as it can. */
export function holdAxis(axis: Axis | undefined, value: number): void {
    const link = axis?.link;
    if (link?.controller === undefined) return;
    const now = controllerState(link.controller)?.value ?? 0;
    const source = sourceFor(outputLine(link, link.reach ?? link.span), value / (axis?.gain ?? 1), now);
    holdSource(link, roundWithin(source, (link.span[1] - link.span[0]) / 100));
}

/** The host refuses two points in one place. */
function isTaken(space: Space, [x, y]: Pair, but?: SpacePoint): boolean {
    return space.points.some((point) => point !== but && point.at[0] === x && point.at[1] === y);
}

export function moveSpacePoint(space: Space, point: SpacePoint, to: Pair, gesture?: object): void {
    const { path } = member(point.spot, "at");
    if (!isTaken(space, to, point))
        change("Move a point", space.y ? setPair(path, to) : setNumber(path, to[0]), gesture);
    else if (!gesture) say("There is a point there already.");
}

/** Of some round places in the space, the one that is farthest from its points. */
export function freePlace(space: Space): Pair {
    const along = (axis: 0 | 1, shares: number[]): number[] => {
        const [low, high] = spanOf(space, axis);
        return shares.map((share) => roundWithin(low + (high - low || 1) * share, high - low));
    };
    const size = (axis: 0 | 1): number => spanOf(space, axis)[1] - spanOf(space, axis)[0] || 1;
    const room = ([x, y]: Pair): number =>
        Math.min(...space.points.map(({ at }) => Math.hypot((at[0] - x) / size(0), (at[1] - y) / size(1))));
    const shares = Array.from({ length: 21 }, (_, i) => i / 20);
    const places = along(0, shares).flatMap((x) =>
        (space.y ? along(1, shares) : [0]).map((y): Pair => [x, y]),
    );
    return places.reduce((best, place) => (room(place) > room(best) ? place : best));
}

export function addSpacePoint(space: Space, [x, y]: Pair, clip: string): void {
    if (isTaken(space, [x, space.y ? y : 0])) return say("There is a point there already.");
    const { path } = member(space.rule, "points");
    const isInOrder =
        !space.y && space.points.every(({ at }, i) => at[0] >= (space.points[i - 1]?.at[0] ?? at[0]));
    const index = space.points.filter(({ at }) => !isInOrder || at[0] < x).length;
    change("Add a point", insertItem(path, index, { at: space.y ? [x, y] : x, clip }));
    selectRule(space.rule.path, [...path, index]);
}
