import { diff3Merge } from "node-diff3";
import { parse } from "./syntax";

function linesOf(text: string): string[] {
    return text.split(/(?<=\r\n|\r(?!\n)|\n)/);
}

/** Where both sides have changed neighbouring lines and neither has added or removed one, each line can still
 * be from one side. */
function mergeByLine({ a, o, b }: Record<"a" | "o" | "b", string[]>): (string | undefined)[] {
    if (a.length !== o.length || b.length !== o.length) return [undefined];
    return o.map((line, i) => (a[i] === line ? b[i] : b[i] === line || b[i] === a[i] ? a[i] : undefined));
}

/** Both sides' changes, unless they collide, or together break a text that each leaves whole. */
export function merge(mine: string, original: string, theirs: string): string | undefined {
    const regions = diff3Merge(linesOf(mine), linesOf(original), linesOf(theirs));
    const lines = regions.flatMap(({ ok, conflict }) => (conflict ? mergeByLine(conflict) : (ok ?? [])));
    if (lines.includes(undefined)) return undefined;
    const merged = lines.join("");
    return parse(merged).root || !parse(mine).root || !parse(theirs).root ? merged : undefined;
}
