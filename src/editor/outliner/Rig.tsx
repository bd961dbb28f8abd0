import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fieldsOf, section } from "../structure/fields";
import { Menu } from "../widgets/Menu";
import { Tree } from "../widgets/Tree";
import { addMask, addSocket } from "./additions";
import { useBoneRows } from "./bone-rows";
import { entryRow } from "./entry-rows";
import { iconNamed } from "./icons";
import { ListHead, SearchField } from "./ListHead";

export function Rig(): JSX.Element {
    const [search, setSearch] = useState("");
    const entries = ["masks", "sockets"]
        .flatMap((name) => fieldsOf(section(name)))
        .map((entry) => entryRow(entry));
    const additions = [
        { label: "Add a mask", icon: iconNamed("mask"), run: addMask },
        { label: "Add a socket", icon: iconNamed("socket"), run: addSocket },
    ];
    const bones = useBoneRows(search).map((row) => ({ ...row, actions: () => additions }));
    return (
        <>
            <div class="list-head">
                <span class="name">
                    {entries.length > 0 ? "Masks and sockets" : "No masks or sockets yet"}
                </span>
                <Menu label="Add a mask or a socket" text="Add" icon={Plus} actions={additions} />
            </div>
            {entries.length > 0 && (
                <div class="rig-entries">
                    <Tree label="Masks and sockets" rows={entries} />
                </div>
            )}
            <ListHead>
                <SearchField label="Search bones" onSearch={setSearch} />
            </ListHead>
            <Tree label="Bones" rows={bones} />
        </>
    );
}
