import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

interface Props {
    icon: LucideIcon;
    size: number;
    class?: string;
}

/** An icon that is built once. Rows are drawn anew with each edit, and their icons would be most of that work. */
export function Glyph({ icon: Icon, size, class: name }: Props): JSX.Element {
    return useMemo(() => <Icon size={size} class={name} aria-hidden />, [Icon, size, name]);
}
