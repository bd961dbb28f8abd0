/** Finds each label a place in rows above and below its point, where it covers no other. */
import { clamp } from "../../widgets/numbers";
import type { Pair } from "./scale";

export interface Wanted {
    /** In pixels. */
    at: Pair;
    width: number;
}

const ROW = 15;

const GAP = 6;

/** Gives the middle of each label from its point, or nothing if there is no room. */
export function placeLabels(
    wanted: readonly Wanted[],
    across: Pair,
    down: Pair,
    mostRows: number,
): (Pair | undefined)[] {
    const rises = Array.from({ length: mostRows }, (_, row) => (row + 1) * ROW + 4).flatMap((by) => [
        -by,
        by,
    ]);
    const taken = wanted.map(({ at }) => ({ at, width: 4 }));
    return wanted.map(({ at: [x, y], width }) => {
        if (x < across[0] || x > across[1]) return undefined;
        const middle = clamp(x, across[0] + width / 2 + 2, across[1] - width / 2 - 2);
        const isFree = (level: number): boolean =>
            taken.every(
                (other) =>
                    Math.abs(other.at[1] - level) >= ROW - 1 ||
                    Math.abs(other.at[0] - middle) >= (other.width + width) / 2 + GAP,
            );
        const rise = rises.find(
            (by) => y + by - ROW / 2 >= down[0] && y + by + ROW / 2 <= down[1] && isFree(y + by),
        );
        if (rise === undefined) return undefined;
        taken.push({ at: [middle, y + rise], width });
        return [middle - x, rise];
    });
}
