import type { JSX } from "preact";
import { clamp } from "../widgets/numbers";
import "./slider.css";

interface Props {
    label: string;
    min: number;
    max: number;
    value: number;
    /** What a screen reader says for the value. */
    text?: string;
    /** The stretch of the track that is lit, in any order. */
    bar: readonly [number, number];
    /** The artist has put it where it is. */
    isHeld?: boolean;
    disabled?: boolean;
    onInput: (value: number) => void;
}

export function Slider({ label, min, max, value, text, bar, isHeld, disabled, onInput }: Props): JSX.Element {
    const [from = 0, to = 0] = bar.map((end) => clamp((end - min) / (max - min || 1), 0, 1));
    return (
        <span class="slider" data-held={isHeld || undefined}>
            <span class="slider-track">
                <span
                    style={{ translate: `${100 * Math.min(from, to)}%`, scale: `${Math.abs(to - from)} 1` }}
                />
            </span>
            <input
                type="range"
                step="any"
                aria-label={label}
                aria-valuetext={text}
                min={min}
                max={max}
                value={value}
                disabled={disabled}
                onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
            />
        </span>
    );
}
