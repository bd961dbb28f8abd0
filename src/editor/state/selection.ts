/** What the artist is looking at. */
import { signal } from "@preact/signals";
import type { Path } from "../link/protocol";

export type Selection =
    | { kind: "file" }
    /** `part` is one of its states, transitions or points. */
    | { kind: "rule"; path: Path; part?: Path }
    /** A named link, or one written in place. */
    | { kind: "link" | "controller" | "mask" | "socket"; path: Path }
    /** Which may have no entry in the file. */
    | { kind: "clip"; name: string };

export type DockTab = "graph" | "why" | "json" | "problems";

export const selection = signal<Selection>({ kind: "file" });

/** What is selected was just added under a stand-in name, so the inspector asks for its own. */
export const wantsName = signal(false);

/** The clicked bone stays, whatever else is selected. */
export const selectedBone = signal<string | undefined>(undefined);

/** Weights by bone, for the viewport to tint while a selection of bones is being edited. */
export const tintedBones = signal<readonly number[] | undefined>(undefined);

export const dockTab = signal<DockTab>("graph");
