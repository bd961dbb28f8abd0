/** Guesses at the bones that a new rule is for. */
import { computed } from "@preact/signals";
import { unpackFloats } from "../link/packed";
import { model } from "../state/host";
import { selectedBone } from "../state/selection";
import { boneNames } from "./names";

/** A bone, and then those above it. */
function lineage(bone: number): number[] {
    const parent = model.value?.bones[bone]?.parent;
    return parent === undefined ? [] : [bone, ...lineage(parent)];
}

function nameOf(bone: number | undefined): string {
    return boneNames.value[bone ?? 0] ?? "";
}

/** Those of skins, which leaves out the nodes of meshes. Parents come first. */
function joints(): number[] {
    const skinned = new Set(model.value?.skins.flatMap((skin) => skin.joints));
    return [...boneNames.value.keys()].filter((bone) => skinned.size === 0 || skinned.has(bone));
}

function likelyIndex(like: RegExp): number {
    const clicked = boneNames.value.indexOf(selectedBone.value ?? "");
    if (clicked >= 0) return clicked;
    const deepest = (): number | undefined =>
        joints().sort((a, b) => lineage(b).length - lineage(a).length)[0];
    return joints().find((bone) => like.test(nameOf(bone))) ?? deepest() ?? 0;
}

/** The clicked bone, else the first with such a name, else the deepest. */
export function likelyBone(like = /head/i): string {
    return nameOf(likelyIndex(like));
}

export function parentOf(name: string): string {
    return nameOf(lineage(boneNames.value.indexOf(name)).slice(0, 2).at(-1));
}

const restPose = computed(() => unpackFloats(model.value?.rest ?? ""));

export function restPosition(name: string): number[] {
    const first = boneNames.value.indexOf(name) * 12;
    return [3, 7, 11].map((at) => Number((restPose.value[first + at] ?? 0).toFixed(3)));
}

function heightOf(bone: number): number {
    return restPosition(nameOf(bone))[1] ?? 0;
}

export function chainTo(tip: string): { root: string; tip: string } {
    return { root: parentOf(parentOf(tip)), tip };
}

/** A quadruped's front feet are often called hands. They are at most a quarter as high as the highest bone. */
function isFoot(bone: number, top: number): boolean {
    const name = nameOf(bone);
    return /foot|ankle|paw/i.test(name) || (/hand/i.test(name) && heightOf(bone) < top / 4);
}

/** The topmost bones that are named as feet, or else the lowest bone. Each has room for a leg and hips above it. */
export function likelyFeet(): string[] {
    const deep = joints().filter((bone) => lineage(bone).length > 3);
    const heights = deep.map(heightOf);
    const top = Math.max(...heights);
    const named = deep.filter((bone) => isFoot(bone, top));
    const topmost = named.filter((bone) => !named.some((other) => lineage(bone).indexOf(other) > 0));
    if (topmost.length > 0) return topmost.map(nameOf);
    return [nameOf(deep[heights.indexOf(Math.min(...heights))])];
}

/** The lowest bone that is above all of these. */
export function boneAbove(names: readonly string[]): string {
    const lines = names.map((name) => lineage(boneNames.value.indexOf(name)).slice(1));
    return nameOf(lines[0]?.find((bone) => lines.every((line) => line.includes(bone))));
}
