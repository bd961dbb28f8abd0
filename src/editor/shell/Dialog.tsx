import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../widgets/Button";
import { closePopup } from "../widgets/popup";
import "./dialog.css";

interface Props {
    title: string;
    isWide?: boolean;
    onClose: () => void;
    children: ComponentChildren;
}

/** It takes the focus itself, so that a key that was meant for the page chooses nothing. */
export function Dialog({ title, isWide, onClose, children }: Props): JSX.Element {
    const element = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => {
        const dialog = element.current;
        closePopup();
        dialog?.showModal();
        dialog?.focus();
        return () => dialog?.close();
    }, []);
    return (
        <dialog
            ref={element}
            class={isWide ? "dialog wide" : "dialog"}
            aria-label={title}
            tabIndex={-1}
            onCancel={onClose}
        >
            <header>
                <h2>{title}</h2>
                <Button bare icon={X} label="Close" shortcut="Escape" onClick={onClose} />
            </header>
            {children}
        </dialog>
    );
}
