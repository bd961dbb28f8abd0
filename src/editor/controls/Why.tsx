import type { JSX } from "preact";

export function Why(): JSX.Element {
    return <section class="panel" aria-label="Why" />;
}
