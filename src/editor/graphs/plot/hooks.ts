import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Pair } from "./scale";

/** The width and height of the element that is given the ref. */
export function useSize(): [RefObject<HTMLDivElement>, Pair] {
    const ref = useRef<HTMLDivElement>(null);
    const [size, setSize] = useState<Pair>([0, 0]);
    useLayoutEffect(() => {
        const element = ref.current;
        if (!element) return;
        const measure = (): void => setSize([element.clientWidth, element.clientHeight]);
        const observer = new ResizeObserver(measure);
        observer.observe(element);
        measure();
        return () => observer.disconnect();
    }, []);
    return [ref, size];
}

/** Gives `value`, but after a call of the function keeps it as it was until the pointer is let go. */
export function useHeld<Value>(value: Value): [Value, () => void] {
    const [held, setHeld] = useState<Value | undefined>(undefined);
    const hold = (): void => {
        const ending = new AbortController();
        const release = (): void => (ending.abort(), setHeld(undefined));
        addEventListener("pointerup", release, { signal: ending.signal });
        addEventListener("pointercancel", release, { signal: ending.signal });
        setHeld(value);
    };
    return [held ?? value, hold];
}

/** Puts the keyboard on what is selected once that is drawn, as after adding or deleting. */
export function focusSelected(): void {
    requestAnimationFrame(() => {
        if (document.querySelector(".popup")) return;
        const find = (query: string): SVGElement | null => document.querySelector(`.graph ${query}`);
        (find(".canvas [aria-current=true]") ?? find(".canvas > svg"))?.focus();
    });
}

/** Where a list that a key opens belongs. */
export function focusedAnchor(): Element {
    const focused = document.activeElement;
    return (focused?.matches("g") ? focused : document.querySelector(".graph-bar h3")) ?? document.body;
}
