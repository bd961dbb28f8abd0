import { Axis3d, Bone, Crosshair, Gamepad2, PersonStanding, Scan, Video } from "lucide-preact";
import type { JSX } from "preact";
import { hello, outline } from "../state/host";
import { Button } from "../widgets/Button";
import { type Action, Menu } from "../widgets/Menu";
import { isDriving } from "./driver";
import type { Stage } from "./stage";
import { showView, VIEW_KEYS } from "./view-keys";
import { chosenSocket, shown, viewedSocket } from "./view-state";

const LAYERS = [
    ["mesh", PersonStanding],
    ["skeleton", Bone],
    ["sockets", Axis3d],
    ["goals", Crosshair],
] as const;

function listViews(stage: Stage): Action[] {
    const sockets = (outline.value?.sockets ?? []).map(({ name }) => ({
        label: `Through ${name}`,
        checked: name === chosenSocket.value,
        run: () => (chosenSocket.value = name === chosenSocket.value ? undefined : name),
    }));
    const [first, ...others] = sockets;
    const none = { label: "Add a socket to look through it", disabled: true, run: () => undefined };
    return [
        ...VIEW_KEYS.map(({ key, label, view }) => ({
            label,
            shortcut: key,
            run: () => showView(stage, view),
        })),
        { ...(first ?? none), separated: true },
        ...others,
    ];
}

export function ViewBar({ stage }: { stage: Stage }): JSX.Element {
    return (
        <div class="view-bar">
            <div role="group" aria-label="Shown">
                {LAYERS.map(([layer, icon]) => (
                    <Button
                        key={layer}
                        bare
                        icon={icon}
                        label={`Show ${layer}`}
                        pressed={shown.value[layer]}
                        onClick={() => (shown.value = { ...shown.value, [layer]: !shown.value[layer] })}
                    />
                ))}
            </div>
            <div role="group" aria-label="Camera">
                <Menu
                    label="View"
                    icon={Video}
                    text={viewedSocket.value >= 0 ? `Through ${chosenSocket.value}` : "View"}
                    actions={() => listViews(stage)}
                />
                <Button
                    bare
                    icon={Scan}
                    label="Frame the character"
                    shortcut="F"
                    onClick={() => showView(stage)}
                />
                {!hello.value?.is_game && (
                    <Button
                        icon={Gamepad2}
                        label="Drive"
                        pressed={isDriving.value}
                        disabled={!outline.value}
                        onClick={() => (isDriving.value = !isDriving.value)}
                    />
                )}
            </div>
        </div>
    );
}
