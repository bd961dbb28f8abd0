import type { JSX } from "preact";

export function Graph(): JSX.Element {
    return <section class="panel" aria-label="Graph" />;
}
