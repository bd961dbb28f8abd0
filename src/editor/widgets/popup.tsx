/** One pop-up at a time, over all panels. Closing it gives the focus back. */
import { type JSX, render } from "preact";
import { clamp } from "./numbers";
import "./popup.css";

/** An element to open under, or a place, such as a pointer event. */
export type Anchor = Element | { clientX: number; clientY: number };

const MARGIN_PIXELS = 6;
let closeCurrent: (() => void) | undefined;

export function closePopup(): void {
    closeCurrent?.();
}

function place(popup: HTMLElement, anchor: Anchor): void {
    const box =
        anchor instanceof Element
            ? anchor.getBoundingClientRect()
            : new DOMRect(anchor.clientX, anchor.clientY);
    const below = innerHeight - box.bottom - MARGIN_PIXELS;
    const above = box.top - MARGIN_PIXELS;
    const isBelow = popup.offsetHeight <= below || below >= above;
    popup.style.minWidth = `${Math.min(box.width, 360)}px`;
    popup.style.maxHeight = `${Math.min(isBelow ? below : above, popup.offsetHeight + 40)}px`;
    popup.style.left = `${clamp(box.left, MARGIN_PIXELS, innerWidth - popup.offsetWidth - MARGIN_PIXELS)}px`;
    if (isBelow) popup.style.top = `${box.bottom + 2}px`;
    else popup.style.bottom = `${innerHeight - box.top + 2}px`;
}

/** The focus goes to the element in `content` that has `data-first`. */
export function openPopup(anchor: Anchor, content: JSX.Element): void {
    closePopup();
    const opener = document.activeElement;
    const ending = new AbortController();
    const popup = document.body.appendChild(document.createElement("div"));
    popup.className = "popup";
    closeCurrent = () => {
        closeCurrent = undefined;
        ending.abort();
        if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
        render(null, popup);
        popup.remove();
    };
    popup.addEventListener("keydown", (event) => {
        event.stopPropagation();
        if (event.key !== "Escape" && event.key !== "Tab") return;
        event.preventDefault();
        closePopup();
    });
    const closeFromOutside = ({ target }: Event): void => {
        if (!(target instanceof Node && popup.contains(target))) closePopup();
    };
    for (const type of ["pointerdown", "wheel", "resize"])
        addEventListener(type, closeFromOutside, { capture: true, passive: true, signal: ending.signal });
    render(content, popup);
    place(popup, anchor);
    popup.querySelector<HTMLElement>("[data-first]")?.focus();
}
