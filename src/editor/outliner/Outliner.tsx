import { effect, signal } from "@preact/signals";
import { FileCog, Focus } from "lucide-preact";
import type { JSX } from "preact";
import { addShortcuts } from "../shell/shortcuts";
import { selection } from "../state/selection";
import { labelOf } from "../structure/labels";
import { Button } from "../widgets/Button";
import { Tabs } from "../widgets/Tabs";
import { Clips } from "./Clips";
import { Links } from "./Links";
import { Rig } from "./Rig";
import { Rules } from "./Rules";
import { endSolo, makesPose, soloRule } from "./solo";
import "./outliner.css";

const tab = signal<"rules" | "links" | "clips" | "rig">("rules");

// A link's curve is mostly shaped for a rule, whose weight should stay in sight.
effect(() => {
    const { kind } = selection.value;
    if (kind === "rule") tab.value = "rules";
    else if (kind === "clip") tab.value = "clips";
    else if (kind === "mask" || kind === "socket") tab.value = "rig";
});

addShortcuts(
    ...[
        { keys: ["Insert", "Shift+A"], label: "Add a rule or a link" },
        { keys: "F2", label: "Rename" },
        { keys: "Ctrl+D", label: "Duplicate a rule" },
        { keys: "Delete", label: "Delete" },
        { keys: "M", label: "Mute a rule" },
        { keys: "S", label: "Solo a rule" },
        { keys: ["Alt+ArrowUp", "Alt+ArrowDown"], label: "Move a rule up or down" },
        { keys: ["Alt+ArrowRight", "Alt+ArrowLeft"], label: "Move it into the one above, or out" },
        { keys: "Shift+F10", label: "A row's menu" },
    ].map((shortcut) => ({ ...shortcut, group: "Outliner" })),
);

function SoloNotice(): JSX.Element | null {
    const rule = soloRule.value;
    if (!rule) return null;
    return (
        <div class="solo-notice" role="status">
            <Focus size={14} aria-hidden />
            <div>
                <div class="name">Solo: {labelOf(rule)}</div>
                <small>{makesPose(rule) ? "Alone" : "Over the clips before it"}, at full weight</small>
            </div>
            <Button label="End solo" onClick={endSolo} />
        </div>
    );
}

export function Outliner(): JSX.Element {
    const showFile = (): void => void (selection.value = { kind: "file" });
    return (
        <Tabs
            label="Outliner"
            current={tab.value}
            onChoose={(id) => (tab.value = id)}
            tabs={[
                { id: "rules", label: "Rules", content: <Rules /> },
                { id: "links", label: "Links", content: <Links /> },
                { id: "clips", label: "Clips", content: <Clips /> },
                { id: "rig", label: "Rig", content: <Rig /> },
            ]}
            tools={
                <Button
                    bare
                    label="File settings"
                    icon={FileCog}
                    pressed={selection.value.kind === "file"}
                    onClick={showFile}
                />
            }
            footer={<SoloNotice />}
        />
    );
}
