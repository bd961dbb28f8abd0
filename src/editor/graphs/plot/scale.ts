/** From an axis's own units to pixels and back, and the round numbers along it. */
import { roundWithin } from "../../widgets/numbers";

export type Pair = readonly [number, number];

export interface Scale {
    span: Pair;
    pixels: Pair;
}

const SNAP_PIXELS = 5;

function rescale(value: number, [a, b]: Pair, [c, d]: Pair): number {
    return c + ((value - a) / (b - a || 1)) * (d - c);
}

export function toPixel({ span, pixels }: Scale, value: number): number {
    return rescale(value, span, pixels);
}

export function toValue({ span, pixels }: Scale, pixel: number): number {
    return rescale(pixel, pixels, span);
}

/** Takes away the noise that sums of decimals leave. */
export function exact(value: number): number {
    return Number(value.toFixed(9)) + 0;
}

export function extent(values: readonly number[]): Pair {
    const finite = values.filter(Number.isFinite);
    if (finite.length === 0) return [0, 1];
    return [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))];
}

/** Wider by a share of its width at each end, and never empty. */
export function padded([low, high]: Pair, share: number): Pair {
    const room = high > low ? (high - low) * share : Math.max(Math.abs(low), 1) / 2;
    return [low - room, high + room];
}

export function ticks({ span: [low, high], pixels: [start, end] }: Scale): number[] {
    // An upright axis runs against the pixels, and its numbers need less room.
    const room = start < end ? 52 : 26;
    const least = ((high - low) * room) / Math.max(Math.abs(end - start), room);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    const first = Math.ceil(low / step);
    const count = Math.floor(high / step) - first + 1;
    return Array.from({ length: count < 200 ? count : 0 }, (_, i) => exact((first + i) * step));
}

export function rounded({ span: [low, high] }: Scale, value: number): number {
    return roundWithin(value, high - low);
}

/** The nearest of `targets` within a few pixels, or else such a tick, or else the value rounded. */
export function snapped(scale: Scale, value: number, targets: readonly number[] = []): number {
    const distance = (to: number): number => Math.abs(toPixel(scale, to) - toPixel(scale, value));
    const nearest = (among: readonly number[]): number | undefined =>
        among.filter((to) => distance(to) <= SNAP_PIXELS).sort((a, b) => distance(a) - distance(b))[0];
    return nearest(targets) ?? nearest(ticks(scale)) ?? rounded(scale, value);
}

/** How far an arrow key goes: a power of ten that is a few pixels long. */
export function keyStep({ span: [low, high] }: Scale): number {
    return 10 ** Math.floor(Math.log10((high - low) / 40));
}
