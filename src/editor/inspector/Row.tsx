import { signal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { isWithin } from "../document/paths";
import { problemsWithin } from "../document/problems";
import { type Field, fieldsOf } from "../structure/fields";
import { Button } from "../widgets/Button";
import { canClear, clear } from "./setting";
import { helpOf } from "./wording";

export interface EditorProps {
    field: Field;
    label: string;
}

/** Of the row that the pointer or the focus is on. */
export const shownHelp = signal<{ label: string; text: string } | undefined>(undefined);

/** Those about a field, but for what is about the fields that are `shownApart`. */
export function Problems({
    field,
    shownApart = [],
}: {
    field: Field;
    shownApart?: readonly Field[];
}): JSX.Element {
    const own = problemsWithin(field.path).filter(
        ({ path = [] }) =>
            !shownApart.some((inner) => inner.value !== undefined && isWithin(path, inner.path)),
    );
    return (
        <>
            {own.map(({ severity, message }, index) => (
                <p
                    key={index}
                    class={`field-problem ${severity}`}
                    role={severity === "error" ? "alert" : "status"}
                >
                    {message.replace(/^[\w$]+(?:[.[].*?)?: /, "")}
                </p>
            ))}
        </>
    );
}

interface Props extends EditorProps {
    /** Takes the label's place. */
    lead?: ComponentChildren;
    /** Takes the place of the button that resets it. */
    end?: ComponentChildren;
    /** Rows of its own, which show their own problems. */
    below?: ComponentChildren;
    /** How many of its members are not among those. */
    inLine?: number;
    children?: ComponentChildren;
}

export function Row({ field, label, lead, end, below, inLine, children }: Props): JSX.Element {
    const help = helpOf(field.key);
    const showHelp = (): void => void (help && (shownHelp.value = { label, text: help }));
    const hasRows =
        field.key.kind === "object" ||
        field.key.kind === "map" ||
        ["object", "rule"].includes(field.key.item?.kind ?? "");
    const apart = below && hasRows ? fieldsOf(field).slice(inLine) : [];
    return (
        <div
            class="key"
            role="group"
            aria-label={label}
            aria-description={help}
            data-key={field.key.name}
            onFocusInCapture={showHelp}
            onPointerOverCapture={showHelp}
        >
            <div class={field.value === undefined ? "key-line" : "key-line given"}>
                {lead ?? <span class="key-label">{label}</span>}
                <div class="key-editor">{children}</div>
                {end ??
                    (canClear(field) && (
                        <Button
                            bare
                            label={`Reset ${label.toLowerCase()}`}
                            icon={RotateCcw}
                            onClick={({ currentTarget }) => (keepFocus(currentTarget), clear(field))}
                        />
                    ))}
            </div>
            <Problems field={field} shownApart={apart} />
            {below && <div class="key-below">{below}</div>}
        </div>
    );
}

/** For a button that is about to go: hands the focus to the first control of the row around it. */
export function keepFocus(button: EventTarget | null): void {
    if (!(button instanceof Element) || !button.matches(":focus-visible")) return;
    const row = button.closest(".key");
    const rows = [row, row?.parentElement?.closest(".key")];
    requestAnimationFrame(() =>
        rows
            .find((one) => one?.isConnected)
            ?.querySelector<HTMLElement>("input, button")
            ?.focus(),
    );
}
