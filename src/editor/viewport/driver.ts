/** Turns the keys that are down into a wish for the host's locomotion. */
import { signal } from "@preact/signals";
import { MathUtils } from "three";
import { send } from "../link/connection";
import type { Wish } from "../link/protocol";
import { clamp } from "../widgets/numbers";
import { ARROWS } from "./arrows";
import { facing } from "./moment";

export const isDriving = signal(false);

/** By the key's place, so that they lie together on any keyboard. */
const MOVES: typeof ARROWS = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, 1], KeyS: [0, -1] };
const RUN_FACTOR = 3;
const LOOK_DEGREES_PER_SECOND = 110;
const HIGHEST_LOOK = 80;
const WIDEST_LOOK = 100;

/** As much of a turn as keeps the look from going round a body that does not follow it. */
function limitTurn(turn: number, look: number): number {
    const aside = MathUtils.euclideanModulo(look - facing() + 180, 360) - 180;
    return clamp(turn, Math.min(-WIDEST_LOOK - aside, 0), Math.max(WIDEST_LOOK - aside, 0));
}

export class Driver {
    /** The codes of the keys that are down. */
    readonly down = signal<ReadonlySet<string>>(new Set());
    readonly isCrouched = signal(false);
    private wish: Wish;
    private sent = "";
    private steeredAt = performance.now();
    private animationFrame = 0;

    /** `cameraHeading` is the way that W goes. */
    constructor(
        private readonly cameraHeading: () => number,
        private readonly walkingSpeed: () => number,
    ) {
        this.wish = { speed: 0, direction: facing(), look_x: facing(), look_y: 0, stance: 0 };
        this.steer();
    }

    /** Returns whether the key is one of the driver's. */
    press(code: string, isDown: boolean): boolean {
        const key = code.replace(/^Shift.*/, "Shift");
        if (!(key in MOVES || key in ARROWS || key === "Shift" || key === "KeyC")) return false;
        const down = new Set(this.down.peek());
        if (isDown === down.has(key)) return true;
        if (isDown) down.add(key);
        else down.delete(key);
        if (isDown && key === "KeyC") this.isCrouched.value = !this.isCrouched.peek();
        this.down.value = down;
        this.steeredAt = performance.now();
        this.steer();
        return true;
    }

    letGo(): void {
        this.down.value = new Set();
        this.steer();
    }

    end(): void {
        cancelAnimationFrame(this.animationFrame);
        send({ type: "drive", wish: null });
    }

    private sum(keys: typeof ARROWS, axis: 0 | 1): number {
        return [...this.down.peek()].reduce((sum, key) => sum + (keys[key]?.[axis] ?? 0), 0);
    }

    /** It goes on while a key is down, as the look moves and the camera may turn. */
    private steer(): void {
        const now = performance.now();
        const turn = (LOOK_DEGREES_PER_SECOND * Math.min(now - this.steeredAt, 250)) / 1000;
        const [right, ahead] = [this.sum(MOVES, 0), this.sum(MOVES, 1)];
        const isMoving = right !== 0 || ahead !== 0;
        const last = this.wish;
        const direction = isMoving
            ? this.cameraHeading() - (Math.atan2(right, ahead) * 180) / Math.PI
            : last.direction;
        const aside = isMoving && last.speed === 0 ? 0 : last.look_x - last.direction;
        this.wish = {
            speed: isMoving ? this.walkingSpeed() * (this.down.peek().has("Shift") ? RUN_FACTOR : 1) : 0,
            direction,
            look_x: direction + aside + limitTurn(-turn * this.sum(ARROWS, 0), direction + aside),
            look_y: clamp(last.look_y + turn * this.sum(ARROWS, 1), -HIGHEST_LOOK, HIGHEST_LOOK),
            stance: Number(this.isCrouched.peek()),
        };
        if (JSON.stringify(this.wish) !== this.sent) send({ type: "drive", wish: this.wish });
        this.sent = JSON.stringify(this.wish);
        this.steeredAt = now;
        cancelAnimationFrame(this.animationFrame);
        if (this.down.peek().size > 0) this.animationFrame = requestAnimationFrame(() => this.steer());
    }
}
