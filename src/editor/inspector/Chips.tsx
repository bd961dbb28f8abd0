import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { keepFocus } from "./Row";

interface Props {
    chips: readonly { text: string; remove?: () => void }[];
    children?: ComponentChildren;
}

export function Chips({ chips, children }: Props): JSX.Element {
    return (
        <div class="chips">
            {chips.map(({ text, remove }, index) => (
                <span key={index} class="chip">
                    <span class="name">{text}</span>
                    {remove && (
                        <button
                            type="button"
                            aria-label={`Remove ${text}`}
                            onClick={({ currentTarget }) => (keepFocus(currentTarget), remove())}
                        >
                            <X size={11} aria-hidden />
                        </button>
                    )}
                </span>
            ))}
            {children}
        </div>
    );
}
