import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { held } from "../controls/overrides";
import { connection } from "../link/connection";
import { isTyping } from "../shell/shortcuts";
import { outline } from "../state/host";
import { NumberField } from "../widgets/fields";
import { Driver, isDriving } from "./driver";
import { roundLength } from "./ground";
import { facing } from "./moment";
import type { Stage } from "./stage";
import { modelSize, viewedSocket } from "./view-state";

/** A person walks about this many of their heights in a second. */
const SIZES_PER_SECOND = 0.7;

const chosenSpeed = signal<number | undefined>(undefined);
const speed = computed(
    () => chosenSpeed.value ?? Number((modelSize.value * SIZES_PER_SECOND).toPrecision(2)),
);

const advice = computed(() => {
    const fed = outline.value?.controllers.filter(({ feed }) => feed && feed !== "time") ?? [];
    const blocked = fed.find(({ name }) => held.value.has(name));
    if (blocked) return `"${blocked.name}" is overridden. Release it to let it follow the keys.`;
    if (fed.length > 0) return undefined;
    return 'No controller follows the keys yet. Select one, and give it a feed such as "speed" or "look_x".';
});

/** Keys count while the focus is in `area`. Returns the function that ends that. */
function listenToKeys(area: HTMLElement, driver: Driver): () => void {
    const ending = new AbortController();
    const options = { signal: ending.signal, capture: true };
    const onKeyDown = (event: KeyboardEvent): void => {
        if (isTyping(event.target) || !area.contains(event.target as Node)) return;
        // A system may keep the release of a key to itself while one of these is down.
        if (event.ctrlKey || event.metaKey || event.altKey) return driver.letGo();
        if (event.key === "Escape") isDriving.value = false;
        else if (!driver.press(event.code, true)) return;
        event.preventDefault();
        event.stopPropagation();
    };
    addEventListener("keydown", onKeyDown, options);
    addEventListener("keyup", ({ code }) => driver.press(code, false), options);
    addEventListener("blur", () => driver.letGo(), options);
    return () => ending.abort();
}

export function Driving({ stage, area }: { stage: Stage; area: HTMLElement }): JSX.Element {
    const driver = useMemo(() => {
        // Through a socket the camera turns with the body, so ahead stays as it was when driving began.
        const ahead = facing();
        const heading = (): number => (viewedSocket.peek() >= 0 ? ahead : stage.orbit.heading);
        return new Driver(heading, () => speed.peek());
    }, [stage]);
    useLayoutEffect(() => {
        const endings = [
            listenToKeys(area, driver),
            connection.subscribe((state) => state === "open" || (isDriving.value = false)),
            () => driver.end(),
        ];
        area.focus();
        return () => endings.forEach((end) => end());
    }, [driver, area]);

    const cap = (text: string, code: string, isOn = driver.down.value.has(code)): JSX.Element => (
        <kbd key={code} data-down={isOn || undefined}>
            {text}
        </kbd>
    );
    const arrows = Object.entries({ Left: "←", Up: "↑", Down: "↓", Right: "→" });
    return (
        <div class="driving" role="group" aria-label="Driving">
            {advice.value && <p role="status">{advice.value}</p>}
            <div>
                <span>{[..."WASD"].map((letter) => cap(letter, `Key${letter}`))} move</span>
                <span>{cap("Shift", "Shift")} run</span>
                <span>{cap("C", "KeyC", driver.isCrouched.value)} crouch</span>
                <span>{arrows.map(([name, sign]) => cap(sign, `Arrow${name}`))} look</span>
                <span>{cap("Esc", "Escape")} end</span>
                <label
                    title="In the model's units a second"
                    onKeyDown={({ key }) =>
                        (key === "Enter" || key === "Escape") && setTimeout(() => area.focus())
                    }
                >
                    Speed
                    <NumberField
                        label="Walking speed"
                        value={speed.value}
                        step={roundLength(modelSize.value / 10)}
                        onCommit={(typed) => (chosenSpeed.value = Math.max(typed, 0))}
                        onClear={() => (chosenSpeed.value = undefined)}
                    />
                </label>
            </div>
        </div>
    );
}
