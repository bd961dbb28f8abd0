import type { JSX } from "preact";

export function Controllers(): JSX.Element {
    return <section class="panel" aria-label="Controllers" />;
}
