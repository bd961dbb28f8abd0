/** The graphs' arithmetic. */
import { expect } from "@playwright/test";
import { heightAt, outputLine, type Shape, sourceFor } from "../../src/editor/graphs/curves/shape";
import { type Box, layOut } from "../../src/editor/graphs/machines/layout";
import { type Pair, type Scale, snapped, ticks } from "../../src/editor/graphs/plot/scale";
import { unpackFloats } from "../../src/editor/link/packed";
import type { Notice, Outline } from "../../src/editor/link/protocol";
import { test } from "./host";
import { Dice } from "./random-text";

const REACH: Pair = [-4, 4];

function randomShape(dice: Dice): Shape {
    const number = (low: number, high: number) => low + (dice.below(97) / 97) * (high - low);
    const sometimes = <Value>(value: Value) => (dice.below(3) === 0 ? value : undefined);
    const interpolation = dice.pick(["linear", "step", "bezier"] as const);
    const handle = (): Pair | undefined =>
        interpolation === "bezier" ? sometimes([number(-3, 3), number(-1, 1)] as const) : undefined;
    const points = Array.from({ length: dice.below(6) }, () => ({
        at: [dice.below(11) - 5, number(-1.5, 2.5)] as const,
        in: handle(),
        out: handle(),
    }));
    return {
        points: points.sort((a, b) => a.at[0] - b.at[0]),
        interpolation,
        ...(points.length === 0 && { above: number(-4, 1), below: sometimes(number(-1, 4)) }),
        range: sometimes([number(-5, -1), number(1, 5)] as const) ?? REACH,
        repeat: sometimes(2 + dice.below(3)) ?? 1,
        wraps: sometimes(true) ?? false,
    };
}

function distanceTo(line: readonly Pair[], [x, y]: Pair) {
    const distances = line.map(([x1, y1], i) => {
        const [x0, y0] = line[i - 1] ?? [x1, y1];
        const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2) || 0;
        const share = Math.min(Math.max(along, 0), 1);
        return Math.hypot(x0 + (x1 - x0) * share - x, y0 + (y1 - y0) * share - y);
    });
    return Math.min(...distances);
}

test("the drawn curves go through the host's samples", async ({ page, studio }) => {
    const dice = new Dice(8);
    const shapes = Array.from({ length: 120 }, () => randomShape(dice));
    const links = shapes.map(({ points, wraps, interpolation, ...keys }) => ({
        controller: "speed",
        wrap_output: wraps,
        ...keys,
        ...(points.length > 0 && { curve: points, interpolation }),
    }));
    const file = { model: "mannequin.glb", controllers: { speed: { range: REACH } }, links: { ...links } };
    studio.write("shapes.json", JSON.stringify(file));
    let outline: Outline | undefined;
    page.on("websocket", (socket) =>
        socket.on("framereceived", ({ payload }) => {
            const notice = JSON.parse(payload.toString()) as Notice;
            if (notice.type === "outline") outline = notice;
        }),
    );
    await studio.edit("shapes.json");
    await expect.poll(() => outline?.links.length).toBe(shapes.length);

    for (const { path, range, samples } of outline?.links ?? []) {
        const line = outputLine(shapes[Number(path[1])] as Shape, [-6, 6]);
        const misses = unpackFloats(samples).map((y, i, { length }) =>
            distanceTo(line, [range[0] + ((range[1] - range[0]) * i) / (length - 1), y]),
        );
        expect(misses.length).toBeGreaterThan(30);
        expect(Math.max(...misses), JSON.stringify(links[Number(path[1])])).toBeLessThan(0.01);
    }
});

test("a line is followed back to the source that is nearest", () => {
    const peak: Pair[] = [
        [0, 0],
        [2, 1],
        [4, 0],
        [6, 0],
    ];
    expect(heightAt(peak, 3)).toBe(0.5);
    expect([0, 3.9].map((near) => sourceFor(peak, 0.25, near))).toEqual([0.5, 3.5]);
    expect(sourceFor(peak, 7, 0)).toBe(2);
    expect(sourceFor(peak, 0, 5)).toBe(5);
});

test("ticks are round, and a drag takes a target before a tick", () => {
    const scale: Scale = { span: [-0.03, 0.67], pixels: [0, 700] };
    expect(ticks(scale)).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]);
    expect([0.302, 0.3217].map((value) => snapped(scale, value))).toEqual([0.3, 0.322]);
    expect(snapped(scale, 0.302, [0.3061])).toBe(0.3061);
});

test("nothing in a machine's diagram covers anything else", () => {
    const dice = new Dice(3);
    const size = () => ({ width: 30 + dice.below(90), height: 19 + dice.below(30) });
    const isApart = (a: Box, b: Box) =>
        Math.abs(a.x - b.x) * 2 >= a.width + b.width || Math.abs(a.y - b.y) * 2 >= a.height + b.height;
    for (let round = 0; round < 40; round++) {
        const nodes = Array.from({ length: 1 + dice.below(6) }, size);
        const node = () => dice.below(nodes.length);
        const arrows = Array.from({ length: dice.below(10) }, () => ({
            ...size(),
            from: [...new Set([node(), node()].slice(dice.below(2)))],
            to: node(),
        }));
        const layout = layOut({ nodes, arrows, starts: [node()] });
        const boxes = [...layout.nodes, ...layout.drawn.map(({ label }) => label)];
        expect(boxes.every((a, i) => boxes.slice(0, i).every((b) => isApart(a, b)))).toBe(true);
        expect(new Set(layout.drawn.map(({ arrow }) => arrow)).size).toBe(arrows.length);
        expect(layout.drawn.map(({ path }) => path).join()).not.toMatch(/NaN|undefined/);
    }
});
