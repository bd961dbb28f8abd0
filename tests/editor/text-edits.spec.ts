import { expect, test } from "@playwright/test";
import { offsetAt } from "../../src/editor/document/lines";
import { merge } from "../../src/editor/document/merging";
import { placeProblem, spanOfProblem } from "../../src/editor/document/places";
import { parse } from "../../src/editor/document/syntax";
import {
    type Edit,
    insertItem,
    moveItem,
    removeValue,
    renameKey,
    setValue,
} from "../../src/editor/document/text-edits";
import { entries } from "../../src/editor/document/values";

const FILE = `// A hero.
{
  "model": "hero.glb",

  "controllers": {
    "speed":   {"range": [0, 4.0]},  // metres a second
    "stance":  {"smooth": 0.15},     // 1 is crouched
    "turning": {"wrap": True}        // to the left
  },

  "links": {},

  "rules": [
    // The base.
    {"type": "animation", "clip": "Idle", "speed": "0.5"},

    // Over it.
    {"type": "animation", "clip": "Walk",
     "weight": "speed"},  // fades in
    {"type": "group", "rules": [
      {"type": "ik"},
      {"type": "slot"}]}
  ]
}
`;

const WALK = `    // Over it.
    {"type": "animation", "clip": "Walk",
     "weight": "speed"},  // fades in
`;
const CURVE = [...Array(14).keys()].map((x) => [x, 0.25]);

/** Each edit, and the parts of the file that it replaces. */
const CASES: [string, Edit, ...[string, string][]][] = [
    ["a comment keeps its column", setValue(["controllers", "stance", "smooth"], 0.2), ["0.15},", "0.2}, "]],
    [
        "only what differs is set",
        setValue(["rules", 0], { speed: 0.5, clip: "Run", type: "animation" }),
        ['"Idle"', '"Run"'],
    ],
    ["4.0 is 4", setValue(["controllers", "speed"], { range: [1, 4] }), ["[0, 4.0]", "[1, 4.0]"]],
    ["True is true", setValue(["controllers", "turning"], { wrap: true })],
    ["a line stays one", setValue(["rules", 0, "loop"], false), ['"0.5"}', '"0.5", "loop": false}']],
    [
        "a new entry lines up",
        setValue(["controllers", "aim"], { range: [0, 1] }),
        ["True}        // to the left\n", 'True},       // to the left\n    "aim":     {"range": [0, 1]}\n'],
    ],
    ["a name keeps its place", renameKey(["controllers", "stance"], "low"), ['"stance":  {', '"low":     {']],
    [
        "a first entry has its own line, and is wrapped",
        setValue(["links", "long"], { controller: "speed", curve: CURVE }),
        [
            '"links": {}',
            `"links": {
    "long": {"controller": "speed",
             "curve": [[0, 0.25], [1, 0.25], [2, 0.25], [3, 0.25], [4, 0.25], [5, 0.25], [6, 0.25], [7, 0.25],
                       [8, 0.25], [9, 0.25], [10, 0.25], [11, 0.25], [12, 0.25], [13, 0.25]]}
  }`,
        ],
    ],
    [
        "a missing section is made",
        setValue(["masks", "arm"], ["arm/"]),
        ["  ]\n}", '  ],\n\n  "masks": {\n    "arm": ["arm/"]\n  }\n}'],
    ],
    [
        "the last entry takes its comment along",
        removeValue(["controllers", "turning"]),
        ["0.15},", "0.15} "],
        ['    "turning": {"wrap": True}        // to the left\n', ""],
    ],
    ["a rule takes its comments along", removeValue(["rules", 1]), [WALK, ""]],
    ["brackets close up", removeValue(["rules", 2, "rules", 1]), [',\n      {"type": "slot"}', ""]],
    [
        "a rule is added before the brackets",
        insertItem(["rules", 2, "rules"], 2, { type: "morph" }),
        ['"slot"}', '"slot"},\n      {"type": "morph"}'],
    ],
    [
        "a rule moves into a group",
        moveItem(["rules", 1], ["rules", 2, "rules"], 1),
        [WALK, ""],
        ['"ik"},\n', `"ik"},\n${WALK.replace(/^ /gm, "   ")}`],
    ],
    [
        "a rule moves out of a group",
        moveItem(["rules", 2, "rules", 0], ["rules"], 0),
        ['      {"type": "ik"},\n', ""],
        ["    // The base.", '    {"type": "ik"},\n    // The base.'],
    ],
];

test("an edit shows as just that, with any line ends", () => {
    for (const [name, edit, ...replacements] of CASES) {
        const expected = replacements.reduce((text, [from, to]) => text.replace(from, to), FILE);
        for (const eol of ["\n", "\r\n", "\r"])
            expect.soft(edit(FILE.replaceAll("\n", eol)), name).toBe(expected.replaceAll("\n", eol));
    }
});

test("new values follow the style that a tool has given the file", () => {
    const rule = { type: "animation", clip: "Idle" };
    const added = insertItem(["rules"], 1, rule);
    for (const indent of ["", "\t", "  ", "    "]) {
        const written = (rules: unknown[]) => JSON.stringify({ model: "a.glb", rules }, null, indent);
        expect(added(written([rule]))).toBe(written([rule, rule]));
    }
    expect(added('{\n\t"rules": [\n\t\t{ "type": "ik" },\n\t],\n}')).toBe(
        '{\n\t"rules": [\n\t\t{ "type": "ik" },\n\t\t{ "type": "animation", "clip": "Idle" },\n\t],\n}',
    );
});

test("a comment on a line that several keys share stays", () => {
    const text = '{\n  // Both.\n  "a": 1, "b": 2, // Here too.\n  "c": 3\n}';
    expect(removeValue(["a"])(text)).toBe(text.replace('"a": 1, ', ""));
    expect(removeValue(["b"])(text)).toBe(text.replace(' "b": 2,', ""));
});

test("any name is a name, in the file's order", () => {
    const text = setValue(["constructor"], 4)('{"b": 1, "1": NULL, "__proto__": {"x": 3}}');
    const read = entries({ path: [], value: parse(text).root?.value }).map(({ name, value }) => [
        name,
        value,
    ]);
    expect(read).toEqual([
        ["b", 1],
        ["1", null],
        ["__proto__", { x: 3 }],
        ["constructor", 4],
    ]);
});

test("what cannot be done is refused", () => {
    for (const broken of ["", '{"a": 1', '{"a": 1 "b": 2}', '{"a": 01}', '{"a": 1} x', "{} /* open", "[,]"])
        expect(() => setValue(["a"], 2)(broken), broken).toThrow("syntax error");
    expect(() => moveItem(["rules", 2], ["rules", 2, "rules"], 0)(FILE)).toThrow("into itself");
    expect(() => renameKey(["controllers", "speed"], "stance")(FILE)).toThrow('"stance" already');
    expect(() => setValue(["model", "x"], 1)(FILE)).toThrow("neither a list nor an object");
    expect(() => setValue(["x"], NaN)(FILE)).toThrow("finite");
});

test("a problem's place is in characters, with any line ends, and follows later edits", () => {
    const text = '{\r\n"a": 1,\r"🦊🦊": [0, "b"],\n"c": 2}';
    const placed = placeProblem({ severity: "error", line: 3, column: 11, message: "" }, text);
    expect(placed.path).toEqual(["🦊🦊", 1]);
    const edited = text.replace("1", "1000").replace("2", "2000");
    const span = spanOfProblem(placed, edited);
    expect(edited.slice(span?.start, span?.end)).toBe('"b"');
    expect(offsetAt(text, 99, 99)).toBe(text.length);
});

test("two sides merge unless they collide", () => {
    const faster = setValue(["controllers", "speed", "range", 1], 6);
    const softer = setValue(["controllers", "stance", "smooth"], 0.25);
    const shorter = removeValue(["rules", 0]);
    expect(merge(faster(FILE), FILE, shorter(FILE))).toBe(faster(shorter(FILE)));
    expect(merge(faster(FILE), FILE, softer(FILE))).toBe(faster(softer(FILE)));
    expect(merge(faster(FILE), FILE, FILE.replace("4.0", "5"))).toBeUndefined();
});
