/** Choosing a bone, by the pointer and by the arrow keys. */
import type { Vector2 } from "three";
import type { Bone } from "../link/protocol";
import { model, ruleOutline } from "../state/host";
import { dockTab, selectedBone, selection, tintedBones } from "../state/selection";
import { clamp } from "../widgets/numbers";
import { selectedIndex } from "./view-state";

/** Each bone's place on the screen. */
export type Joints = readonly (Vector2 | undefined)[];

const JOINT_PIXELS = 6;
const SHAFT_PIXELS = 7;

function distanceToShaft(point: Vector2, from: Vector2, to: Vector2): number {
    const along = to.clone().sub(from);
    const share = clamp(point.clone().sub(from).dot(along) / (along.lengthSq() || 1), 0, 1);
    return point.distanceTo(along.multiplyScalar(share).add(from));
}

/** A joint comes before a shaft, which belongs to the bone that it starts from. */
export function boneNear(point: Vector2, joints: Joints, bones: readonly Bone[]): number | undefined {
    const nearest = (distances: number[], most: number): number =>
        distances.lastIndexOf(distances.reduce((a, b) => Math.min(a, b), most));
    const joint = nearest(
        joints.map((at) => at?.distanceTo(point) ?? Infinity),
        JOINT_PIXELS,
    );
    const shafts = bones.map(({ parent }, bone) => {
        const [from, to] = [joints[parent], joints[bone]];
        return from && to ? distanceToShaft(point, from, to) : Infinity;
    });
    return joint >= 0 ? joint : bones[nearest(shafts, SHAFT_PIXELS)]?.parent;
}

/** Whether the dock holds something that the artist is working on. */
function isDockInUse(): boolean {
    const chosen = selection.peek();
    const type = chosen.kind === "rule" ? ruleOutline(chosen.path)?.type : chosen.kind;
    const hasGraph = ["link", "clip", "blend_space", "state_machine"].includes(type ?? "");
    return dockTab.peek() === "json" || (dockTab.peek() === "graph" && hasGraph);
}

export function chooseBone(index: number | undefined): void {
    const name = model.peek()?.bones[index ?? -1]?.name;
    selectedBone.value = name;
    if (name !== undefined && !tintedBones.peek() && !isDockInUse()) dockTab.value = "why";
}

/** Up goes to the parent, down to the first child, and left and right go round the siblings. */
export function walkBones(right: number, up: number): void {
    const bones = model.peek()?.bones ?? [];
    const from = selectedIndex.peek();
    const childrenOf = (bone: number): number[] =>
        bones.flatMap(({ parent }, i) => (parent === bone ? i : []));
    const parent = bones[from]?.parent;
    if (parent === undefined) return chooseBone(0);
    const siblings = childrenOf(parent);
    const beside = siblings.at((siblings.indexOf(from) + right) % siblings.length);
    const to = up > 0 ? parent : up < 0 ? childrenOf(from)[0] : beside;
    if (to !== undefined && to >= 0) chooseBone(to);
}
