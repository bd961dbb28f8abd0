/** The grid under the character, which fades out around it and slides by as it walks. */
import { BufferGeometry, Float32BufferAttribute, LineSegments, ShaderMaterial, type Vector3 } from "three";

const CELLS_EACH_WAY = 24;
const CELLS_PER_BOLD_LINE = 4;

const vertexShader = /* glsl */ `
attribute float strength;
uniform vec3 slide;
varying vec3 place;
void main() {
    place = vec3((position - slide).xz / ${CELLS_EACH_WAY - CELLS_PER_BOLD_LINE}.0, strength);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position - slide, 1.0);
}`;

const fragmentShader = /* glsl */ `
varying vec3 place;
void main() {
    gl_FragColor = vec4(0.72, 0.77, 0.88, place.z * (1.0 - smoothstep(0.1, 1.0, length(place.xy))));
}`;

function makeLines(): BufferGeometry {
    const positions: number[] = [];
    const strengths: number[] = [];
    for (let i = -CELLS_EACH_WAY; i <= CELLS_EACH_WAY; i++) {
        positions.push(
            i,
            0,
            -CELLS_EACH_WAY,
            i,
            0,
            CELLS_EACH_WAY,
            -CELLS_EACH_WAY,
            0,
            i,
            CELLS_EACH_WAY,
            0,
            i,
        );
        strengths.push(...Array<number>(4).fill(i % CELLS_PER_BOLD_LINE === 0 ? 0.26 : 0.09));
    }
    return new BufferGeometry()
        .setAttribute("position", new Float32BufferAttribute(positions, 3))
        .setAttribute("strength", new Float32BufferAttribute(strengths, 1));
}

/** The greatest of 1, 2, 5, 10 and so on that is within a length. */
export function roundLength(length: number): number {
    const power = 10 ** Math.floor(Math.log10(length));
    return power * ([5, 2].find((step) => step * power <= length) ?? 1);
}

export class Ground extends LineSegments<BufferGeometry, ShaderMaterial> {
    private readonly slide = { value: [0, 0, 0] };

    constructor() {
        super(
            makeLines(),
            new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, depthWrite: false }),
        );
        this.material.uniforms = { slide: this.slide };
        this.frustumCulled = false;
    }

    /** `size` is the character's, and `travel` how far it is from the world's origin. */
    lay(size: number, travel: Vector3): void {
        const cell = roundLength(size * 0.8) / CELLS_PER_BOLD_LINE;
        this.scale.setScalar(cell);
        this.slide.value = [
            (travel.x / cell) % CELLS_PER_BOLD_LINE,
            0,
            (travel.z / cell) % CELLS_PER_BOLD_LINE,
        ];
    }
}
