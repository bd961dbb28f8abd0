import type { JSX } from "preact";

export function Outliner(): JSX.Element {
    return <section class="panel" aria-label="Outliner" />;
}
