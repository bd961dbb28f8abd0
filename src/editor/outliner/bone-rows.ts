import { computed } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { model } from "../state/host";
import { selectedBone } from "../state/selection";
import type { Row } from "../widgets/tree-rows";

/** By the parent's index plus 1. */
const childrenOf = computed(() => {
    const children: number[][] = [];
    model.value?.bones.forEach(({ parent }, bone) => (children[parent + 1] ??= []).push(bone));
    return children;
});

export function hasChildren(bone: number): boolean {
    return childrenOf.value[bone + 1] !== undefined;
}

/** The skeleton's rows, or with a `search` those that match it. Choosing one is like clicking it in the viewport. */
export function useBoneRows(search: string): (Row & { bone: number })[] {
    const [closed, setClosed] = useState<readonly number[]>([]);
    const bones = model.value?.bones ?? [];
    const clicked = selectedBone.value;
    useLayoutEffect(() => {
        const above = new Set<number>();
        for (let bone = bones.find(({ name }) => name === clicked); bone; bone = bones[bone.parent])
            above.add(bone.parent);
        setClosed((others) => others.filter((bone) => !above.has(bone)));
    }, [clicked]);

    const rows = [];
    const waiting = (childrenOf.value[0] ?? []).map((bone) => ({ bone, depth: 0 })).reverse();
    for (let next = waiting.pop(); next; next = waiting.pop()) {
        const { bone, depth } = next;
        const label = bones[bone]?.name ?? "";
        const isOpen = search !== "" || !closed.includes(bone);
        const toggle = (): void =>
            setClosed(isOpen ? [...closed, bone] : closed.filter((other) => other !== bone));
        const children = isOpen ? (childrenOf.value[bone + 1] ?? []) : [];
        waiting.push(...children.map((child) => ({ bone: child, depth: depth + 1 })).reverse());
        if (!label.toLowerCase().includes(search)) continue;
        rows.push({
            id: String(bone),
            bone,
            label,
            depth: search ? 0 : depth,
            class: "bone",
            isSelected: label === clicked,
            select: () => void (selectedBone.value = label),
            fold: !search && hasChildren(bone) ? { isOpen, toggle } : undefined,
        });
    }
    return rows;
}
