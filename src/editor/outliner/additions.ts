/** Adding the file's named things. Each is selected as it is added. */
import { batch } from "@preact/signals";
import { change } from "../document/draft";
import type { Edit } from "../document/text-edits";
import type { Json } from "../document/values";
import { outline } from "../state/host";
import { dockTab, selectedBone, selection, wantsName } from "../state/selection";
import { entryOf, section } from "../structure/fields";
import { selectionOf } from "../structure/labels";
import { likelyBone } from "../structure/likely-bones";
import { freeName, type Named, takenNames } from "../structure/names";
import { straightCurve } from "../structure/starters";
import { put } from "../structure/writing";

/** Gives the edit that puts the new name to use, in the same step. */
export type Using = (name: string) => Edit | Edit[];

export function addEntry(kind: Named, wanted: string, value: Json, using?: Using): string {
    const name = freeName(wanted, takenNames(kind));
    const entry = entryOf(section(`${kind}s`), name);
    batch(() => {
        if (!change(`Add a ${kind}`, [put(entry, value), using?.(name) ?? []].flat())) return;
        selection.value = selectionOf(entry);
        wantsName.value = kind !== "link";
        if (kind === "link") dockTab.value = "graph";
    });
    return name;
}

/** Returns its name. */
export function addController(): string {
    return addEntry("controller", "controller", {});
}

export function newLink(controller: string, keepsUnits = false): Json {
    return { controller, curve: straightCurve(controller, keepsUnits) };
}

export function addMask(): void {
    addEntry("mask", "mask", selectedBone.value === undefined ? [] : [`${selectedBone.value}/`]);
}

export function addSocket(): void {
    addEntry("socket", "socket", { bone: likelyBone() });
}

export function addCut(from: string): void {
    const duration = outline.value?.clips.find(({ name }) => name === from)?.duration ?? 0;
    const end = Math.floor(duration * 1000) / 1000;
    addEntry("clip", `${from}_cut`, end > 0 ? { from, range: [0, end] } : { from });
}
