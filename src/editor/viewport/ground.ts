/** The grid under the character, which fades out around it and slides by as it walks. */
import { BufferGeometry, Float32BufferAttribute, LineSegments, ShaderMaterial, type Vector3 } from "three";

const CELLS_EACH_WAY = 24;
const CELLS_PER_BOLD_LINE = 4;

const vertexShader = /* glsl */ `
attribute float strength;
uniform vec3 slide;
uniform float density;
varying vec3 place;
void main() {
    place = vec3((position - slide).xz / ${CELLS_EACH_WAY - CELLS_PER_BOLD_LINE}.0, strength * density);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position - slide, 1.0);
}`;

const fragmentShader = /* glsl */ `
varying vec3 place;
void main() {
    gl_FragColor = vec4(0.72, 0.77, 0.88, place.z * (1.0 - smoothstep(0.1, 1.0, length(place.xy))));
}`;

/** In short pieces, as software drops a line that reaches far behind the camera. */
function makeLines(): BufferGeometry {
    const positions: number[] = [];
    const strengths: number[] = [];
    for (let line = -CELLS_EACH_WAY; line <= CELLS_EACH_WAY; line++) {
        for (let from = -CELLS_EACH_WAY; from < CELLS_EACH_WAY; from += CELLS_PER_BOLD_LINE) {
            const to = from + CELLS_PER_BOLD_LINE;
            positions.push(line, 0, from, line, 0, to, from, 0, line, to, 0, line);
            strengths.push(...Array<number>(4).fill(line % CELLS_PER_BOLD_LINE === 0 ? 0.28 : 0.1));
        }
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
    private readonly density = { value: 1 };
    private readonly slide = { value: [0, 0, 0] };

    constructor() {
        super(
            makeLines(),
            new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, depthWrite: false }),
        );
        this.material.uniforms = { slide: this.slide, density: this.density };
        this.frustumCulled = false;
    }

    /** `size` is the character's, and `travel` how far it is from the world's origin. A line is one pixel
     * wide at any `density`, so it makes up for that in strength. */
    lay(size: number, travel: Vector3, density: number): void {
        this.density.value = density;
        const cell = roundLength(size * 0.8) / CELLS_PER_BOLD_LINE;
        this.scale.setScalar(cell);
        this.slide.value = [
            (travel.x / cell) % CELLS_PER_BOLD_LINE,
            0,
            (travel.z / cell) % CELLS_PER_BOLD_LINE,
        ];
    }
}
