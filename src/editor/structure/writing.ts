/** Edits of fields, which spell out what is written in short when they have to. */
import { type Edit, insertItem, removeValue, setValue } from "../document/text-edits";
import { isList, isObject, type Json } from "../document/values";
import { type Field, fieldsOf, isShort, isTarget } from "./fields";
import { starterFor } from "./starters";

function sharesPath({ path, holder }: Field): boolean {
    return holder?.path.length === path.length;
}

export function put(field: Field, value: Json): Edit {
    const { holder, path } = field;
    const step = path.at(-1);
    if (!holder) return setValue(path, value);
    if (sharesPath(field)) return put(holder, value);
    if (typeof step !== "string" || isObject(holder.value)) return setValue(path, value);
    const first = isShort(holder) ? fieldsOf(holder)[0] : undefined;
    return put(holder, {
        ...(first && { [first.key.name]: first.value ?? starterFor(first) }),
        [step]: value,
    });
}

/** Adds to a list or a target, by default at its end. */
export function insert(list: Field, value: Json, index = Infinity): Edit {
    if (isList(list.value)) return insertItem(list.path, Math.min(index, list.value.length), value);
    const others = fieldsOf(list).map((item) => item.value ?? null);
    return put(list, others.length === 0 && isTarget(list.key) ? value : others.toSpliced(index, 0, value));
}

/** Whether an empty one is only clutter, or would not mean what leaving it out does. */
function goesWhenEmpty({ key, holder, name }: Field): boolean {
    const isMember = holder !== undefined && holder.key.item !== key;
    const isClipEntry = name !== undefined && key.kind === "object" && key.name === "clip";
    return isClipEntry || (isMember && !key.required && key.name !== "rules");
}

export function remove(field: Field): Edit {
    const { holder } = field;
    const isLast = Object.keys(holder?.value ?? {}).length === 1;
    if (holder && (sharesPath(field) || (isLast && goesWhenEmpty(holder)))) return remove(holder);
    return removeValue(field.path);
}
