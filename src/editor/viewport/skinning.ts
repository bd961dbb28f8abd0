/** Morphs and skins a mesh on the CPU, which takes any number of influences and morphs, and any matrix. */
import { unpackBytes, unpackFloats } from "../link/packed";
import type { Mesh, Model } from "../link/protocol";
import { MATRIX_SIZE, matrixAt, writeMatrix } from "./matrices";

interface Target {
    vertices: Uint32Array;
    positions: Float32Array;
    normals?: Float32Array;
}

function addDeltas(values: Float32Array, vertices: Uint32Array, deltas: Float32Array, weight: number): void {
    for (let i = 0; i < deltas.length; i++)
        values[3 * vertices[(i / 3) | 0]! + (i % 3)]! += weight * deltas[i]!;
}

/** A rigid piece is skinned too: to its one bone. */
export class Skin {
    readonly triangles: Uint32Array;
    /** In model space, as last posed. A normal has any length, and is 0 where the file has none. */
    readonly positions: Float32Array;
    readonly normals: Float32Array;

    private readonly boundPositions: Float32Array;
    private readonly boundNormals: Float32Array;
    private readonly targets: readonly Target[];
    private readonly firstMorph: number;
    private readonly bones: readonly number[];
    private readonly inverseBinds?: Float32Array;
    private readonly palette: Float32Array;
    private readonly influences: number;
    private readonly joints: Uint16Array;
    private readonly weights: Float32Array;

    constructor(mesh: Mesh, skins: Model["skins"]) {
        const skin = skins[mesh.skin];
        this.triangles = new Uint32Array(unpackBytes(mesh.triangles).buffer);
        this.boundPositions = unpackFloats(mesh.positions);
        this.boundNormals = unpackFloats(mesh.normals);
        this.positions = this.boundPositions.slice();
        this.normals = this.boundNormals.slice();
        this.firstMorph = mesh.first_morph;
        this.targets = mesh.targets.map(({ vertices, positions, normals }) => ({
            vertices: new Uint32Array(unpackBytes(vertices).buffer),
            positions: unpackFloats(positions),
            normals: normals ? unpackFloats(normals) : undefined,
        }));
        if (skin && mesh.joints && mesh.weights) {
            this.bones = skin.joints;
            this.inverseBinds = unpackFloats(skin.inverse_binds);
            this.influences = mesh.influence_count;
            this.joints = new Uint16Array(unpackBytes(mesh.joints).buffer);
            this.weights = unpackFloats(mesh.weights);
        } else {
            this.bones = [mesh.bone];
            this.influences = 1;
            this.joints = new Uint16Array(this.positions.length / 3);
            this.weights = new Float32Array(this.joints.length).fill(1);
        }
        this.palette = new Float32Array(this.bones.length * MATRIX_SIZE);
    }

    pose(pose: Float32Array, morphs: readonly number[]): void {
        this.bones.forEach((bone, joint) => {
            const matrix = matrixAt(pose, bone);
            if (this.inverseBinds) matrix.multiply(matrixAt(this.inverseBinds, joint));
            writeMatrix(matrix, this.palette, joint);
        });
        this.positions.set(this.boundPositions);
        this.normals.set(this.boundNormals);
        this.targets.forEach(({ vertices, positions, normals }, index) => {
            const weight = morphs[this.firstMorph + index];
            if (weight) addDeltas(this.positions, vertices, positions, weight);
            if (weight && normals) addDeltas(this.normals, vertices, normals, weight);
        });
        this.moveVertices();
    }

    /** Gives each vertex the mean of its bones' values. */
    spread(byBone: readonly number[], byVertex: Float32Array): void {
        byVertex.fill(0);
        this.weights.forEach((weight, i) => {
            byVertex[(i / this.influences) | 0]! += weight * (byBone[this.bones[this.joints[i]!]!] ?? 0);
        });
    }

    heaviestBone(vertex: number): number | undefined {
        const first = vertex * this.influences;
        const weights = this.weights.subarray(first, first + this.influences);
        return this.bones[this.joints[first + weights.indexOf(Math.max(...weights))] ?? -1];
    }

    // prettier-ignore
    private moveVertices(): void {
        const { positions, normals, palette, joints, weights, influences } = this;
        for (let at = 0, influence = 0; at < positions.length; at += 3) {
            let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0, k = 0, l = 0;
            for (const end = influence + influences; influence < end; influence++) {
                const w = weights[influence]!, m = joints[influence]! * MATRIX_SIZE;
                if (w === 0) continue;
                a += w * palette[m]!;     b += w * palette[m + 1]!; c += w * palette[m + 2]!;  d += w * palette[m + 3]!;
                e += w * palette[m + 4]!; f += w * palette[m + 5]!; g += w * palette[m + 6]!;  h += w * palette[m + 7]!;
                i += w * palette[m + 8]!; j += w * palette[m + 9]!; k += w * palette[m + 10]!; l += w * palette[m + 11]!;
            }
            const x = positions[at]!, y = positions[at + 1]!, z = positions[at + 2]!;
            positions[at]     = a * x + b * y + c * z + d;
            positions[at + 1] = e * x + f * y + g * z + h;
            positions[at + 2] = i * x + j * y + k * z + l;

            // The inverse transpose keeps a normal square to a sheared surface, and outside a mirrored one.
            const p = f * k - g * j, q = g * i - e * k, r = e * j - f * i;
            const scale = 1 / (a * p + b * q + c * r || 1);
            const u = normals[at]! * scale, v = normals[at + 1]! * scale, w = normals[at + 2]! * scale;
            normals[at]     = p * u + q * v + r * w;
            normals[at + 1] = (c * j - b * k) * u + (a * k - c * i) * v + (b * i - a * j) * w;
            normals[at + 2] = (b * g - c * f) * u + (c * e - a * g) * v + (a * f - b * e) * w;
        }
    }
}
