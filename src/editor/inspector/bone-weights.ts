/** What a selection of bones comes to. */
import { asNumber, asText, entries, isList, items, type Spot } from "../document/values";
import type { Bone } from "../link/protocol";

export interface Entry extends Spot {
    /** As it is written, with any slash. */
    name: string;
    weight: number;
}

export interface BoneWeight {
    weight: number;
    /** What it has from the branches above it. */
    inherited: number;
    /** The entries for it alone, and for its branch. */
    own?: Entry;
    branch?: Entry;
}

export function entriesOf(selection: Spot): Entry[] {
    if (isList(selection.value))
        return items(selection).map((item) => ({ ...item, name: asText(item.value) ?? "", weight: 1 }));
    return entries(selection).map((entry) => ({ ...entry, weight: asNumber(entry.value) ?? 0 }));
}

/** The entry nearest to a bone wins, and a real name wins over the notations. */
export function weighBones(bones: readonly Bone[], listed: readonly Entry[]): BoneWeight[] {
    const indices = new Map([
        ...bones.map((_, index) => [`#${index}`, index] as const),
        ...bones.map(({ name }, index) => [name, index] as const),
    ]);
    const weights = bones.map((): BoneWeight => ({ weight: 0, inherited: 0 }));
    for (const entry of listed) {
        const isBranch = !indices.has(entry.name) && entry.name.endsWith("/");
        const bone = weights[indices.get(isBranch ? entry.name.slice(0, -1) : entry.name) ?? -1];
        if (bone) bone[isBranch ? "branch" : "own"] = entry;
    }
    weights.forEach((bone, index) => {
        const parent = weights[bones[index]?.parent ?? -1];
        bone.inherited = parent?.branch?.weight ?? parent?.inherited ?? 0;
        bone.weight = (bone.own ?? bone.branch)?.weight ?? bone.inherited;
    });
    return weights;
}
