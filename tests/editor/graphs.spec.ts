/** The Graph tab, by pointer and by keyboard. */
import { expect, type Locator, type Page } from "@playwright/test";
import { fill, open, panel, pick, save, select, test } from "./page";

function partsOf(page: Page) {
    const graph = panel(page, "Graph");
    return {
        graph,
        grip: (name: string) => graph.getByRole("slider", { name, exact: true }),
        button: (name: string) => graph.getByRole("button", { name, exact: true }),
    };
}

/** Of the shape that is drawn for it, without its label. */
async function middleOf(thing: Locator) {
    const box = await thing.locator("circle.body, rect.body").boundingBox();
    if (!box) throw new Error("it is not drawn");
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function dragTo(thing: Locator, to: { x?: number; y?: number }) {
    const { mouse } = thing.page();
    const from = await middleOf(thing);
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x ?? from.x, to.y ?? from.y, { steps: 3 });
    await mouse.up();
}

function linesOnlyIn(text: string, other: string) {
    const others = other.split("\n");
    return text.split("\n").filter((line) => !others.includes(line));
}

test("the flashlight's walk link is made from nothing, dragged, undone, saved and reloaded", async ({
    page,
    studio,
}) => {
    const { graph, grip, button } = partsOf(page);
    const bare = studio
        .read("flashlight.json")
        .replace(/^ *"still":.*\n/m, "")
        .replace(' "weight": "still",', "");
    expect(bare).not.toContain('"still"');
    await open(studio, "flashlight.json", bare);

    await select(page, "stand", "Rules");
    await page.getByRole("button", { name: "Drive weight" }).click();
    await pick(page, "New link from speed");
    await button("Shape").click();
    await page.getByRole("menuitem", { name: "Peak" }).click();
    await grip("Point 1").click();
    await fill(graph, "Point's x", "-0.15");
    await grip("Point 3").click();
    await fill(graph, "Point's x", "2");

    // At 1 m/s the link is halfway down, so standing half hides the walk.
    await grip("Scrub speed").focus();
    await page.keyboard.press("Shift+ArrowRight");
    await expect.poll(() => studio.frame?.controllers[0]?.value).toBe(1);
    const output = graph.getByRole("radio", { checked: true });
    await expect(output).toContainText("0.50");
    const pose = studio.frame?.pose;
    const skeleton = panel(page, "Viewport").locator("canvas").last();
    const drawn = () => skeleton.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const picture = await drawn();

    // It snaps to the tick at 4, and to the height of 0.
    const [start, end] = [await middleOf(grip("Point 2")), await middleOf(grip("Point 3"))];
    await dragTo(grip("Point 3"), { x: 2 * end.x - start.x - 3, y: end.y - 3 });
    await expect(grip("Point 3")).toHaveAttribute("aria-valuetext", "4, 0");
    await expect(output).toContainText("0.75");
    await expect.poll(() => studio.frame?.pose).not.toBe(pose);
    await expect.poll(async () => (await drawn()) === picture).toBe(false);
    await page.keyboard.press("Control+z");
    await expect(grip("Point 3")).toHaveAttribute("aria-valuetext", "2, 0");
    await expect.poll(() => studio.frame?.pose).toBe(pose);

    await fill(graph, "Point's x", "0.15");
    await save(page);
    const saved = studio.read("flashlight.json");
    const [lastLink, stand, ...others] = linesOnlyIn(bare, saved);
    expect(others).toEqual([]);
    expect(linesOnlyIn(saved, bare)).toEqual([
        `${lastLink},`,
        expect.stringMatching(
            /^ {4}"speed_weight": +{"controller": "speed", "curve": \[\[-0.15, 0], \[0, 1], \[0.15, 0]]}$/,
        ),
        expect.stringContaining('"weight": "speed_weight"'),
    ]);
    expect(stand).toContain('"name": "stand"');

    await page.reload();
    await select(page, "speed_weight", "Links");
    await expect(grip("Point 3")).toHaveAttribute("aria-valuetext", "0.15, 0");
});

test("a link keeps the form that it is written in", async ({ page, studio }) => {
    const { graph, grip, button } = partsOf(page);
    const text = `{
  "model": "mannequin.glb",
  "controllers": {"speed": {"range": [0, 4]}, "stance": {}},
  "links": {
    "odd": {"Controller": "speed", "Interpolation": "BEZIER", "Curve": [{"At": ["3", 1.0]}, /* low */ [1, 0]]},
    "<b>fast</b>": {"controller": "speed", "above": 2}
  },
  "rules": [{"type": "animation", "clip": "Walk", "weight": "stance"}]
}`;
    await open(studio, "forms.json", text);

    await select(page, "odd", "Links");
    await grip("Point 2").focus();
    await page.keyboard.press("ArrowLeft");
    await grip("Handle after point 1").focus();
    await page.keyboard.press("Shift+ArrowUp");
    // A point stops at its neighbour.
    await dragTo(grip("Point 1"), { x: (await middleOf(grip("Point 2"))).x + 60 });
    await expect(grip("Point 1")).toHaveAttribute("aria-valuenow", "2.9");
    await page.keyboard.press("Control+z");

    await graph.getByRole("radio", { name: "<b>fast</b>" }).click();
    await grip("Threshold above").focus();
    await page.keyboard.press("Shift+ArrowLeft");

    await select(page, "Walk", "Rules");
    await button("Add a point").click();
    await expect(grip("Point 2")).toBeFocused();
    await page.keyboard.press("Shift+ArrowUp");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Delete");
    await save(page);
    expect(studio.read("forms.json")).toBe(
        text
            .replace('"3"', '"2.9"')
            .replace("[1, 0]", '{"at": [1, 0], "out": [0.63, 0.1]}')
            .replace('"above": 2', '"above": 1')
            .replace(
                '"weight": "stance"',
                `"weight": {"controller": "stance",\n${" ".repeat(61)}"curve": [[0, 0], [0.5, 0.6]]}`,
            ),
    );
});

test("points, transitions and events are edited in their diagrams", async ({ page, studio }) => {
    const { graph, grip, button } = partsOf(page);
    const original = studio.read("shooter.json");
    await open(studio, "shooter.json", original);
    const bodyState = () => studio.frame?.rules[0]?.machine?.state;

    await test.step("a machine", async () => {
        await select(page, "body", "Rules");
        await expect(button("State armed").getByRole("img", { name: "Active" })).toBeVisible();
        await dragTo(button("State roll"), await middleOf(button("State dead")));
        await pick(page, "airborne is above 0.5");
        await expect(button("Transition from roll to dead")).toBeFocused();

        await page.keyboard.press("a");
        await pick(page, "Idle");
        await expect(button("State idle")).toBeFocused();
        await page.keyboard.press("t");
        await pick(page, "idle");
        await pick(page, "jump fires");
        await expect(button("Transition from idle to idle")).toBeFocused();
        await button("State idle").dblclick();
        await expect.poll(bodyState).toBe(3);

        await button("State armed").focus();
        await page.keyboard.press("g");
        await expect.poll(bodyState).toBe(0);
        await page.keyboard.press("Enter");
        await button("State land").focus();
        await page.keyboard.press("Delete");
        await expect(graph.getByRole("button", { name: /^Transition/ })).toHaveCount(3);
    });

    await test.step("a blend space", async () => {
        await button("State move").click();
        await button("Step in").click();
        const [run, sprint] = [await middleOf(grip("Point Run")), await middleOf(grip("Point Sprint"))];
        await dragTo(grip("Point Run"), { x: (run.x + sprint.x) / 2 + 2 });
        await page.keyboard.press("Shift+Tab");
        await page.keyboard.press("ArrowRight");
        await page.mouse.dblclick(run.x, run.y);
        await pick(page, "Run");
        await grip("Point Stroll").focus();
        await page.keyboard.press("Delete");
        await expect(grip("Point Stroll")).toBeHidden();

        await page.mouse.move(run.x, run.y + 50);
        await page.mouse.down();
        await page.mouse.move(sprint.x + 10, run.y + 50);
        await page.mouse.up();
        await expect.poll(() => studio.frame?.controllers[0]?.overridden).toBe(true);
    });

    await test.step("a clip", async () => {
        await select(page, "Walk", "Clips");
        const pose = studio.frame?.pose;
        const right = await middleOf(grip("Event right_step"));
        const [from, to] = [
            await grip("Event right_step").boundingBox(),
            await grip("Event left_step").boundingBox(),
        ];
        const second = ((to?.x ?? 0) - (from?.x ?? 0)) / (0.7667 - 0.2333);
        await dragTo(grip("Event right_step"), { x: right.x + second * (0.4 - 0.2333) + 2 });
        await page.keyboard.press("Tab");
        await page.keyboard.press("Delete");

        await grip("Playhead").focus();
        await page.keyboard.press("Shift+ArrowRight");
        await expect(graph.getByRole("status")).toContainText("alone");
        await expect.poll(() => studio.frame?.pose).not.toBe(pose);
        await page.keyboard.press("a");
        await pick(page, "puff");
        await expect(grip("Event puff")).toBeFocused();
        await page.keyboard.press("ArrowRight");
        await select(page, "body", "Rules");
        await expect.poll(() => studio.frame?.pose).toBe(pose);
    });

    await save(page);
    const saved = studio.read("shooter.json");
    expect(linesOnlyIn(saved, original).map((line) => line.trim().replace(/ +/g, " "))).toEqual([
        '"Walk": {"events": [{"name": "puff", "time": 0.11}, {"name": "right_step", "time": 0.4}]},',
        '{"at": 2.3, "clip": "Trot"},',
        '{"at": 4, "clip": "Run"},',
        '{"at": 5, "clip": "Run"},',
        '"fall": [{"type": "animation", "clip": "Jump_Loop"}]',
        '{"from": ["move"], "to": "jump", "when": ["jump", "grounded"], "duration": 0.2, "fade": "inertial"},',
        '{"from": ["move"], "to": "fall", "when": "airborne", "duration": 0.3, "fade": "inertial"},',
        '{"from": "jump", "to": "fall", "at_end": true, "duration": 0.1}',
        '"dead": [{"type": "animation", "clip": "Death", "loop": false}],',
        '"idle": [{"type": "animation", "clip": "Idle"}]',
        '{"from": "roll", "to": "armed", "window": [1.15, 1.3], "duration": 0.3},',
        '{"from": "roll", "to": "dead", "when": {"controller": "airborne", "above": 0.5}},',
        '{"from": "idle", "to": "idle", "reenter": true, "when": "jump"}',
    ]);
    expect(saved).not.toMatch(/"land"|"clip": "Stroll"/);
});
