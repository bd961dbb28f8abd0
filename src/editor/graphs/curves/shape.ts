/** A link's shape as a line to draw. It is worked out from the draft, as the host's samples have no sharp
 * corners and come a moment after the pointer. A test holds the two together. */
import { clamp } from "../../widgets/numbers";
import type { Pair } from "../plot/scale";

export type Interpolation = "linear" | "step" | "bezier";
export type Side = "in" | "out";

export interface Point {
    at: Pair;
    in?: Pair;
    out?: Pair;
}

export interface Shape {
    /** In order of x. */
    points: readonly Point[];
    interpolation: Interpolation;
    above?: number;
    below?: number;
    /** What the source is held within. */
    range: Pair;
    repeat: number;
    wraps: boolean;
}

const BEND_PIECES = 48;
/** More repeats or wraps than this are a blur in any case. */
const MOST_TEETH = 256;

/** The handles between two points as they are written, or as they are when left out. */
export function handlesBetween(from: Point, to: Point): Record<Side, Pair> {
    const third = (to.at[0] - from.at[0]) / 3;
    const [out, into] = [from.out ?? [third, 0], to.in ?? [-third, 0]];
    return { out: [Math.max(out[0], 0), out[1]], in: [Math.min(into[0], 0), into[1]] };
}

function bend(from: Point, to: Point): Pair[] {
    const handles = handlesBetween(from, to);
    const fit = Math.min((to.at[0] - from.at[0]) / (handles.out[0] - handles.in[0]), 1);
    const cubic = (axis: 0 | 1, t: number): number => {
        const [a, d, u] = [from.at[axis], to.at[axis], 1 - t];
        const [b, c] = [a + handles.out[axis] * fit, d + handles.in[axis] * fit];
        return u * u * u * a + 3 * u * t * (u * b + t * c) + t * t * t * d;
    };
    const shares = Array.from({ length: BEND_PIECES - 1 }, (_, i) => (i + 1) / BEND_PIECES);
    return shares.map((t) => [cubic(0, t), cubic(1, t)]);
}

function corners({ points, interpolation, above, below }: Shape): Pair[] {
    const edge = (x: number | undefined, from: number): Pair[] =>
        x === undefined ? [] : [from, 1 - from].map((y) => [x, y]);
    if (points.length === 0) {
        // At `above` itself the link still gives 0.
        const start = above === undefined ? undefined : above + 1e-9;
        return (start ?? -Infinity) < (below ?? Infinity) ? [...edge(start, 0), ...edge(below, 1)] : [];
    }
    return points.flatMap((point, i): Pair[] => {
        const before = points[i - 1];
        if (!before || before.at[0] === point.at[0] || interpolation === "linear") return [point.at];
        if (interpolation === "bezier") return [...bend(before, point), point.at];
        return [[point.at[0], before.at[1]], point.at];
    });
}

/** A line is flat beyond its ends, and at equal x the later point wins. */
export function heightAt(line: readonly Pair[], x: number): number {
    const index = line.findLastIndex((point) => point[0] <= x);
    const [from, to] = [line[index], line[index + 1]];
    if (!from || !to) return (from ?? to)?.[1] ?? 0;
    return from[1] + ((to[1] - from[1]) * (x - from[0])) / (to[0] - from[0]);
}

function cut(line: readonly Pair[], [low, high]: Pair): Pair[] {
    const within = line.filter(([x]) => x > low && x <= high);
    return [[low, heightAt(line, low)], ...within, [high, heightAt(line, high)]];
}

function repeated(line: readonly Pair[], [low, high]: Pair, times: number): Pair[] {
    const turns = Array.from({ length: Math.min(times, MOST_TEETH) }, (_, turn) =>
        line.map(([x, y]): Pair => [low + (x - low + turn * (high - low)) / times, y]),
    );
    return [...turns.flat(), [high, heightAt(line, low)]];
}

function wrapped(line: readonly Pair[]): Pair[] {
    const pieces = line.flatMap(([x1, y1], i): Pair[] => {
        const [x0, y0] = line[i - 1] ?? [x1, y1];
        const first = Math.floor(Math.min(y0, y1));
        const count = x0 === x1 ? 0 : clamp(Math.ceil(Math.max(y0, y1)) - first, 1, MOST_TEETH);
        const floors = Array.from({ length: count }, (_, n) => first + (y0 <= y1 ? n : count - 1 - n));
        return floors.flatMap((floor) =>
            [y0, y1].map((end, isLast): Pair => {
                const y = clamp(end, floor, floor + 1);
                return [y === end ? (isLast ? x1 : x0) : x0 + ((x1 - x0) * (y - y0)) / (y1 - y0), y - floor];
            }),
        );
    });
    const [x, y] = line.at(-1) ?? [0, 0];
    return [...pieces, [x, y - Math.floor(y)]];
}

/** The curve alone, over a span of x. */
export function writtenLine(shape: Shape, span: Pair): Pair[] {
    return cut(corners(shape), span);
}

/** What the link gives, over a span of its source. */
export function outputLine(shape: Shape, span: Pair): Pair[] {
    const held = writtenLine(shape, shape.range);
    const line = shape.repeat > 1 ? repeated(held, shape.range, shape.repeat) : held;
    return cut(shape.wraps ? wrapped(line) : line, span);
}

/** The x at which a line comes nearest to a height. Of several it is the one nearest to `near`. */
export function sourceFor(line: readonly Pair[], height: number, near: number): number {
    const choices = line.map(([x1, y1], i) => {
        const [x0, y0] = line[i - 1] ?? [x1, y1];
        if (y0 === y1 || x0 === x1) return { x: clamp(near, x0, x1), miss: Math.abs(y1 - height) };
        const y = clamp(height, Math.min(y0, y1), Math.max(y0, y1));
        return { x: x0 + ((x1 - x0) * (y - y0)) / (y1 - y0), miss: Math.abs(y - height) };
    });
    choices.sort((a, b) => a.miss - b.miss || Math.abs(a.x - near) - Math.abs(b.x - near));
    return choices[0]?.x ?? near;
}
