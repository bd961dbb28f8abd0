import { Plus } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button } from "../widgets/Button";

interface Props {
    /** A heading, a hint or a search field. */
    children: ComponentChildren;
    add?: { label: string; run: (anchor: Element) => void };
}

export function ListHead({ children, add }: Props): JSX.Element {
    return (
        <div class="list-head">
            {children}
            {add && (
                <Button
                    label={add.label}
                    icon={Plus}
                    onClick={(event) => add.run(event.currentTarget as Element)}
                />
            )}
        </div>
    );
}

export function SearchField({
    label,
    onSearch,
}: {
    label: string;
    onSearch: (text: string) => void;
}): JSX.Element {
    const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
        const tree = event.currentTarget.closest(".list-head")?.nextElementSibling;
        if (event.key === "ArrowDown" && tree instanceof HTMLElement) tree.focus();
    };
    return (
        <input
            type="search"
            class="field"
            aria-label={label}
            placeholder={label}
            spellcheck={false}
            onInput={(event) => onSearch(event.currentTarget.value.trim().toLowerCase())}
            onKeyDown={onKeyDown}
        />
    );
}
