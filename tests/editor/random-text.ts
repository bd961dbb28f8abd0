/** Seeded values, and texts of them in every layout that a hand or a tool might give. */
import { isList, isObject, type Json, objectOf, pairsOf } from "../../src/editor/document/values";

const NAMES = ["a", "type", "__proto__", "1", "0", "two words", 'q"uote', "é🦊", "// no", "/* no */", ""];

export class Dice {
    constructor(private state: number) {}

    below(count: number) {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        return Math.floor((this.state / 2 ** 32) * count);
    }

    pick<Choice>(choices: readonly Choice[]) {
        return choices[this.below(choices.length)] as Choice;
    }

    name() {
        return this.pick(NAMES);
    }

    value(depth: number): Json {
        const parts = () => Array.from({ length: this.below(5) }, () => this.value(depth - 1));
        const kind = this.below(depth > 0 ? 6 : 2);
        if (kind === 0) return this.pick([true, false, null, 0, -1.5, 1e21]);
        if (kind === 1) return `${this.name()} ${"long ".repeat(this.below(8))}text`;
        return kind < 4 ? parts() : objectOf(parts().map((part) => [this.name(), part]));
    }
}

/** Every comment is `note N`, each with its own number. */
export function scatter(dice: Dice, whole: Json) {
    const eol = dice.pick(["\n", "\r\n", "\r"]);
    const unit = dice.pick(["\t", "  ", "    "]);
    let notes = 0;
    const gap = (depth: number): string => {
        const line = eol + unit.repeat(depth);
        const kind = dice.below(14);
        if (kind === 0) return ` // note ${notes++}${line}${gap(depth)}`;
        if (kind === 1) return `/* note ${notes++} */${gap(depth)}`;
        if (kind === 2) return `${line}// note ${notes++}${line}`;
        return dice.pick(["", " ", " ", line, line, eol + line]);
    };
    const seldom = (depth: number) => (dice.below(8) === 0 ? gap(depth) : "");
    const write = (value: Json, depth: number): string => {
        if (value === true || value === null) return dice.pick([`${value}`, `${value}`.toUpperCase()]);
        if (!isList(value) && !isObject(value)) return JSON.stringify(value);
        const parts = isList(value)
            ? value.map((item) => write(item, depth + 1))
            : pairsOf(value).map(
                  ([key, item]) => `${JSON.stringify(key)}:${seldom(depth)} ${write(item, depth + 1)}`,
              );
        const inner = parts.map((part) => gap(depth + 1) + part + seldom(depth + 1)).join(",");
        const tail = (parts.length > 0 && dice.below(3) === 0 ? "," : "") + gap(depth);
        return isList(value) ? `[${inner}${tail}]` : `{${inner}${tail}}`;
    };
    return { text: write(whole, 0) + eol, eol };
}
