/** What the inspector shows of each kind of thing. */
import { Play, Scissors } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../document/draft";
import { asText, items, member } from "../document/values";
import { send } from "../link/connection";
import { addCut } from "../outliner/additions";
import { durationOf } from "../outliner/Clips";
import { ruleOutline } from "../state/host";
import { type Field, fieldOf, fieldsOf, isLink, isRuleList, section } from "../structure/fields";
import { usesOfEntry } from "../structure/renaming";
import { insert, remove } from "../structure/writing";
import { Button } from "../widgets/Button";
import { Picker } from "../widgets/Picker";
import { FieldRow } from "./FieldRow";
import { Members } from "./Members";
import { Row } from "./Row";
import { Uses } from "./Visits";

/** The outliner and the controllers' panel list these. */
const LISTED = ["rules", "links", "controllers", "masks", "sockets", "clips"];

function SlotPlayer({ rule }: { rule: Field }): JSX.Element | null {
    const slot = ruleOutline(rule.path)?.slot;
    const [last, setLast] = useState<string | undefined>(undefined);
    if (!slot) return null;
    const clip = last !== undefined && slot.clips.includes(last) ? last : slot.clips[0];
    const play = (name = ""): void => (
        setLast(name),
        void send({ type: "play", slot: slot.handle, clip: name })
    );
    return (
        <div class="inspector-section" role="group" aria-label="Try it">
            <h3>Try it</h3>
            <div class="side-by-side">
                <Picker label="Clip to play" value={clip} choices={slot.clips} onPick={play} />
                <Button label="Play" icon={Play} disabled={clip === undefined} onClick={() => play(clip)} />
            </div>
        </div>
    );
}

function RuntimeSwitch({ mask }: { mask: Field }): JSX.Element {
    const list = section("runtime_masks");
    const listed = fieldsOf(list).find(({ value }) => value === mask.name);
    const label = "Game may set";
    const toggle = (): void =>
        void change("Change runtime masks", listed ? remove(listed) : insert(list, mask.name ?? ""));
    return (
        <Row field={{ ...list, value: listed?.value }} label={label} end={<span />}>
            <input type="checkbox" aria-label={label} checked={listed !== undefined} onChange={toggle} />
        </Row>
    );
}

function ClipKeys({ clip }: { clip: Field }): JSX.Element {
    const name = clip.name ?? "";
    const isCut = asText(member(clip, "from").value) !== undefined;
    return (
        <>
            <div class="side-by-side clip-facts">
                <span class="name">{durationOf(name)}</span>
                <Button label="Cut a new clip" icon={Scissors} onClick={() => addCut(name)} />
            </div>
            <Members field={clip} shownElsewhere={isCut ? [] : ["from", "range"]} />
        </>
    );
}

function Keys({ field }: { field: Field }): JSX.Element {
    if (!field.holder) return <Members field={field} shownElsewhere={LISTED} />;
    if (field.key.kind === "rule") return <Members field={field} shownElsewhere={["name"]} />;
    if (isRuleList(field.key)) return <FieldRow field={field} label="Rules" />;
    if (field.key.name === "clip") return <ClipKeys clip={field} />;
    if (field.key.kind !== "bones") return <Members field={field} />;
    return (
        <>
            <RuntimeSwitch mask={field} />
            <FieldRow field={field} label="Bones" />
        </>
    );
}

export function Contents({ field }: { field: Field }): JSX.Element {
    const isEntry = field.path.length === 2 && field.name !== undefined;
    const uses = isEntry ? usesOfEntry(field) : isLink(field) ? [field] : undefined;
    const none = field.key.name === "socket" ? "No rule. The game can ask for it by name." : "Nothing yet.";
    return (
        <>
            <Keys field={field} />
            {field.key.kind === "rule" && <SlotPlayer rule={field} />}
            {uses && <Uses uses={uses} none={none} />}
            {!field.holder && items(fieldOf(field, "rules")).length === 0 && (
                <p class="hint">Begin with “Add a rule”, at the left. What you select is edited here.</p>
            )}
        </>
    );
}
