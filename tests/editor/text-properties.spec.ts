import { expect, test } from "@playwright/test";
import { parse as parseByLibrary } from "jsonc-parser";
import { spawnSync } from "node:child_process";
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isWithin } from "../../src/editor/document/paths";
import { itemAt, parse } from "../../src/editor/document/syntax";
import * as edits from "../../src/editor/document/text-edits";
import { child, entries, isList, isObject, items, objectOf, pairsOf } from "../../src/editor/document/values";
import type { Json, Spot } from "../../src/editor/document/values";
import type { Path } from "../../src/editor/link/protocol";
import { sourceFolder } from "./host";
import { buildFolder } from "./playwright.config";
import { Dice, scatter } from "./random-text";

function spotsOf(spot: Spot): Spot[] {
    return [...items(spot), ...entries(spot)].flatMap((part) => [part, ...spotsOf(part)]);
}

/** The same edits on plain values. Giving no values removes, and giving two inserts. */
function replace(whole: Json, [step, ...rest]: Path, by: (old: Json) => Json[]): Json {
    const within = (old: Json) => (rest.length > 0 ? [replace(old, rest, by)] : by(old));
    if (isList(whole)) return whole.flatMap((item, i) => (i === step ? within(item) : [item]));
    if (!isObject(whole)) return whole;
    return objectOf(
        pairsOf(whole).flatMap(([key, item]) => (key === step ? within(item) : [item]).map((v) => [key, v])),
    );
}

function ordered(value: Json | undefined, sorts: boolean): unknown {
    if (!isObject(value)) return isList(value) ? value.map((item) => ordered(item, sorts)) : value;
    const pairs = pairsOf(value).map(([key, item]) => [key, ordered(item, sorts)] as const);
    return { pairs: sorts ? pairs.sort(([a], [b]) => (a < b ? -1 : 1)) : pairs };
}

interface Trial {
    edit: edits.Edit;
    expected: Json;
    /** Whose comments may go. */
    loses?: Path;
    keepsOldOrder?: boolean;
}

function chooseTrial(dice: Dice, whole: Json): Trial | undefined {
    const spots = spotsOf({ path: [], value: whole });
    const { path, value: old = null } = dice.pick(spots);
    const value = dice.value(dice.below(4));
    const list = dice.pick(spots.filter((spot) => isList(spot.value))) as Spot | undefined;
    const index = dice.below((list ? items(list).length : 0) + 1);
    const insert = (into: Json, item: Json) =>
        replace(into, list?.path ?? [], (was) => [(was as Json[]).toSpliced(index, 0, item)]);
    const name = `${dice.name()}2`;
    switch (dice.below(7)) {
        case 0: {
            const expected = replace(whole, path, () => [value]);
            return { edit: edits.setValue(path, value), expected, loses: path, keepsOldOrder: true };
        }
        case 1:
            return { edit: edits.removeValue(path), expected: replace(whole, path, () => []), loses: path };
        case 2:
            return (
                list && { edit: edits.insertItem(list.path, index, value), expected: insert(whole, value) }
            );
        case 3: {
            if (!list || typeof path.at(-1) !== "number" || isWithin(list.path, path)) return;
            const marked = insert(
                replace(whole, path, () => ["moved"]),
                old,
            );
            const mark = spotsOf({ path: [], value: marked }).find((spot) => spot.value === "moved");
            const expected = replace(marked, mark?.path ?? [], () => []);
            return { edit: edits.moveItem(path, list.path, index), expected };
        }
        case 4: {
            if (!isList(old)) return;
            const shuffled = old.reduce<Json[]>(
                (all, item, i) => all.toSpliced(dice.below(i + 1), 0, item),
                [],
            );
            if (shuffled.every((item) => typeof item === "number")) return;
            const expected = replace(whole, path, () => [shuffled]);
            return { edit: edits.setValue(path, shuffled), expected, keepsOldOrder: true };
        }
        default: {
            if (!isObject(old) || Object.hasOwn(old, name)) return;
            const [first, ...others] = pairsOf(old);
            const expecting = (pairs: [string, Json][]) => replace(whole, path, () => [objectOf(pairs)]);
            return first && dice.below(2)
                ? {
                      edit: edits.renameKey([...path, first[0]], name),
                      expected: expecting([[name, first[1]], ...others]),
                  }
                : {
                      edit: edits.setValue([...path, name], value),
                      expected: expecting([...pairsOf(old), [name, value]]),
                  };
        }
    }
}

/** What stands between a value's neighbours. */
function surroundings(text: string, at: Path) {
    const { root } = parse(text);
    const container = itemAt(root, at.slice(0, -1))?.node ?? root;
    const index = container?.items.findIndex(({ step }) => step === at.at(-1)) ?? 0;
    const from = container?.items[index - 1]?.end ?? container?.start;
    return { from: from ?? 0, to: container?.items[index + 1]?.start ?? container?.end ?? 0 };
}

test("any edit of any layout gives the expected value, and keeps other comments and the line ends", () => {
    let trials = 0;
    for (let seed = 1; seed <= 500; seed++) {
        const dice = new Dice(seed * 7919);
        let whole: Json = { first: dice.value(3), second: [dice.value(2), dice.value(2)] };
        const scattered = scatter(dice, whole);
        let { text } = scattered;
        for (let round = 0; round < 8 && Object.keys(whole ?? {}).length > 0; round++) {
            const trial = chooseTrial(dice, whole);
            if (!trial) continue;
            const edited = trial.edit(text);
            const story = `seed ${seed}, round ${round}:\n${text}\n${edited}`.replaceAll("\r", "\n");
            whole = parse(edited).root?.value ?? null;
            const sorts = trial.keepsOldOrder ?? false;
            assert.deepEqual(ordered(whole, sorts), ordered(trial.expected, sorts), story);

            const notes = (within: string): string[] => within.match(/note \d+/g) ?? [];
            const { from, to } = trial.loses ? surroundings(text, trial.loses) : { from: 0, to: 0 };
            const mayGo = notes(text.slice(from, to));
            const others = (within: string) => notes(within).filter((note) => !mayGo.includes(note));
            assert.deepEqual(others(edited).sort(), others(text).sort(), story);
            assert.doesNotMatch(edited.replaceAll(scattered.eol, ""), /[\r\n]/, story);
            text = edited;
            trials += 1;
        }
    }
    expect(trials).toBeGreaterThan(2000);
});

const ANIMATORS = ["flashlight", "shooter", "keypad", "explorer", "sentry"];
const read = (name: string) => readFileSync(path.join(sourceFolder, "animators", `${name}.json`), "utf8");

test("in our own animators an edit changes no line but its own", () => {
    const dice = new Dice(1);
    for (const text of ANIMATORS.map(read)) {
        const whole = parseByLibrary(text) as Json;
        expect(parse(text).root?.value).toEqual(whole);
        expect(edits.setValue([], whole)(text)).toBe(text);
        const spots = spotsOf({ path: [], value: whole });
        for (let round = 0; round < 60; round++) {
            const spot = dice.pick(spots);
            const { from, to } = surroundings(text, spot.path);
            const above = text.slice(0, text.lastIndexOf("\n", from) + 1);
            const below = text.slice(text.indexOf("\n", to));
            const last = spot.path.at(-1);
            for (const edit of [
                edits.removeValue(spot.path),
                edits.setValue(
                    [],
                    replace(whole, spot.path, () => [7]),
                ),
                typeof last === "number"
                    ? edits.insertItem(spot.path.slice(0, -1), last, dice.value(2))
                    : edits.renameKey(spot.path, "renamed"),
            ]) {
                const edited = edit(text);
                assert.ok(edited.startsWith(above) && edited.endsWith(below), spot.path.join("."));
            }
        }
    }
});

test("sinew check takes our animators after many edits", () => {
    const folder = test.info().outputPath();
    cpSync(path.join(sourceFolder, "animators"), folder, { recursive: true });
    const dice = new Dice(2);
    for (const name of ANIMATORS) {
        let text = read(name).replaceAll("\n", dice.pick(["\n", "\r\n", "\r"]));
        text = edits.insertItem(["rules"], 0, { type: "group", rules: [] })(text);
        for (let round = 0; round < 12; round++) {
            const rules = items(child({ path: [], value: parse(text).root?.value }, "rules"));
            const rule = dice.pick(rules.slice(1)) as Spot | undefined;
            const link = {
                controller: `c${round}`,
                curve: [...Array(round + 2).keys()].map((x) => [x / 13, 0.125]),
            };
            text = [
                edits.setValue(["controllers", `c${round}`], { smooth: 0.1 }),
                edits.setValue(["links", `${round}`], link),
                edits.insertItem(["rules"], rules.length, {
                    type: "animation",
                    clip: "Idle",
                    weight: `${round}`,
                }),
                ...(rule ? [edits.setValue([...rule.path, "comment"], `é🦊 "${round}"`)] : []),
                edits.moveItem(["rules", 1], ["rules", 0, "rules"], round),
            ].reduce((edited, edit) => edit(edited), text);
        }
        const file = path.join(folder, `${name}.json`);
        writeFileSync(file, text);
        const { status, stderr } = spawnSync(path.join(buildFolder, "sinew"), ["check", file], {
            encoding: "utf8",
        });
        expect(status, stderr).toBe(0);
    }
});
