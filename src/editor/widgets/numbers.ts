export function clamp(value: number, low: number, high: number): number {
    return Math.min(Math.max(value, low), high);
}

/** Rounds to a thousandth or so of `span`, so that a drag writes 1.25 rather than 1.2493817. */
export function roundWithin(value: number, span: number): number {
    const decimals = clamp(2 - Math.floor(Math.log10(Math.abs(span) || 1)), 0, 9);
    return Number(value.toFixed(decimals)) + 0;
}

/** Four significant digits, with no zeros at the end. */
export function formatNumber(value: number): string {
    return String(
        Math.abs(value) < 1e-6
            ? 0
            : Number(Math.abs(value) >= 1000 ? value.toFixed(0) : value.toPrecision(4)),
    );
}
