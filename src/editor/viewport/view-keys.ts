/** The keys of the viewport while it has the focus. */
import { addShortcuts } from "../shell/shortcuts";
import { ARROWS } from "./arrows";
import { chooseBone, walkBones } from "./bones";
import type { ViewName } from "./orbit";
import type { Stage } from "./stage";
import { chosenSocket, selectedIndex, viewedSocket } from "./view-state";

export const VIEW_KEYS = [
    { key: "0", label: "Three-quarter", view: "home" },
    { key: "1", label: "Front", view: "front" },
    { key: "3", label: "Side", view: "side" },
    { key: "7", label: "Top", view: "top" },
] as const;

const TURN_DEGREES = 15;
const SLIDE = 0.04;
const ZOOM = 1.2;

/** Without a view it only frames the character. */
export function showView(stage: Stage, view?: ViewName): void {
    chosenSocket.value = undefined;
    stage.frame(view);
}

/** Returns whether the key did anything. */
export function pressViewKey(
    stage: Stage,
    { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent,
): boolean {
    const arrow = ARROWS[key];
    const view = VIEW_KEYS.find((each) => each.key === key)?.view;
    if (altKey) return false;
    if (ctrlKey || metaKey) {
        if (arrow) stage.orbit.slideBy(SLIDE * arrow[0], SLIDE * arrow[1]);
        return arrow !== undefined;
    }
    if (arrow && shiftKey) stage.orbit.turnBy(TURN_DEGREES * arrow[0], TURN_DEGREES * arrow[1]);
    else if (arrow) walkBones(...arrow);
    else if (view || key.toLowerCase() === "f") showView(stage, view);
    else if (key === "+" || key === "=") stage.orbit.zoomBy(ZOOM);
    else if (key === "-") stage.orbit.zoomBy(1 / ZOOM);
    else if (key === "Escape" && viewedSocket.value >= 0) chosenSocket.value = undefined;
    else if (key === "Escape" && selectedIndex.value >= 0) chooseBone(undefined);
    else return false;
    return true;
}

addShortcuts(
    ...[
        { keys: ["Drag", "Shift+Arrows"], label: "Orbit" },
        { keys: ["Shift+Drag", "Ctrl+Arrows"], label: "Pan" },
        { keys: ["Wheel", "+", "-"], label: "Zoom" },
        { keys: "F", label: "Frame the character" },
        { keys: VIEW_KEYS.map(({ key }) => key), label: "Three-quarter, front, side, top" },
        { keys: ["Click", "Arrows"], label: "Choose a bone" },
        { keys: ["Arrows", "PageUp", "PageDown"], label: "Move the focused goal" },
        { keys: "Escape", label: "Leave a socket's view, or stop driving" },
    ].map((shortcut) => ({ ...shortcut, group: "Viewport" })),
);
