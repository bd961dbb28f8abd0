import { Check, Ellipsis, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { type Anchor, closePopup, openPopup } from "./popup";

export interface Action {
    label: string;
    run: () => void;
    icon?: LucideIcon;
    /** Only shown: whoever owns the key handles it. */
    shortcut?: string;
    disabled?: boolean;
    /** Makes it a switch. */
    checked?: boolean;
    /** Has a line above it. */
    separated?: boolean;
}

function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
    const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
    const index = buttons.findIndex((button) => button === document.activeElement);
    const steps: Record<string, number> = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 };
    const step = steps[event.key];
    const byLetter = [...buttons.slice(index + 1), ...buttons].find(
        ({ ariaLabel }) => ariaLabel?.[0]?.toLowerCase() === event.key,
    );
    const next = step === undefined ? byLetter : buttons.at(step % buttons.length);
    if (next) event.preventDefault();
    next?.focus();
}

export function openMenu(
    anchor: Anchor,
    label: string,
    actions: readonly Action[],
    { isTitled = false } = {},
): void {
    const first = actions.find(({ disabled }) => !disabled);
    openPopup(
        anchor,
        <div
            class="menu"
            role="menu"
            aria-label={label}
            tabIndex={-1}
            data-first={first ? undefined : true}
            onKeyDown={moveFocus}
        >
            {isTitled && <p aria-hidden>{label}</p>}
            {actions.map((action, index) => {
                const Icon = action.checked ? Check : action.icon;
                return (
                    <button
                        key={index}
                        type="button"
                        role={action.checked === undefined ? "menuitem" : "menuitemcheckbox"}
                        class={action.separated ? "separated" : undefined}
                        aria-label={action.label}
                        aria-checked={action.checked}
                        disabled={action.disabled}
                        data-first={action === first || undefined}
                        onPointerMove={(event) => event.currentTarget.focus()}
                        onClick={() => (closePopup(), action.run())}
                    >
                        <span class="popup-icon">{Icon && <Icon size={14} aria-hidden />}</span>
                        <span class="name">{action.label}</span>
                        {action.shortcut && <kbd>{action.shortcut.replace("Arrow", "")}</kbd>}
                    </button>
                );
            })}
        </div>,
    );
}

interface Props {
    label: string;
    /** A function is called as the menu opens. */
    actions: readonly Action[] | (() => readonly Action[]);
    icon?: LucideIcon;
    /** Shown beside the icon. */
    text?: string;
    tabIndex?: number;
}

/** A button that opens a menu. */
export function Menu({ label, actions, icon: Icon = Ellipsis, text, tabIndex }: Props): JSX.Element {
    return (
        <button
            type="button"
            class={text ? "button" : "button bare"}
            aria-label={label}
            aria-haspopup="menu"
            title={text ? undefined : label}
            tabIndex={tabIndex}
            onClick={({ currentTarget }) =>
                openMenu(currentTarget, label, typeof actions === "function" ? actions() : actions)
            }
        >
            <Icon size={15} aria-hidden />
            {text}
        </button>
    );
}
