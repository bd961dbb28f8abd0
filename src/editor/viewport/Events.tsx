import { useSignal } from "@preact/signals";
import { Zap } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { listen } from "../link/connection";
import type { Frame } from "../link/protocol";

const SHOWN_MILLISECONDS = 900;
const MOST_SHOWN = 5;

/** The events that have just fired. */
export function Events(): JSX.Element {
    const recent = useSignal<Frame["events"]>([]);
    useEffect(
        () =>
            listen("frame", ({ events }) => {
                if (events.length === 0) return;
                recent.value = [...recent.peek(), ...events].slice(-MOST_SHOWN);
                const forget = (): void =>
                    void (recent.value = recent.peek().filter((e) => !events.includes(e)));
                setTimeout(forget, SHOWN_MILLISECONDS);
            }),
        [recent],
    );
    return (
        <ul class="fired" aria-label="Fired events">
            {recent.value.map((event) => (
                <li key={event}>
                    <Zap size={12} aria-hidden />
                    <span class="name">{event.name}</span>
                    <small class="name">{event.clip}</small>
                </li>
            ))}
        </ul>
    );
}
