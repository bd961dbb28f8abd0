/** What there is to draw of a frame. It is the same object for as long as nothing in it changes. */
import { computed } from "@preact/signals";
import { Matrix4, Vector3 } from "three";
import { unpackFloats } from "../link/packed";
import type { Matrix } from "../link/protocol";
import { frame, model } from "../state/host";
import { matrixAt, originAt } from "./matrices";

/** The scene is the world, moved and scaled so that the character stands at its origin in its own units. So
 * the camera follows it, and far from the world's origin nothing trembles. */
export interface Moment {
    pose: Float32Array;
    morphs: readonly number[];
    sockets: readonly Matrix[];
    modelToScene: Matrix4;
    /** The character's place in the world, in its own units. */
    travel: Vector3;
}

const drawnPart = computed(() => {
    const { pose, place, morphs, sockets, rules = [] } = frame.value ?? {};
    const goals = rules.map(({ goal, effective }) => goal && [goal, effective]);
    return `${pose}${JSON.stringify([place, morphs, sockets, goals])}`;
});

/** The rest pose stands in until there is a frame of this model. */
export const moment = computed((): Moment | undefined => {
    const rest = model.value?.rest;
    const now = drawnPart.value && frame.peek();
    if (rest === undefined) return undefined;
    if (!now || now.pose.length !== rest.length) {
        const pose = unpackFloats(rest);
        return { pose, morphs: [], sockets: [], modelToScene: new Matrix4(), travel: new Vector3() };
    }
    const turn = matrixAt(now.place).setPosition(0, 0, 0);
    const shrink = 1 / (turn.getMaxScaleOnAxis() || 1);
    return {
        pose: unpackFloats(now.pose),
        morphs: now.morphs,
        sockets: now.sockets,
        modelToScene: turn.scale(new Vector3().setScalar(shrink)),
        travel: originAt(now.place).multiplyScalar(shrink),
    };
});

/** The character's heading in degrees. */
export function facing(): number {
    const ahead = new Vector3(0, 0, 1).transformDirection(moment.peek()?.modelToScene ?? new Matrix4());
    return (Math.atan2(ahead.x, ahead.z) * 180) / Math.PI;
}
