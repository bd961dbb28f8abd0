import { ChevronRight, Pencil } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { matches } from "../shell/shortcuts";
import { drag } from "./dragging";
import { TextField } from "./fields";
import { Glyph } from "./Glyph";
import { type Action, openMenu } from "./Menu";
import { type Drop, dropUnder, type Row, rowByKey } from "./tree-rows";
import "./tree.css";

function NameField({ row, onEnd }: { row: Row; onEnd: () => void }): JSX.Element {
    const box = useRef<HTMLSpanElement>(null);
    useLayoutEffect(() => {
        const input = box.current?.querySelector("input");
        input?.focus();
        input?.select();
    }, []);
    const onKeyDown = (event: KeyboardEvent): void => {
        const isRefused = box.current?.querySelector("[aria-invalid=true]");
        if (event.key === "Escape" || (event.key === "Enter" && !isRefused)) onEnd();
    };
    return (
        <span ref={box} class="tree-name-field" onKeyDown={onKeyDown} onFocusOut={onEnd}>
            <TextField
                label="New name"
                value={row.renaming?.name ?? ""}
                placeholder={row.label}
                check={row.renaming?.check}
                onCommit={(name) => row.renaming?.commit(name)}
            />
        </span>
    );
}

interface Props {
    label: string;
    /** Those that show, from the top. */
    rows: readonly Row[];
    /** What Insert does. */
    onAdd?: (anchor: Element) => void;
    /** Shown under the rows. */
    children?: ComponentChildren;
}

/** A tree or a list. It keeps the focus itself, so rows may come and go under the keys. */
export function Tree({ label, rows, onAdd, children }: Props): JSX.Element {
    const tree = useRef<HTMLDivElement>(null);
    const prefix = useId();
    const [visited, setVisited] = useState<string | undefined>(undefined);
    const [renamed, setRenamed] = useState<string | undefined>(undefined);
    const [drop, setDrop] = useState<Drop | undefined>(undefined);
    const selected = rows.find(({ isSelected }) => isSelected);
    const current = rows.find(({ id }) => id === visited) ?? selected;
    const index = current ? rows.indexOf(current) : -1;
    const elementOf = (at: number): Element | null => document.getElementById(`${prefix}-${at}`);

    useLayoutEffect(() => setVisited(selected?.id), [selected?.id]);
    useLayoutEffect(() => void elementOf(index)?.scrollIntoView({ block: "nearest" }), [current?.id]);

    const visit = (row: Row): void => (setVisited(row.id), row.select());
    const actionsOf = (row: Row): Action[] => [
        ...(row.renaming
            ? [{ label: "Rename", icon: Pencil, shortcut: "F2", run: () => setRenamed(row.id) }]
            : []),
        ...(row.actions?.() ?? []),
    ];
    const endRenaming = (): void => {
        if (tree.current?.contains(document.activeElement)) tree.current.focus();
        setRenamed(undefined);
    };

    const onKeyDown = (event: KeyboardEvent): void => {
        if (event.target instanceof HTMLInputElement) return;
        const actions = current ? actionsOf(current) : [];
        const action = actions.find(({ shortcut }) => shortcut && matches(shortcut, event));
        const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
        const next = isPlain ? rowByKey(rows, index, event.key) : undefined;
        const anchor = elementOf(index) ?? tree.current ?? document.body;
        if (action) void (action.disabled || action.run());
        else if (onAdd && (matches("Insert", event) || matches("Shift+A", event))) onAdd(anchor);
        else if (current?.fold && matches(current.fold.isOpen ? "ArrowLeft" : "ArrowRight", event))
            current.fold.toggle();
        else if (
            current &&
            actions.length > 0 &&
            (matches("Shift+F10", event) || event.key === "ContextMenu")
        )
            openMenu(anchor, current.label, actions);
        else if (next) visit(next);
        else if (!event.key.startsWith("Arrow")) return;
        event.preventDefault();
    };

    const onPointerDown = (event: PointerEvent, row: Row): void => {
        if ((event.target as Element).closest("button, input")) return;
        visit(row);
        if (!row.dropAt || event.button !== 0) return;
        let last: Drop | undefined;
        drag(
            event,
            (move) => setDrop((last = tree.current ? dropUnder(move, tree.current, rows, row) : undefined)),
            () => (setDrop(undefined), last?.run()),
        );
    };

    const onContextMenu = (event: MouseEvent, row: Row): void => {
        if (event.target instanceof HTMLInputElement || actionsOf(row).length === 0) return;
        event.preventDefault();
        openMenu(event, row.label, actionsOf(row));
    };

    return (
        <div
            ref={tree}
            class="tree"
            role="tree"
            tabIndex={0}
            aria-label={label}
            aria-activedescendant={current && `${prefix}-${index}`}
            onKeyDown={onKeyDown}
            onClick={({ target }) =>
                (target as Element).closest("[role=treeitem] button") &&
                !document.querySelector(".popup") &&
                tree.current?.focus()
            }
        >
            {rows.map((row, at) => (
                <div
                    key={row.id}
                    id={`${prefix}-${at}`}
                    role="treeitem"
                    class={`${row.class ?? ""} ${row === current ? "current" : ""}`}
                    style={{ "--depth": row.depth }}
                    data-drop={drop?.index === at ? drop.side : undefined}
                    aria-label={row.label}
                    aria-description={row.note}
                    aria-level={row.depth + 1}
                    aria-selected={row.isSelected === true}
                    aria-expanded={row.fold?.isOpen}
                    onPointerDown={(event) => onPointerDown(event, row)}
                    onContextMenu={(event) => onContextMenu(event, row)}
                >
                    <span
                        class="tree-fold"
                        onPointerDown={(event) => row.fold && (event.stopPropagation(), row.fold.toggle())}
                    >
                        {row.fold && <Glyph icon={ChevronRight} size={13} />}
                    </span>
                    {row.icon && <Glyph icon={row.icon} class="tree-icon" size={14} />}
                    {row.id === renamed ? (
                        <NameField row={row} onEnd={endRenaming} />
                    ) : (
                        <span
                            class="name"
                            title={row.label}
                            onDblClick={() => row.renaming && setRenamed(row.id)}
                        >
                            {row.label}
                            {row.note && <small>{row.note}</small>}
                        </span>
                    )}
                    {row.extra}
                </div>
            ))}
            {drop?.index === rows.length && <div class="tree-end" data-drop="before" />}
            {children}
        </div>
    );
}
