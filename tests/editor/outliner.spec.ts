import { expect } from "@playwright/test";
import { openTab, pick, press, row, select, test } from "./page";
import { Panels } from "./panels";

const idle = { type: "animation", clip: "Idle" };
const walk = { type: "animation", clip: "Walk" };

test("rules are built, linked, reordered, muted and soloed", async ({ studio, page }) => {
    const controllers = { speed: { range: [0, 4], value: 1 } };
    const panels = await Panels.open(studio, { controllers });
    await panels.addRule("animation");
    await panels.addRule("animation");
    await panels.button("Drive weight").click();
    await pick(page, "new link from speed");
    await expect(panels.inspector.getByRole("group", { name: "Used by" })).toContainText("Walk: weight");
    await panels.button("Back to Walk").click();
    await expect(panels.inspector.getByRole("combobox", { name: "Weight" })).toContainText("0.25");
    await panels.button("Multiply by").click();
    await pick(page, "a constant");
    await panels.type("Weight, factor 2", "0.5");
    await panels.addRule("bone rotator");
    await panels.type("Weight", "0.75");
    await panels.addRule("group");
    await panels.type("Weight", "0.5");
    // An empty group counts for nothing.
    await panels.expectWeights([1, 0.125, 0.75, 0]);

    await row(page, "Walk").dragTo(row(page, "Group"), { sourcePosition: { x: 50, y: 12 } });
    await expect(row(page, "Walk")).toHaveAttribute("aria-level", "2");
    await panels.expectWeights([1, 0.75, 0.5, 0.0625]);
    await expect(row(page, "Walk").getByRole("meter")).toHaveAttribute(
        "aria-valuetext",
        "0.13, in effect 0.06",
    );
    const positions = { sourcePosition: { x: 50, y: 12 }, targetPosition: { x: 50, y: 2 } };
    await row(page, "Group").dragTo(row(page, "Bone rotator"), positions);
    await panels.expectWeights([1, 0.5, 0.0625, 0.75]);

    // A nested rule shows alone and in full. One that corrects a pose keeps the clips before it.
    await select(page, "Walk");
    await row(page, "Walk").getByRole("button", { name: "Solo" }).click();
    await panels.expectWeights([0, 1, 1, 0]);
    await select(page, "Bone rotator");
    await page.keyboard.press("s");
    await panels.expectWeights([1, 0.5, 0.0625, 1]);
    await expect(panels.outliner.getByRole("status")).toContainText("Solo: Bone rotator");
    await select(page, "Idle");
    await page.keyboard.press("m");
    await panels.expectWeights([0, 0.5, 0.0625, 1]);

    const curve = [
        [0, 0],
        [4, 1],
    ];
    await panels.expectSaved({
        controllers,
        links: { speed_weight: { controller: "speed", curve } },
        rules: [
            { ...idle, enabled: false },
            { type: "group", weight: 0.5, rules: [{ ...walk, weight: ["speed_weight", 0.5] }] },
            { type: "bone_rotator", bones: ["head"], axis: [0, 1, 0], angle: [-30, 30], weight: 0.75 },
        ],
    });
    await panels.outliner.getByRole("button", { name: "End solo" }).click();
    await panels.expectWeights([0, 0.5, 0.0625, 0.75]);
});

const OLD = { controller: "go", link: "going", mask: "arm", socket: "eye", machine: "body", state: "walk" };

function named({ controller, link, mask, socket, machine, state }: typeof OLD, from: unknown) {
    return {
        controllers: { [controller]: { vector: [0, 1, 1] } },
        links: { [link]: { controller } },
        masks: { [mask]: ["arm.L/"] },
        runtime_masks: [mask],
        sockets: { [socket]: { bone: "head" } },
        rules: [
            {
                type: "state_machine",
                name: machine,
                states: { idle: [idle], [state]: [walk] },
                transitions: [
                    { from: "idle", to: state, when: [link, controller] },
                    { from, to: "idle", when: { controller, below: 0.5 } },
                ],
            },
            {
                type: "track_to",
                bones: mask,
                goal: controller,
                relative_to: socket,
                weight: { state: `${machine}/${state}` },
            },
            // Only a label, which is no use of the controller.
            { type: "mirror", name: "go", weight: 0 },
        ],
    };
}

test("renaming takes the uses along in one step, and deleting names them", async ({ studio, page }) => {
    const panels = await Panels.open(studio, named(OLD, "w*"));
    const rename = async (old: string, name: string) => {
        await select(page, old);
        await page.keyboard.press("F2");
        await page.keyboard.insertText(name);
        await page.keyboard.press("Enter");
        await expect(row(page, name)).toHaveAttribute("aria-selected", "true");
    };

    // Solo holds a machine in the state that the rule is in.
    await select(page, "walk");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("s");
    await expect(row(page, "walk").getByRole("meter")).toHaveAttribute(
        "aria-valuetext",
        /^1.00.*present state/,
    );
    await page.keyboard.press("s");
    await expect(row(page, "idle").getByRole("meter")).toHaveAttribute("aria-valuetext", /present state/);

    const names = {
        controller: "<b>pace</b>",
        link: "moving",
        mask: "left",
        socket: "lens",
        machine: "legs",
        state: "a/b",
    };
    await rename("body", names.machine);
    await rename("walk", names.state);
    await openTab(page, "Rig");
    await rename("arm", names.mask);
    await rename("eye", names.socket);
    await openTab(page, "Links");
    await rename("going", names.link);
    await panels.button("Go to go").click();
    await panels.type("Name", names.link);
    await expect(panels.inspector.getByRole("textbox", { name: "Name" })).toHaveAttribute(
        "aria-invalid",
        "true",
    );
    await panels.type("Name", names.controller);
    await panels.expectSaved(named(names, [names.state]));

    await panels.button("Delete").click();
    await expect(page.getByRole("menu")).toHaveAccessibleName("“<b>pace</b>” is used in 4 places");
    await page.getByRole("menuitem", { name: "Delete it anyway" }).click();
    await select(page, "moving");
    await expect(row(page, "moving").getByRole("img")).toHaveAccessibleName(/^error/);
    await expect(
        panels.inspector.getByRole("group", { name: "Controller" }).getByRole("alert"),
    ).toContainText("there is no controller");
    for (let steps = 0; steps < 7; steps++) await page.keyboard.press("Control+z");
    await panels.expectSaved(named(OLD, "w*"));
});

test("a stack is built by keyboard alone", async ({ studio, page }) => {
    const panels = await Panels.open(studio);
    const tabTo = async (name: string) => {
        const focused = () =>
            page.evaluate(
                () => document.activeElement?.matches("[role=tabpanel]") || document.activeElement?.ariaLabel,
            );
        for (let presses = 0; (await focused()) !== name; presses++) {
            expect(presses, `Tab never reached ${name}`).toBeLessThan(80);
            await press(page, "Tab");
        }
    };
    await tabTo("Rules");
    await press(page, "Insert");
    await pick(page, "animation");
    await press(page, "Control+d", "F2");
    await page.keyboard.type("dropped");
    await press(page, "Escape", "F2");
    await page.keyboard.type("stride");
    await press(page, "Enter", "Insert");
    await pick(page, "group");
    await press(
        page,
        "Alt+ArrowUp",
        "ArrowDown",
        "Alt+ArrowRight",
        "Control+d",
        "Alt+ArrowLeft",
        "Alt+ArrowUp",
        "Alt+ArrowUp",
    );
    await panels.expectSaved({
        rules: [{ ...idle, name: "stride_2" }, idle, { type: "group", rules: [{ ...idle, name: "stride" }] }],
    });

    await press(page, "Delete", "End", "Shift+F10", "m", "Enter");
    await tabTo("Clip");
    await press(page, "Enter");
    await pick(page, "walk");
    await tabTo("Speed");
    await press(page, "ArrowUp", "ArrowUp");
    await tabTo("Loop");
    await press(page, "Space");
    const rules = [{ ...walk, name: "stride", enabled: false, speed: 1.2, loop: false }];
    await panels.expectSaved({ rules: [idle, { type: "group", rules }] });
});
