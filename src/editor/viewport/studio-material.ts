/** A surface under studio lights that go round with the camera. It is short, so that software draws it too. */
import { Color, DoubleSide, ShaderMaterial, type Texture } from "three";

const vertexShader = /* glsl */ `
attribute float tint;
varying vec3 point, facing, paint;
varying vec2 texel;
varying float tinted;
uniform vec3 base;
void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    point = seen.xyz;
    facing = normal == vec3(0.0) ? normal : normalize(normalMatrix * normal);
    paint = base;
    #ifdef USE_COLOR
    paint *= color;
    #endif
    texel = uv;
    tinted = tint;
    gl_Position = projectionMatrix * seen;
}`;

const fragmentShader = /* glsl */ `
varying vec3 point, facing, paint;
varying vec2 texel;
varying float tinted;
uniform sampler2D image;
uniform float greyed;
const vec3 KEY = vec3(-0.45, 0.65, 0.61), FILL = vec3(0.8, -0.1, 0.59), GLINT = vec3(-0.25, 0.36, 0.9);
const vec3 AMBER = vec3(1.0, 0.42, 0.04), GREY = vec3(0.16, 0.19, 0.25);
void main() {
    vec3 plane = normalize(cross(normalize(dFdx(point)), normalize(dFdy(point))));
    bool isBack = dot(facing, plane) < 0.0;
    #ifdef FRONTS_ONLY
    if (isBack) discard;
    #endif
    vec3 n = dot(facing, facing) < 1e-6 ? plane : normalize(isBack ? -facing : facing);
    vec3 colour = paint;
    #ifdef TEXTURED
    colour *= texture2D(image, texel).rgb;
    #endif
    colour = mix(colour, GREY, greyed);
    // Amber would not show on a fox.
    vec3 mark = mix(vec3(1.0), AMBER, smoothstep(0.45, 0.6, distance(colour, AMBER)));
    colour = mix(colour, mark, tinted);
    vec3 light = vec3(0.15, 0.16, 0.19) * (1.0 + 0.5 * n.y) + vec3(0.86, 0.82, 0.76) * max(dot(n, KEY), 0.0) +
                 vec3(0.17, 0.2, 0.26) * max(dot(n, FILL), 0.0);
    float edge = 1.0 - abs(n.z), rim = edge * edge * edge * max(0.35 + n.x, 0.0);
    float gloss = 0.05 * pow(max(dot(n, GLINT), 0.0), 28.0);
    gl_FragColor = vec4(colour * light + gloss + vec3(0.14, 0.18, 0.25) * rim, 1.0);
    #include <colorspace_fragment>
}`;

export class StudioMaterial extends ShaderMaterial {
    constructor([red = 1, green = 1, blue = 1]: readonly number[], vertexColors: boolean) {
        super({ vertexShader, fragmentShader, vertexColors, side: DoubleSide });
        this.uniforms = {
            base: { value: new Color(red, green, blue) },
            greyed: { value: 0 },
            image: { value: null },
        };
    }

    showImage(texture: Texture): void {
        this.uniforms.image!.value = texture;
        this.define("TEXTURED", true);
    }

    /** Takes the colour out, so that a tint reads alike on any character. */
    grey(isGrey: boolean): void {
        this.uniforms.greyed!.value = isGrey ? 0.93 : 0;
    }

    /** For a camera that may be inside the mesh. */
    hideBacks(areHidden: boolean): void {
        this.define("FRONTS_ONLY", areHidden);
    }

    private define(name: string, isOn: boolean): void {
        if ((this.defines[name] ?? false) === isOn) return;
        this.defines[name] = isOn;
        this.needsUpdate = true;
    }
}
