/** A contact shadow: a small, blurred map of how near the mesh comes to the ground. It spares a second pass. */
import { DataTexture, LinearFilter, Mesh, MeshBasicMaterial, PlaneGeometry, type Vector3 } from "three";
import type { Skin } from "./skinning";

const CELLS = 64;
/** In parts of the character's size. */
const WIDTH = 1.7;
const HIGHEST = 0.7;

function darken(map: Float32Array, { positions, triangles }: Skin, centre: Vector3, size: number): void {
    const perUnit = CELLS / (WIDTH * size);
    const cell = (value: number, middle: number): number =>
        Math.floor((value - middle) * perUnit + CELLS / 2);
    for (let i = 0; i < triangles.length; i += 3) {
        const a = 3 * triangles[i]!;
        const b = 3 * triangles[i + 1]!;
        const c = 3 * triangles[i + 2]!;
        const height = (positions[a + 1]! + positions[b + 1]! + positions[c + 1]!) / (3 * HIGHEST * size);
        if (!(height < 1)) continue;
        const near = 1 - Math.max(height, 0);
        const darkness = near * (0.4 + 0.6 * near * near * near * near);
        const left = Math.max(cell(Math.min(positions[a]!, positions[b]!, positions[c]!), centre.x), 0);
        const right = Math.min(
            cell(Math.max(positions[a]!, positions[b]!, positions[c]!), centre.x),
            CELLS - 1,
        );
        const back = cell(Math.min(positions[a + 2]!, positions[b + 2]!, positions[c + 2]!), centre.z);
        const front = cell(Math.max(positions[a + 2]!, positions[b + 2]!, positions[c + 2]!), centre.z);
        for (let row = Math.max(back, 0); row <= Math.min(front, CELLS - 1); row++) {
            for (let at = row * CELLS + left; at <= row * CELLS + right; at++) {
                if (map[at]! < darkness) map[at] = darkness;
            }
        }
    }
}

/** Blurs along rows and writes them as columns, so that two calls blur both ways. The edges stay clear. */
function blurAndTurn(from: Float32Array, to: Float32Array): void {
    to.fill(0);
    for (let row = 0; row < CELLS; row++) {
        for (let column = 2, at = row * CELLS + 2; column < CELLS - 2; column++, at++) {
            const sum = from[at - 2]! + 2 * (from[at - 1]! + from[at]! + from[at + 1]!) + from[at + 2]!;
            to[column * CELLS + row] = sum / 8;
        }
    }
}

/** It lies in model space. */
export class Shadow extends Mesh {
    private readonly maps = [new Float32Array(CELLS * CELLS), new Float32Array(CELLS * CELLS)] as const;
    private readonly pixels = new Uint8Array(4 * CELLS * CELLS);
    private readonly texture = new DataTexture(this.pixels, CELLS, CELLS);

    constructor() {
        super(new PlaneGeometry(WIDTH, WIDTH).rotateX(-Math.PI / 2));
        this.texture.magFilter = this.texture.minFilter = LinearFilter;
        this.material = new MeshBasicMaterial({ map: this.texture, transparent: true, depthWrite: false });
    }

    cast(skins: readonly Skin[], centre: Vector3, size: number): void {
        const [map, spare] = this.maps;
        map.fill(0);
        skins.forEach((skin) => darken(map, skin, centre, size));
        blurAndTurn(map, spare);
        blurAndTurn(spare, map);
        for (let at = 0; at < map.length; at++) {
            const row = CELLS - 1 - Math.floor(at / CELLS);
            this.pixels[4 * (row * CELLS + (at % CELLS)) + 3] = 235 * map[at]!;
        }
        this.texture.needsUpdate = true;
        this.position.set(centre.x, 0, centre.z);
        this.scale.setScalar(size);
    }
}
