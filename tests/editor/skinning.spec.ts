import { expect, test } from "@playwright/test";
import type { Mesh } from "../../src/editor/link/protocol";
import { Skin } from "../../src/editor/viewport/skinning";

const pack = ({ buffer }: { buffer: ArrayBuffer }) => Buffer.from(buffer).toString("base64");
const floats = (...values: number[]) => pack(Float32Array.from(values));
const moved = (x: number, y = 0) => [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, 0];
const rounded = (values: Float32Array) => [...values].map((value) => Math.round(value * 1e4) / 1e4 + 0);

const vertex: Mesh = {
    bone: 1,
    skin: -1,
    triangles: "",
    positions: floats(1, 2, 3),
    normals: floats(1, 0, 0),
    influence_count: 0,
    first_morph: 0,
    targets: [],
    surfaces: [],
};

test("a rigid piece keeps its bone's shear and mirroring", () => {
    const skin = new Skin(vertex, []);
    // x becomes 2y - x, so the plane x = 1 becomes 2y - x = 1.
    skin.pose(Float32Array.from([...moved(9), -1, 2, 0, 0, 0, 1, 0, 0, 0, 0, 1, 5]), []);
    expect(rounded(skin.positions)).toEqual([3, 2, 8]);
    expect(rounded(skin.normals)).toEqual([-1, 2, 0]);
});

test("a vertex takes its morphs, and then eight influences of its own skin", () => {
    const bones = [0, 1, 2, 3, 4, 5, 6, 7];
    const skin = new Skin(
        {
            ...vertex,
            skin: 1,
            influence_count: 8,
            joints: pack(Uint16Array.from(bones)),
            weights: floats(0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.3, 0.1),
            first_morph: 1,
            targets: [{ vertices: pack(Uint32Array.of(0)), positions: floats(0, 0, 4) }],
        },
        [
            { joints: [], inverse_binds: "" },
            { joints: bones.toReversed(), inverse_binds: floats(...bones.flatMap(() => moved(0, -2))) },
        ],
    );
    const pose = Float32Array.from(bones.flatMap((bone) => moved(bone)));
    skin.pose(pose, [1, 1]);
    skin.pose(pose, [1, 0.5]);
    expect(rounded(skin.positions)).toEqual([1 + 0.1 * 28 + 0.2 * 1, 0, 5]);
    expect(skin.heaviestBone(0)).toBe(1);
});
