import type { JSX } from "preact";
import { Euler, MathUtils, Quaternion } from "three";
import { asNumber, isList } from "../document/values";
import type { Key } from "../link/protocol";
import { startingNumbers } from "../structure/starters";
import { drag } from "../widgets/dragging";
import { NumberField } from "../widgets/fields";
import { clamp } from "../widgets/numbers";
import type { EditorProps } from "./Row";
import { canClear, clear, set } from "./setting";
import { placeholderOf, shortUnit } from "./wording";

interface ScrubProps {
    label: string;
    value: number | undefined;
    placeholder?: string;
    unit?: string;
    /** Of an arrow key, and of ten pixels of a drag. */
    step: number;
    onSet: (value: number, gesture?: unknown) => void;
    onClear?: () => void;
}

/** A number that is typed after a click, or dragged sideways. */
export function ScrubField({ unit, onSet, ...field }: ScrubProps): JSX.Element {
    const scrub = (start: JSX.TargetedPointerEvent<HTMLElement>): void => {
        const input = start.currentTarget.querySelector("input");
        if (start.button !== 0 || input === document.activeElement) return;
        start.preventDefault();
        const first = field.value ?? (Number(field.placeholder) || 0);
        drag(
            start,
            ({ clientX }, gesture) =>
                onSet(
                    Number((first + (Math.round(clientX - start.clientX) * field.step) / 10).toFixed(6)),
                    gesture,
                ),
            (hasMoved) => hasMoved || (input?.focus(), input?.select()),
        );
    };
    return (
        <span
            class="scrub"
            data-unit={
                field.value !== undefined || Number.isFinite(parseFloat(field.placeholder ?? ""))
                    ? unit
                    : undefined
            }
            onPointerDown={scrub}
        >
            <NumberField {...field} onCommit={(value) => onSet(value)} />
        </span>
    );
}

function stepOf(key: Key): number {
    const isLarge = Math.abs(key.defaults?.[0] ?? 0) >= 10;
    if (key.kind === "whole") return 1;
    return shortUnit(key) === "°" || isLarge ? 5 : 0.1;
}

export function NumberEditor({ field, label, onClear }: EditorProps & { onClear?: () => void }): JSX.Element {
    const { key } = field;
    const [low, high] = key.bounds ?? [-Infinity, Infinity];
    const isAngle = /^(min|max)_rotation$/.test(field.holder?.key.name ?? "");
    return (
        <ScrubField
            label={label}
            value={asNumber(field.value)}
            placeholder={placeholderOf(key)}
            unit={isAngle ? "°" : shortUnit(key)}
            step={isAngle ? 5 : stepOf(key)}
            onSet={(value, gesture) =>
                set(field, clamp(key.kind === "whole" ? Math.round(value) : value, low, high), gesture)
            }
            onClear={onClear ?? (canClear(field) ? () => clear(field) : undefined)}
        />
    );
}

/** As Ry·Rx·Rz. */
export function degreesOf([x = 0, y = 0, z = 0, w = 1]: readonly number[]): number[] {
    const angles = new Euler().setFromQuaternion(new Quaternion(x, y, z, w).normalize(), "YXZ");
    return [angles.x, angles.y, angles.z].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(2)) + 0);
}

const PARTS: Partial<Record<Key["kind"], readonly string[]>> = {
    range: ["min", "max"],
    span: ["from", "to"],
    point: ["x", "y"],
};

function numbersOf({ key, value }: EditorProps["field"]): (number | undefined)[] {
    const single = asNumber(value);
    if (!isList(value)) return key.or_downward && single !== undefined ? [0, -Math.abs(single), 0] : [single];
    const numbers = value.map((number) => asNumber(number) ?? 0);
    return numbers.length === 4 ? degreesOf(numbers) : numbers;
}

/** Two or three numbers. A span may have just its first. */
export function NumbersEditor({ field, label }: EditorProps): JSX.Element {
    const { key, holder } = field;
    const isPlace = key.kind === "span" && key.name === "at";
    const parts = isPlace
        ? ["x", "y"].slice(0, isList(field.value) ? 2 : 1)
        : (PARTS[key.kind] ?? ["x", "y", "z"]);
    const given = numbersOf(field);
    const defaults = holder?.key.name === "scale" ? [1, 1, 1] : startingNumbers(key);
    const isAngle = shortUnit(key) === "°" || holder?.key.name === "angles";
    const setPart = (index: number, value: number, gesture: unknown): void => {
        if (key.kind === "span" && index === 0 && !isList(field.value)) return set(field, value, gesture);
        const numbers = parts.map((_, at) => (at === index ? value : (given[at] ?? defaults[at] ?? 0)));
        const [min = 0, max = 0] = numbers;
        // A first bound past the default of the other would be an error.
        if (key.kind === "range" && field.value === undefined && min >= max)
            numbers[1 - index] = value + (index ? -1 : 1);
        set(field, numbers, gesture);
    };
    const isUnknown = key.otherwise !== undefined || key.required;
    return (
        <div class="side-by-side">
            {parts.map((part, index) => (
                <ScrubField
                    key={part}
                    label={`${label} ${part}`}
                    value={given[index]}
                    placeholder={isUnknown ? part : String(defaults[index])}
                    unit={isAngle ? "°" : shortUnit(key)}
                    step={isAngle ? 5 : 0.1}
                    onSet={(value, gesture) => setPart(index, value, gesture)}
                    onClear={
                        key.kind === "span" && index === 1 && !isPlace
                            ? () => set(field, given[0] ?? 0)
                            : undefined
                    }
                />
            ))}
        </div>
    );
}
