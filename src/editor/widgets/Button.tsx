import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { Glyph } from "./Glyph";

interface Props {
    label: string;
    onClick: (event: MouseEvent) => void;
    icon?: LucideIcon;
    /** Shows the icon alone. The label is then its tooltip. */
    bare?: boolean;
    primary?: boolean;
    pressed?: boolean;
    disabled?: boolean;
    /** For the tooltip. */
    shortcut?: string;
    tabIndex?: number;
}

export function Button({ label, icon, bare, primary, pressed, shortcut, ...rest }: Props): JSX.Element {
    return (
        <button
            type="button"
            class={bare ? "button bare" : primary ? "button primary" : "button"}
            aria-label={label}
            aria-pressed={pressed}
            title={shortcut ? `${label} (${shortcut})` : bare ? label : undefined}
            {...rest}
        >
            {icon && <Glyph icon={icon} size={15} />}
            {!bare && label}
        </button>
    );
}
