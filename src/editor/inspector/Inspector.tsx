import { computed, effect, signal } from "@preact/signals";
import { ArrowLeft, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { pathId } from "../document/paths";
import type { Path } from "../link/protocol";
import { iconOf } from "../outliner/icons";
import { stackActions } from "../outliner/rule-actions";
import { RuleSwitches } from "../outliner/RuleSwitches";
import { addShortcuts } from "../shell/shortcuts";
import { tables } from "../state/host";
import { selection, wantsName } from "../state/selection";
import { deleteField } from "../structure/deleting";
import {
    allFields,
    entryOf,
    type Field,
    fieldAt,
    fieldOf,
    fieldsOf,
    fileField,
    isLink,
    isPart,
    ruleOf,
    section,
    typeOf,
} from "../structure/fields";
import { labelOf, ownerOf, selectionOf, spoken, typeLabel } from "../structure/labels";
import { renamingOf } from "../structure/renaming";
import { Button } from "../widgets/Button";
import { TextField } from "../widgets/fields";
import { Menu } from "../widgets/Menu";
import { Contents } from "./Contents";
import { Row, shownHelp } from "./Row";
import { plain } from "./wording";
import "./inspector.css";

/** The file stands in for what is no longer there. */
const inspected = computed<Field>(() => {
    const chosen = selection.value;
    if (chosen.kind === "file") return fileField.value;
    if (chosen.kind === "clip") return entryOf(section("clips"), chosen.name);
    const id = pathId(chosen.path);
    if (chosen.kind === "link")
        return allFields.value.find((one) => isLink(one) && pathId(one.path) === id) ?? fileField.value;
    const field = (chosen.kind === "rule" && chosen.part && fieldAt(chosen.part)) || fieldAt(chosen.path);
    return field ? ownerOf(field) : fileField.value;
});

const lastInStack = signal<Path | undefined>(undefined);

effect(() => {
    const chosen = selection.value;
    if (chosen.kind === "rule") lastInStack.value = chosen.part ?? chosen.path;
    shownHelp.value = undefined;
});

/** From a rule or a part to what holds it, and from anything else to where the artist was in the stack. */
const wayBack = computed(() => {
    const field = inspected.value;
    const from = ruleOf(field)
        ? field.holder
        : field.holder && lastInStack.value && fieldAt(lastInStack.value);
    return from && ruleOf(from) && ownerOf(from);
});

function goBack(): void {
    if (wayBack.value) selection.value = selectionOf(wayBack.value);
}

addShortcuts(
    { keys: "Backspace", label: "Back to the rule", group: "Inspector", run: goBack },
    { keys: ["Space", "B"], label: "In a bone tree: take a branch, or one bone", group: "Inspector" },
    { keys: ["+", "-"], label: "In a bone tree: change a weight", group: "Inspector" },
);

function titleOf(field: Field): string {
    if (!field.holder) return "File settings";
    if (field.key.kind === "rule") return typeLabel(field);
    return field.key.name === "clip" && !renamingOf(field)
        ? labelOf(field)
        : spoken(field.key.name.replace("space ", ""));
}

function Head({ field }: { field: Field }): JSX.Element {
    const Icon = iconOf(field);
    const isRule = field.key.kind === "rule";
    return (
        <div class="panel-head">
            <Icon size={15} aria-hidden />
            <h2 class="name">{titleOf(field)}</h2>
            {isRule && <RuleSwitches rule={field} />}
            {isRule && <Menu label="Actions" actions={() => stackActions(field)} />}
            {!isRule && (isPart(field) || renamingOf(field)) && (
                <Button bare label="Delete" icon={Trash2} onClick={() => deleteField(field)} />
            )}
        </div>
    );
}

function NameRow({ field }: { field: Field }): JSX.Element | null {
    const renaming = renamingOf(field);
    if (!renaming) return null;
    const key = { name: "name", kind: "text", help: "Renaming it renames its uses in this file." } as const;
    const name =
        field.key.kind === "rule"
            ? fieldOf(field, "name")
            : { path: [...field.path, ""], value: field.name, key };
    return (
        <Row field={name} label="Name" end={<span />}>
            <TextField
                label="Name"
                value={renaming.name}
                placeholder={labelOf(field)}
                check={renaming.check}
                onCommit={renaming.commit}
            />
        </Row>
    );
}

function HelpLine({ field }: { field: Field }): JSX.Element {
    const help = shownHelp.value ?? {
        label: titleOf(field),
        text: plain((field.key.kind === "rule" ? typeOf(field) : field.key)?.help ?? ""),
    };
    return (
        <p class="inspector-help">
            <b>{help.label}</b> {help.text}
        </p>
    );
}

/** It outlasts a renaming, so that the rows stay and Tab goes on from the name. */
function identityOf(field: Field): string {
    if (field.key.kind === "rule") return `${pathId(field.path)} ${typeLabel(field)}`;
    const place = field.holder && fieldsOf(field.holder).findIndex(({ name }) => name === field.name);
    return renamingOf(field) ? `${pathId(field.path.slice(0, -1))} ${place}` : pathId(field.path);
}

export function Inspector(): JSX.Element {
    const panel = useRef<HTMLElement>(null);
    const field = inspected.value;
    const back = wayBack.value;
    const id = identityOf(field);
    const hadFocus = panel.current?.contains(document.activeElement);

    // What is typed belongs to this selection, and a press elsewhere changes that before the field would blur.
    useEffect(() => {
        const commit = ({ target }: Event): void => {
            const typing = document.activeElement;
            if (typing instanceof HTMLInputElement && typing !== target && panel.current?.contains(typing))
                typing.blur();
        };
        addEventListener("pointerdown", commit, true);
        return () => removeEventListener("pointerdown", commit, true);
    }, []);
    useLayoutEffect(() => {
        panel.current?.querySelector(".panel-body")?.scrollTo(0, 0);
    }, [id]);
    useLayoutEffect(() => {
        if (hadFocus && document.activeElement === document.body)
            panel.current?.querySelector<HTMLElement>(".panel-body button")?.focus();
    }, [id]);
    useLayoutEffect(() => {
        if (!wantsName.value) return;
        wantsName.value = false;
        const name = panel.current?.querySelector<HTMLInputElement>("[data-key=name] input");
        name?.focus();
        name?.select();
    }, [wantsName.value]);

    return (
        <section ref={panel} class="panel inspector" aria-label="Inspector">
            <Head field={field} />
            <div class="panel-body" onPointerLeave={() => (shownHelp.value = undefined)}>
                {back && (
                    <button type="button" class="visit back" onClick={goBack}>
                        <ArrowLeft size={14} aria-hidden />
                        <span class="name">
                            {ruleOf(field) && !isLink(field) ? "In" : "Back to"} {labelOf(back)}
                        </span>
                    </button>
                )}
                <NameRow field={field} />
                {tables.value && <Contents key={id} field={field} />}
            </div>
            <HelpLine field={field} />
        </section>
    );
}
