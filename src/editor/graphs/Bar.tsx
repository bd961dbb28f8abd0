/** The row of tools over a graph, and the list beside one. */
import type { ComponentChildren, JSX } from "preact";
import { NumberField } from "../widgets/fields";

interface BarProps {
    /** What every graph of this selection starts its row with. */
    lead: ComponentChildren;
    title: string;
    note?: string;
    children?: ComponentChildren;
}

export function Bar({ lead, title, note, children }: BarProps): JSX.Element {
    return (
        <div class="graph-bar">
            {lead}
            <h3 class="name" title={note ? `${title}: ${note}` : title}>
                {title} <span>{note}</span>
            </h3>
            {children}
        </div>
    );
}

interface FieldProps {
    /** Shown in front of it. */
    short: string;
    label: string;
    value: number;
    step?: number;
    onCommit: (value: number) => void;
}

export function BarField({ short, ...field }: FieldProps): JSX.Element {
    return (
        <label class="bar-field">
            {short}
            <NumberField {...field} />
        </label>
    );
}

interface ListProps {
    label: string;
    rows: readonly { name: string; detail?: ComponentChildren }[];
    current: number;
    onPick: (index: number) => void;
}

export function SideList({ label, rows, current, onPick }: ListProps): JSX.Element | null {
    const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLElement>): void => {
        const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
        const next = (current + step + rows.length) % rows.length;
        if (step === 0) return;
        event.preventDefault();
        onPick(next);
        event.currentTarget.querySelectorAll("button")[next]?.focus();
    };
    if (rows.length < 2) return null;
    return (
        <div class="graph-list" role="radiogroup" aria-label={label} onKeyDown={onKeyDown}>
            {rows.map(({ name, detail }, index) => (
                <button
                    key={index}
                    type="button"
                    role="radio"
                    title={name}
                    aria-label={name}
                    aria-checked={index === current}
                    tabIndex={index === current ? 0 : -1}
                    onClick={() => onPick(index)}
                >
                    <span class="name">{name}</span>
                    {detail}
                </button>
            ))}
        </div>
    );
}
