/** The graphs' keys and gestures, for the sheet. */
import { addShortcuts } from "../shell/shortcuts";

const group = "Graph";

addShortcuts(
    { group, keys: ["A", "Double click"], label: "Add a point, a state or an event" },
    { group, keys: "Arrows", label: "Move it; far with Shift, finely with Alt" },
    { group, keys: "Delete", label: "Delete it" },
    { group, keys: "Ctrl+Drag", label: "Move it without snapping" },
    { group, keys: "Shift+Drag", label: "Move it along one axis" },
    { group, keys: "Enter", label: "Step into a state or a point, or rename an event" },
    { group, keys: "T", label: "Add a transition from the state" },
    { group, keys: "G", label: "Go to the state" },
    { group, keys: ["Wheel", "+", "-"], label: "Zoom" },
    { group, keys: "F", label: "Zoom to the points, or show all" },
);
