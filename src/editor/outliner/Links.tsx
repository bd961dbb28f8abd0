import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { allFields, type Field, isLink } from "../structure/fields";
import { labelOfUse } from "../structure/labels";
import { namesIn } from "../structure/names";
import { openPicker } from "../widgets/Picker";
import { Tree } from "../widgets/Tree";
import type { Row } from "../widgets/tree-rows";
import { addController, addEntry, newLink } from "./additions";
import { entryRow } from "./entry-rows";
import { iconNamed } from "./icons";
import { ListHead, SearchField } from "./ListHead";
import { LinkOutput, TinyCurve } from "./marks";

function pickNewLink(anchor: Element): void {
    const add = (controller: string): void =>
        void addEntry("link", `${controller}_link`, newLink(controller));
    const controllers = namesIn("controller").map((name) => ({
        name,
        icon: iconNamed("controller"),
        group: "The link reads",
    }));
    const fresh = {
        name: "A new controller",
        icon: Plus,
        group: "The link reads",
        run: () => add(addController()),
    };
    openPicker(anchor, { label: "Add a link", choices: [...controllers, fresh], onPick: add });
}

function linkRow(link: Field): Row {
    const live = (
        <>
            <TinyCurve path={link.path} />
            <LinkOutput path={link.path} />
        </>
    );
    const row = entryRow(link, live);
    return link.path.length === 2 ? row : { ...row, label: labelOfUse(link), class: "flat in-place" };
}

export function Links(): JSX.Element {
    const [search, setSearch] = useState("");
    const links = allFields.value
        .filter(isLink)
        .sort((a, b) => Number(a.path.length > 2) - Number(b.path.length > 2));
    const rows = links
        .map(linkRow)
        .filter(({ label, note }) => `${label} ${note}`.toLowerCase().includes(search));
    return (
        <>
            <ListHead add={{ label: "Add a link", run: pickNewLink }}>
                <SearchField label="Search links" onSearch={setSearch} />
            </ListHead>
            <Tree label="Links" rows={rows} onAdd={pickNewLink}>
                {links.length === 0 && (
                    <p class="hint">
                        A link turns a controller into a rule's weight, time or speed, through a curve that
                        you draw.
                    </p>
                )}
            </Tree>
        </>
    );
}
