/** What the viewport shows, and from where. */
import { computed, signal } from "@preact/signals";
import { type Camera, type Matrix4, Vector2, Vector3 } from "three";
import { model, outline } from "../state/host";
import { selectedBone } from "../state/selection";

export const shown = signal({ mesh: true, skeleton: false, sockets: false, goals: true });

export const chosenSocket = signal<string | undefined>(undefined);

/** The index of the socket that the view goes through, or -1. */
export const viewedSocket = computed(
    () => outline.value?.sockets.findIndex(({ name }) => name === chosenSocket.value) ?? -1,
);

/** Or -1. */
export const selectedIndex = computed(
    () => model.value?.bones.findIndex(({ name }) => name === selectedBone.value) ?? -1,
);

/** The character's longest side at rest, in its own units. */
export const modelSize = signal(1);

/** Between model space and the pixels of one drawing. */
export class Lens {
    private readonly toClip: Matrix4;
    /** From the camera's axes to model space. */
    readonly axes: Matrix4;

    constructor(
        camera: Camera,
        modelToScene: Matrix4,
        private readonly size: Vector2,
    ) {
        this.axes = modelToScene.clone().invert().multiply(camera.matrixWorld);
        this.toClip = this.axes.clone().invert().premultiply(camera.projectionMatrix);
    }

    /** Undefined behind the camera. */
    toScreen(point: Vector3): Vector2 | undefined {
        const { x, y, z } = point.clone().applyMatrix4(this.toClip);
        return Math.abs(z) <= 1 ? new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.size) : undefined;
    }

    /** Moves a point across the screen, at its own depth. */
    shift(point: Vector3, right: number, down: number): Vector3 {
        const move = new Vector3((2 * right) / this.size.x, (-2 * down) / this.size.y, 0);
        return point.clone().applyMatrix4(this.toClip).add(move).applyMatrix4(this.toClip.clone().invert());
    }
}

/** Of the last drawing. */
export const lens = signal<Lens | undefined>(undefined);
