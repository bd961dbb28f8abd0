import type { JSX } from "preact";

export function Toolbar(): JSX.Element {
    return <section class="panel" aria-label="Toolbar" />;
}
