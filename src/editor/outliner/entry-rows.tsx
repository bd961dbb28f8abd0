import type { ComponentChildren } from "preact";
import { pathId, samePath } from "../document/paths";
import { selection } from "../state/selection";
import type { Field } from "../structure/fields";
import { labelOf, noteOf, selectionOf } from "../structure/labels";
import { renamingOf } from "../structure/renaming";
import type { Row } from "../widgets/tree-rows";
import { iconOf } from "./icons";
import { ProblemMark } from "./marks";
import { deleting } from "./rule-actions";

/** The row of a link, a mask, a socket or a clip. */
export function entryRow(entry: Field, extra?: ComponentChildren): Row {
    const chosen = selection.value;
    const own = selectionOf(entry);
    const renaming = renamingOf(entry);
    return {
        id: pathId(entry.path),
        depth: 0,
        label: labelOf(entry),
        note: noteOf(entry),
        icon: iconOf(entry),
        class: "flat",
        isSelected:
            chosen.kind === own.kind &&
            ("path" in chosen
                ? samePath(chosen.path, entry.path)
                : chosen.kind === "clip" && chosen.name === entry.name),
        select: () => (selection.value = own),
        renaming,
        actions: () => (renaming ? [deleting(entry)] : []),
        extra: (
            <>
                <ProblemMark path={entry.path} />
                {extra}
            </>
        ),
    };
}
