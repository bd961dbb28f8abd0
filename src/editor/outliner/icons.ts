import {
    Activity,
    ArrowRight,
    Blend,
    Camera,
    CircleDot,
    Copy,
    Crosshair,
    Diamond,
    Diff,
    FileCog,
    FileSymlink,
    Film,
    FlipHorizontal2,
    Folder,
    Footprints,
    Hand,
    ListVideo,
    type LucideIcon,
    MapPin,
    Move3d,
    Pin,
    Puzzle,
    RotateCw,
    Ruler,
    ScanLine,
    SlidersHorizontal,
    Smile,
    Spline,
    SquarePlay,
    Waypoints,
    Workflow,
} from "lucide-preact";
import { type Field, typeOf } from "../structure/fields";

/** By the name of a rule's type, or of a key. */
const ICONS = new Map<string, LucideIcon>(
    Object.entries({
        animation: Film,
        difference: Diff,
        select: ListVideo,
        group: Folder,
        animator: FileSymlink,
        blend: Blend,
        blend_space: Waypoints,
        state_machine: Workflow,
        slot: SquarePlay,
        bone_rotator: RotateCw,
        bone_transform: Move3d,
        set_state: Pin,
        copy: Copy,
        limit: Ruler,
        mirror: FlipHorizontal2,
        track_to: Crosshair,
        ik: Hand,
        feet: Footprints,
        spring: Activity,
        snapshot: Camera,
        morph: Smile,
        state: CircleDot,
        "space point": Diamond,
        transition: ArrowRight,
        link: Spline,
        controller: SlidersHorizontal,
        mask: ScanLine,
        socket: MapPin,
        clip: Film,
    }),
);

export function iconNamed(name: string): LucideIcon {
    return ICONS.get(name) ?? Puzzle;
}

export function iconOf(field: Field): LucideIcon {
    if (!field.holder) return FileCog;
    return iconNamed(field.key.kind === "rule" ? (typeOf(field)?.name ?? "") : field.key.name);
}
