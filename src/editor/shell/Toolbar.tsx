import { CircleAlert, Gamepad2, Keyboard, Radar, Redo2, Save, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { isDirty } from "../document/disk";
import { redo, undo } from "../document/draft";
import { redoLabel, undoLabel } from "../document/history";
import { errors, isSweeping } from "../document/problems";
import { file, fileName } from "../document/sharing";
import { connection } from "../link/connection";
import { dockTab } from "../state/selection";
import { hello, outline } from "../state/host";
import { Button } from "../widgets/Button";
import { counted, isShowingKeys, saveDraft, sweepDraft } from "./commands";
import "./toolbar.css";

const CONNECTIONS = { connecting: "Connecting", open: "Connected", lost: "Offline", replaced: "Offline" };

/** It lies within the toolbar, so that nothing moves under the pointer as errors come and go. */
function ErrorStrip(): JSX.Element {
    const [first] = errors.value;
    return (
        <div class="toolbar-middle" role="status">
            {first && (
                <button type="button" class="error-strip" onClick={() => (dockTab.value = "problems")}>
                    <CircleAlert size={14} aria-hidden />
                    <strong>
                        {counted(errors.value.length, "error")}.{" "}
                        {outline.value ? "The last good version is showing." : "Nothing can play yet."}
                    </strong>
                    <span class="name">{first.message}</span>
                </button>
            )}
        </div>
    );
}

function History(): JSX.Element {
    return (
        <>
            <Button
                bare
                icon={Undo2}
                label={undoLabel.value ? `Undo: ${undoLabel.value}` : "Undo"}
                shortcut="Ctrl+Z"
                disabled={!undoLabel.value}
                onClick={undo}
            />
            <Button
                bare
                icon={Redo2}
                label={redoLabel.value ? `Redo: ${redoLabel.value}` : "Redo"}
                shortcut="Ctrl+Shift+Z"
                disabled={!redoLabel.value}
                onClick={redo}
            />
        </>
    );
}

export function Toolbar(): JSX.Element {
    const isOpen = connection.value === "open";
    return (
        <header class="toolbar" aria-label="Toolbar">
            <span class="brand">sinew</span>
            <h1 class="name" title={file.value}>
                {fileName.value}
            </h1>
            <span
                class="dirty-mark"
                role="img"
                aria-label={isDirty.value ? "Unsaved edits" : "Saved"}
                title={isDirty.value ? "Unsaved edits" : undefined}
                data-dirty={isDirty.value}
            />
            {hello.value?.is_game && (
                <span class="game-mark" title="Edits show in the game at once">
                    <Gamepad2 size={14} aria-hidden /> Running game
                </span>
            )}
            <ErrorStrip />
            <span class="connection" role="status" data-state={connection.value}>
                {CONNECTIONS[connection.value]}
            </span>
            <History />
            <Button icon={Radar} label="Sweep" disabled={!isOpen || isSweeping.value} onClick={sweepDraft} />
            <Button
                icon={Save}
                label="Save"
                shortcut="Ctrl+S"
                primary={isDirty.value}
                onClick={() => void saveDraft()}
            />
            <Button
                bare
                icon={Keyboard}
                label="Keys"
                shortcut="?"
                onClick={() => (isShowingKeys.value = true)}
            />
        </header>
    );
}
