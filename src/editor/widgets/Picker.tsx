import { ChevronDown, type LucideIcon } from "lucide-preact";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "./numbers";
import { type Anchor, closePopup, openPopup } from "./popup";

export interface Choice {
    name: string;
    /** A line under the name, which is searched too. */
    help?: string;
    /** A few characters at the right, such as a duration. */
    detail?: string;
    /** A heading over the choices that follow each other with it. */
    group?: string;
    icon?: LucideIcon;
    /** Called instead of `onPick`. */
    run?: () => void;
}

export interface Picking {
    label: string;
    choices: readonly (string | Choice)[];
    value?: string;
    onPick: (name: string) => void;
    /** Also offers the typed text, under this heading. */
    typed?: string;
    /** What to say if there are no choices. */
    empty?: string;
}

const MOST_SHOWN = 400;

/** Within a group, a whole name comes first, then names that start with the text, contain it, or have it in help. */
function search(choices: readonly Choice[], text: string): Choice[] {
    const wanted = text.trim().toLowerCase().replaceAll("_", " ");
    const hasWords = (within: string): boolean => wanted.split(" ").every((word) => within.includes(word));
    const rank = ({ name, help = "", group = "" }: Choice): number => {
        const plain = name.toLowerCase().replaceAll("_", " ");
        const tests = [plain === wanted, plain.startsWith(wanted), hasWords(plain)];
        return [...tests, hasWords(`${plain} ${help} ${group}`.toLowerCase())].indexOf(true);
    };
    const found = choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
    const groups = [...new Set(found.map(({ group }) => group))];
    return found.sort((a, b) => groups.indexOf(a.group) - groups.indexOf(b.group));
}

function ChoiceList({ label, choices, value, onPick, typed, empty }: Picking): JSX.Element {
    const all = choices.map((choice) => (typeof choice === "string" ? { name: choice } : choice));
    const [text, setText] = useState("");
    const [active, setActive] = useState(
        Math.max(
            0,
            all.findIndex(({ name }) => name === value),
        ),
    );
    const list = useRef<HTMLDivElement>(null);
    const found = text ? search(all, text) : all;
    const shown = found.slice(0, Math.max(MOST_SHOWN, active + 1));
    if (typed && text && !all.some(({ name }) => name === text)) shown.push({ name: text, group: typed });
    useLayoutEffect(() => {
        list.current?.querySelector(".active")?.scrollIntoView({ block: "nearest" });
    }, [active, text]);

    const pick = (choice: Choice): void => {
        closePopup();
        if (choice.run) choice.run();
        else onPick(choice.name);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
        const choice = shown[active];
        if (step || event.key === "Enter") event.preventDefault();
        if (step) setActive(clamp(active + step, 0, Math.max(0, shown.length - 1)));
        else if (event.key === "Enter" && choice) pick(choice);
    };
    return (
        <div class="picker" role="dialog" aria-label={label}>
            <input
                data-first
                class="field"
                role="combobox"
                aria-label="Search"
                aria-expanded
                aria-controls="choices"
                aria-activedescendant={`choice-${active}`}
                placeholder={typed ? "Search, or type a name" : "Search"}
                spellcheck={false}
                autocomplete="off"
                onInput={(event) => (setText(event.currentTarget.value), setActive(0))}
                onKeyDown={onKeyDown}
            />
            <div ref={list} id="choices" role="listbox" aria-label={label} tabIndex={-1}>
                {shown.map((choice, index) => (
                    <Fragment key={index}>
                        {choice.group !== shown[index - 1]?.group && (
                            <h3 role="presentation">{choice.group}</h3>
                        )}
                        <div
                            id={`choice-${index}`}
                            role="option"
                            class={index === active ? "active" : undefined}
                            aria-label={choice.name}
                            aria-description={choice.help}
                            aria-selected={choice.name === value && !choice.run}
                            onPointerMove={() => setActive(index)}
                            onClick={() => pick(choice)}
                        >
                            {choice.icon && <choice.icon size={14} aria-hidden />}
                            <span class="name">{choice.name}</span>
                            {choice.detail && <span class="choice-detail">{choice.detail}</span>}
                            {choice.help && <small>{choice.help}</small>}
                        </div>
                    </Fragment>
                ))}
                {found.length > shown.length && <p class="hint">Type to find the others.</p>}
                {shown.length === 0 && (
                    <p class="hint">{text ? "Nothing matches." : (empty ?? "There is nothing to pick.")}</p>
                )}
            </div>
        </div>
    );
}

export function openPicker(anchor: Anchor, picking: Picking): void {
    openPopup(anchor, <ChoiceList {...picking} />);
}

interface Props extends Omit<Picking, "choices"> {
    /** A function is called as the list opens. */
    choices: Picking["choices"] | (() => Picking["choices"]);
    placeholder?: string;
    icon?: LucideIcon;
    /** After the name. */
    children?: ComponentChildren;
}

/** A field that shows a name, and opens a list to pick another from. */
export function Picker({ choices, placeholder, icon: Icon, children, ...picking }: Props): JSX.Element {
    const open = (anchor: Element): void =>
        openPicker(anchor, { ...picking, choices: typeof choices === "function" ? choices() : choices });
    return (
        <button
            type="button"
            class="field picker-field"
            role="combobox"
            aria-label={picking.label}
            aria-haspopup="dialog"
            aria-expanded={false}
            title={picking.value}
            onClick={(event) => open(event.currentTarget)}
            onKeyDown={(event) => {
                if (event.key !== "ArrowDown") return;
                event.preventDefault();
                open(event.currentTarget);
            }}
        >
            {Icon && <Icon size={13} aria-hidden />}
            <span class={picking.value === undefined ? "name placeholder" : "name"}>
                {picking.value ?? placeholder}
            </span>
            {children}
            <ChevronDown size={13} aria-hidden />
        </button>
    );
}
