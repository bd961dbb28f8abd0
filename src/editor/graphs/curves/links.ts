/** The links of the draft, named or written in place, and what each reads. */
import { computed } from "@preact/signals";
import { root } from "../../document/draft";
import { isWithin, pathId } from "../../document/paths";
import {
    asBoolean,
    asNumber,
    asText,
    asWord,
    child,
    isList,
    isObject,
    items,
    member,
    type Spot,
} from "../../document/values";
import { linkOutline } from "../../state/host";
import { allFields, isFactor, isLink, ruleOf } from "../../structure/fields";
import { labelOf, labelOfUse, ownerOf } from "../../structure/labels";
import { asPair } from "../numbers";
import { extent, type Pair } from "../plot/scale";
import type { Point, Shape } from "./shape";

/** A link, or a controller's name where a link could be. */
export interface LinkSpot extends Spot {
    name: string;
    /** A controller's name gives its value here, rather than its place in its range. */
    isQuantity?: boolean;
}

export interface LinkPoint extends Point {
    /** Its place in the file's list, which need not be in order. */
    index: number;
    spot: Spot;
}

export interface Link extends Shape {
    spot: LinkSpot;
    controller?: string;
    /** What it reads, in words. Equal for links that read the same. */
    source: string;
    /** What that can reach, if it has bounds. */
    reach?: Pair;
    /** The stretch of the source that is worth showing. */
    span: Pair;
    points: readonly LinkPoint[];
    /** The file has no curve, and the points are those of the ramp that it gives. */
    isImplicit: boolean;
}

function sourceOf(spot: Spot): Pick<Link, "controller" | "source" | "reach"> {
    const text = (key: string): string | undefined => asText(member(spot, key).value);
    const controller = asText(spot.value) ?? text("controller");
    if (controller !== undefined) {
        const own = child(member(root.value, "controllers"), controller);
        return { controller, source: controller, reach: asPair(member(own, "range")) ?? [0, 1] };
    }
    if (text("state") !== undefined) return { source: `weight of ${text("state")}`, reach: [0, 1] };
    if (text("morph") !== undefined) return { source: `morph ${text("morph")}` };
    return { source: `${text("bone") ?? "?"} ${text("component")?.toLowerCase() ?? ""}` };
}

function writtenPoints(curve: Spot): LinkPoint[] {
    const points = items(curve).flatMap((spot, index) => {
        const at = asPair(isObject(spot.value) ? member(spot, "at") : spot);
        const handles = { in: asPair(member(spot, "in")), out: asPair(member(spot, "out")) };
        return at ? [{ at, index, spot, ...handles }] : [];
    });
    return points.sort((a, b) => a.at[0] - b.at[0]);
}

export function readLink(spot: LinkSpot): Link {
    const source = sourceOf(spot);
    const number = (key: string): number | undefined => asNumber(member(spot, key).value);
    const [above, below] = [number("above"), number("below")];
    const written = writtenPoints(member(spot, "curve"));
    const isImplicit = written.length === 0 && above === undefined && below === undefined;
    const bounds = asPair(member(spot, "range")) ?? source.reach;
    const span = extent([
        ...(source.reach ?? bounds ?? linkOutline(spot.path)?.range ?? [0, 1]),
        ...(bounds ?? []),
        ...written.map(({ at }) => at[0]),
        above ?? NaN,
        below ?? NaN,
    ]);
    const range = bounds ?? span;
    const ramp = range.map((x, index) => ({
        at: [x, bounds && !spot.isQuantity ? index : x] as const,
        index,
        spot: child(member(spot, "curve"), index),
    }));
    const word = isImplicit ? undefined : asWord(member(spot, "interpolation").value);
    return {
        ...{ spot, ...source, span, range, above, below, isImplicit },
        points: isImplicit ? ramp : written,
        interpolation: word === "step" || word === "bezier" ? word : "linear",
        repeat: Math.max(Math.floor(number("repeat") ?? 1), 1),
        wraps: asBoolean(member(spot, "wrap_output").value) ?? false,
    };
}

/** The link that one factor of a target stands for. A constant has none. */
export function linkOf(factor: LinkSpot): LinkSpot | undefined {
    const name = asText(factor.value);
    if (name === undefined) return isObject(factor.value) ? factor : undefined;
    const named = child(member(root.value, "links"), name);
    if (named.value !== undefined) return { ...named, name };
    return child(member(root.value, "controllers"), name).value === undefined ? undefined : factor;
}

export function factorsOf(target: Spot): Spot[] {
    if (target.value === undefined) return [];
    return isList(target.value) ? items(target) : [target];
}

/** Those of its own keys, and of its points and transitions. */
export function linksOfRule(rule: Spot): Link[] {
    const links = allFields.value
        .filter((field) => (isFactor(field) || isLink(field)) && isWithin(field.path, rule.path))
        .filter((field) => ruleOf(field)?.path.length === rule.path.length)
        .flatMap((field) => {
            const [owner, key] = [ownerOf(field), field.holder];
            const name = owner.key.kind === "rule" ? (key?.name ?? key?.key.name ?? "") : labelOf(owner);
            return linkOf({ ...field, name, isQuantity: field.key.kind === "quantity" }) ?? [];
        });
    return [...new Map(links.map((link) => [pathId(link.path), link])).values()].map(readLink);
}

export const allLinks = computed<Link[]>(() =>
    allFields.value
        .filter((field) => isLink(field) && isObject(field.value))
        .map((field) => readLink({ ...field, name: field.name ?? labelOfUse(field) })),
);
