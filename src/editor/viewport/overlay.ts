/** What is drawn flat over the character: bones, sockets, lines to goals, and names. It needs no WebGL. */
import { Vector2, Vector3 } from "three";
import type { Bone, Matrix } from "../link/protocol";
import type { Joints } from "./bones";
import type { Goal } from "./goals";
import { matrixAt, originAt } from "./matrices";
import type { Lens } from "./view-state";

const AXIS_COLOURS = ["#ff7b72", "#8bd17c", "#6cb2ff"];
const INK = "#0f1013";
const BONE = "#cfd6e4";
const LONGEST_LABEL = 40;

export class Overlay {
    private readonly pen: CanvasRenderingContext2D;
    private readonly tokens = new Map<string, string>();
    private readonly style: CSSStyleDeclaration;
    private isBlank = true;

    constructor(
        readonly canvas: HTMLCanvasElement,
        isSoftware: boolean,
    ) {
        // The hint keeps the canvas off a GPU that is only emulated.
        this.pen = canvas.getContext("2d", { willReadFrequently: isSoftware })!;
        this.style = getComputedStyle(canvas);
    }

    resize({ x, y }: Vector2): void {
        // In whole pixels, as a canvas that is stretched by a fraction of one is blurred.
        Object.assign(this.canvas.style, { width: `${x}px`, height: `${y}px` });
        this.canvas.width = x * devicePixelRatio;
        this.canvas.height = y * devicePixelRatio;
        this.pen.scale(devicePixelRatio, devicePixelRatio);
        this.pen.lineJoin = "round";
        this.pen.font = `500 11.5px ${this.style.fontFamily}`;
    }

    clear(): void {
        const { width, height } = this.canvas;
        if (!this.isBlank) this.pen.clearRect(0, 0, width / devicePixelRatio, height / devicePixelRatio);
        this.isBlank = true;
    }

    /** A bone without a weight is left out. Its colour goes from plain at 0 to amber at 1. */
    bones(bones: readonly Bone[], joints: Joints, weightOf: (bone: number) => number | undefined): void {
        const accent = this.token("accent");
        const paint = (bone: number, shape: () => void): void => {
            const weight = weightOf(bone);
            if (weight === undefined) return;
            this.begin();
            shape();
            this.pen.fillStyle = BONE;
            this.pen.fill();
            this.pen.globalAlpha = weight;
            this.pen.fillStyle = accent;
            if (weight > 0) this.pen.fill();
            this.pen.globalAlpha = 0.7;
            this.stroke(INK, 0.8);
            this.pen.globalAlpha = 1;
        };
        bones.forEach(({ parent }, bone) => {
            const [from, to] = [joints[parent], joints[bone]];
            if (from && to) paint(parent, () => this.kite(from, to));
        });
        joints.forEach((at, bone) => {
            const length = at?.distanceTo(joints[bones[bone]?.parent ?? -1] ?? at) ?? 0;
            const radius = weightOf(bone) === 1 ? 3.2 : Math.min(1.3 + length / 16, 2.8);
            if (at) paint(bone, () => this.pen.arc(at.x, at.y, radius, 0, 2 * Math.PI));
        });
    }

    /** Its +Z, which it looks along, is the long one. */
    socket(lens: Lens, name: string, matrix: Matrix, length: number): void {
        const origin = originAt(matrix);
        const from = lens.toScreen(origin);
        AXIS_COLOURS.forEach((colour, axis) => {
            const way = new Vector3().setFromMatrixColumn(matrixAt(matrix), axis);
            const to = lens.toScreen(way.setLength(axis === 2 ? 2.5 * length : length).add(origin));
            if (from && to) this.line(from, to, colour, []);
        });
        if (from) this.label(name, from, this.token("text"));
    }

    /** A line from the limb to a pole, or to a goal that it does not reach. */
    tether(lens: Lens, { at, kind, miss, weight }: Goal, from: Vector2 | undefined): void {
        const to = lens.toScreen(at);
        if (!from || !to || weight <= 0 || (kind === "goal" && miss === 0)) return;
        this.line(from, to, this.token(miss > 0 ? "error" : "muted"), [4, 4]);
    }

    label(text: string, { x, y }: Vector2, colour = this.token("accent")): void {
        const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text;
        this.begin();
        this.pen.roundRect(x + 9, y - 22, this.pen.measureText(short).width + 10, 18, 4);
        this.pen.fillStyle = `${INK}d0`;
        this.pen.fill();
        this.pen.fillStyle = colour;
        this.pen.fillText(short, x + 14, y - 9);
    }

    /** Asking the style each time would have the browser work all styles out in the middle of a frame. */
    private token(name: string): string {
        const value = this.tokens.get(name) || this.style.getPropertyValue(`--${name}`);
        this.tokens.set(name, value);
        return value;
    }

    private begin(): void {
        this.isBlank = false;
        this.pen.beginPath();
    }

    private stroke(colour: string, width: number): void {
        this.pen.strokeStyle = colour;
        this.pen.lineWidth = width;
        this.pen.stroke();
    }

    private line(from: Vector2, to: Vector2, colour: string, dashes: number[]): void {
        this.begin();
        this.pen.moveTo(from.x, from.y);
        this.pen.lineTo(to.x, to.y);
        this.pen.setLineDash(dashes);
        this.stroke(colour, 1.6);
        this.pen.setLineDash([]);
    }

    private kite(from: Vector2, to: Vector2): void {
        const along = to.clone().sub(from);
        const side = new Vector2(-along.y, along.x).setLength(Math.min(0.8 + along.length() / 14, 3.4));
        const waist = from.clone().lerp(to, 0.16);
        for (const { x, y } of [from, waist.clone().add(side), to, waist.sub(side)]) this.pen.lineTo(x, y);
        this.pen.closePath();
    }
}
