/** Lists that lead to other inspectors. */
import { Plus } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { iconOf } from "../outliner/icons";
import { ProblemMark } from "../outliner/marks";
import { addPart, endOf, giveRules, pickNewRule } from "../outliner/rule-actions";
import { member } from "../document/values";
import { selection } from "../state/selection";
import { type Field, fieldsOf, isRuleList } from "../structure/fields";
import { labelOf, labelOfUse, noteOf, ownerOf, selectionOf } from "../structure/labels";
import { Button } from "../widgets/Button";
import { type EditorProps, Row } from "./Row";

function Visit({ field, children }: { field: Field; children: ComponentChildren }): JSX.Element {
    const Icon = iconOf(field);
    return (
        <button type="button" class="visit" onClick={() => (selection.value = selectionOf(field))}>
            <Icon size={14} aria-hidden />
            <span class="name">{children}</span>
            <ProblemMark path={field.path} />
        </button>
    );
}

/** Rules, states, points or transitions. */
export function PartsRow({ field, label }: EditorProps): JSX.Element {
    const parts = fieldsOf(field);
    const { holder } = field;
    const add = ({ currentTarget }: MouseEvent): void => {
        if (!isRuleList(field.key)) addPart(field);
        else if (holder && member(holder, "clip").value !== undefined) giveRules(holder);
        else pickNewRule(currentTarget as Element, endOf(field));
    };
    const list = parts.map((part, index) => (
        <Visit key={index} field={part}>
            {labelOf(part)} <small>{noteOf(part)}</small>
        </Visit>
    ));
    return (
        <Row field={field} label={label} end={<span />} below={parts.length > 0 && list}>
            <Button label={`Add a ${field.key.item?.name.replace("space ", "")}`} icon={Plus} onClick={add} />
        </Row>
    );
}

export function Uses({ uses, none }: { uses: readonly Field[]; none: string }): JSX.Element {
    return (
        <div class="inspector-section" role="group" aria-label="Used by">
            <h3>Used by</h3>
            {uses.map((use, index) => (
                <Visit key={index} field={ownerOf(use)}>
                    {labelOfUse(use)}
                </Visit>
            ))}
            {uses.length === 0 && <p>{none}</p>}
        </div>
    );
}
