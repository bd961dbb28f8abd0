import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Action } from "./Menu";

export type Side = "before" | "inside" | "after";

export interface Renaming {
    name: string;
    /** Says what is wrong with a name. */
    check: (name: string) => string | undefined;
    commit: (name: string) => void;
}

export interface Row {
    id: string;
    label: string;
    /** From 0. */
    depth: number;
    icon?: LucideIcon;
    /** Faint, after the label. */
    note?: string;
    /** At the right. Buttons in it stay out of the tab order, and have a key among `actions`. */
    extra?: ComponentChildren;
    class?: string;
    isSelected?: boolean;
    select: () => void;
    /** For a row that has others under it. */
    fold?: { isOpen: boolean; toggle: () => void };
    renaming?: Renaming;
    /** Its menu. Their shortcuts work while it is the tree's current row. */
    actions?: () => Action[];
    /** Lets it be dragged. Gives what dropping it at a row would do, if anything. Below all rows there is none. */
    dropAt?: (target: Row | undefined, side: Side) => (() => void) | undefined;
}

/** The row that a key leads to from the one at `index`. */
export function rowByKey(rows: readonly Row[], index: number, key: string): Row | undefined {
    const depth = rows[index]?.depth ?? 0;
    if (key === "ArrowLeft") return rows.slice(0, index).findLast((row) => row.depth < depth);
    if (key === "ArrowRight") return (rows[index + 1]?.depth ?? 0) > depth ? rows[index + 1] : undefined;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };
    const step = steps[key as keyof typeof steps] as number | undefined;
    return step === undefined ? undefined : rows[Math.max(0, Math.min(index + step, rows.length - 1))];
}

export interface Drop {
    /** The number of rows, if it is below them. */
    index: number;
    side: Side;
    run: () => void;
}

/** What letting a row go here would do. */
export function dropUnder(
    event: PointerEvent,
    tree: HTMLElement,
    rows: readonly Row[],
    dragged: Row,
): Drop | undefined {
    const { left, right } = tree.getBoundingClientRect();
    if (event.clientX < left || event.clientX > right) return undefined;
    const elements = [...tree.querySelectorAll("[role=treeitem]")];
    const found = elements.findIndex((element) => event.clientY < element.getBoundingClientRect().bottom);
    const index = found < 0 ? rows.length : found;
    const box = elements[index]?.getBoundingClientRect();
    elements[index]?.scrollIntoView({ block: "nearest" });

    const height = box ? (event.clientY - box.top) / box.height : 0;
    const isAboveOwnRows = rows[index]?.fold?.isOpen === true;
    const sides: Side[] = [height < 0.5 || isAboveOwnRows ? "before" : "after"];
    if (height > 0.25 && (height < 0.75 || isAboveOwnRows)) sides.unshift("inside");
    return sides.flatMap((side) => {
        const run = dragged.dropAt?.(rows[index], side);
        return run ? { index, side, run } : [];
    })[0];
}
