/** Inputs that tell of a value once it is whole: on Enter, or on leaving. Escape takes the typing back. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

interface TextProps {
    label: string;
    value: string;
    placeholder?: string;
    /** Says what is wrong with a text, which is then not committed. */
    check?: (text: string) => string | undefined;
    onCommit: (text: string) => void;
    onKeyDown?: (event: KeyboardEvent) => void;
    class?: string;
}

export function TextField({ label, value, check, onCommit, onKeyDown, ...rest }: TextProps): JSX.Element {
    // A signal, as the focus may leave before the field is drawn again, and must not commit a second time.
    const typed = useSignal<string | undefined>(undefined);
    const findFault = (): string | undefined =>
        typed.value === undefined || typed.value === value ? undefined : check?.(typed.value);
    const commit = (): void => {
        const text = findFault() ? undefined : typed.value;
        typed.value = undefined;
        if (text !== undefined && text !== value) onCommit(text);
    };
    const fault = findFault();
    return (
        <input
            {...rest}
            type="text"
            class={`field ${rest.class ?? ""}`}
            spellcheck={false}
            autocomplete="off"
            aria-label={label}
            aria-invalid={fault !== undefined}
            data-settled={typed.value === undefined ? "" : undefined}
            title={fault}
            value={typed.value ?? value}
            onInput={(event) => (typed.value = event.currentTarget.value)}
            onBlur={commit}
            onKeyDown={(event) => {
                if (event.key === "Enter" && !findFault()) commit();
                else if (event.key === "Escape") typed.value = undefined;
                else if (typed.value === undefined) onKeyDown?.(event);
            }}
        />
    );
}

interface NumberProps {
    label: string;
    value: number | undefined;
    placeholder?: string;
    /** Of the up and down keys; ten times that with Shift. */
    step?: number;
    onCommit: (value: number) => void;
    /** Lets it be emptied. */
    onClear?: () => void;
}

/** One person types the number and sees the result, so a decimal comma is safe here. */
function parseTyped(text: string): number {
    return text.trim() === "" ? NaN : Number(text.replace(",", "."));
}

export function NumberField({
    label,
    value,
    placeholder,
    step = 0.1,
    onCommit,
    onClear,
}: NumberProps): JSX.Element {
    const isCleared = (text: string): boolean => onClear !== undefined && text.trim() === "";
    return (
        <TextField
            class="number"
            label={label}
            placeholder={placeholder}
            value={value === undefined ? "" : String(value)}
            check={(text) =>
                isCleared(text) || Number.isFinite(parseTyped(text)) ? undefined : "Not a number"
            }
            onCommit={(text) => (isCleared(text) ? onClear?.() : onCommit(parseTyped(text)))}
            onKeyDown={(event) => {
                if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
                event.preventDefault();
                const delta = (event.key === "ArrowUp" ? step : -step) * (event.shiftKey ? 10 : 1);
                onCommit(Number(((value ?? (Number(placeholder) || 0)) + delta).toFixed(9)));
            }}
        />
    );
}
