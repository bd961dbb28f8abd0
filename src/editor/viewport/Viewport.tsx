import type { JSX } from "preact";

export function Viewport(): JSX.Element {
    return <section class="panel" aria-label="Viewport" />;
}
