import { expect } from "@playwright/test";
import { weighBones } from "../../src/editor/inspector/bone-weights";
import { pick, press, select, test } from "./page";
import { Panels } from "./panels";

test("every type of rule loads as it is added, and has an editor for each key", async ({ studio, page }) => {
    const panels = await Panels.open(studio);
    const { types = [], rule: common = [] } = studio.hello?.tables ?? {};
    expect(types.length).toBeGreaterThan(20);
    await panels.outliner.getByRole("tree").focus();
    for (const type of types) {
        await page.keyboard.press("Insert");
        await pick(page, type.name);
        if (type.name === "animator") await pick(page, "look.json");
        await expect(panels.inspector.getByRole("heading").first()).toHaveText(
            new RegExp(`^${type.name.replace("_", " ")}$`, "i"),
        );
        await panels.button("More settings").dispatchEvent("click");
        const edited = await panels.inspector
            .locator(".panel-body > [data-key]:has(.key-editor :is(input, button))")
            .evaluateAll((rows) => rows.map((row) => row.dataset.key));
        expect(edited.sort(), type.name).toEqual([...type.keys, ...common].map(({ name }) => name).sort());
        // Out of a group, so that the next rule does not go into it.
        await page.keyboard.press("Home");
    }
    await expect.poll(() => studio.frame?.rules.length).toBe(types.length + 1);
    expect(studio.notices.flatMap((notice) => (notice.type === "loaded" ? notice.problems : []))).toEqual([]);
});

test("a mask is made in the bone tree, and keys take their other forms", async ({ studio, page }) => {
    const walk = { type: "animation", clip: "Walk" };
    const reach = { type: "ik", root: "arm.R", tip: "hand.R", goal: [0, 1, 1] };
    const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const slot = { type: "slot", name: "gesture", clips: ["Press"] };
    const panels = await Panels.open(studio, {
        rules: [walk, { ...reach, goal_rotation: quarterTurn, REACH: "0.4" }, slot],
    });
    const bone = (name: string) => panels.inspector.getByRole("treeitem", { name, exact: true });

    await select(page, "Walk");
    await panels.choose("Bones", "a new mask");
    await bone("chest").getByRole("button", { name: "Its whole branch" }).click();
    await bone("neck").getByRole("button", { name: "Its whole branch" }).click();
    await bone("spine").locator(".name").click();
    await panels.type("Weight of the bone", "0.5");
    await expect(bone("forearm.L")).toHaveText("forearm.L1");
    await expect(bone("head")).toHaveText("head");
    await panels.inspector.getByRole("searchbox").fill("toe.l");
    await expect(panels.inspector.getByRole("treeitem")).toHaveCount(1);
    await press(page, "ArrowDown", "ArrowDown", "b", "-");
    await panels.inspector.getByRole("checkbox", { name: "Game may set" }).check();

    await panels.outliner.getByRole("searchbox").fill("middle1.R");
    await select(page, "middle1.R");
    await select(page, "IK", "Rules");
    await panels.inspector
        .getByRole("group", { name: "Tip", exact: true })
        .getByRole("button", { name: "Use the selected bone" })
        .click();
    await expect(panels.inspector.getByRole("textbox", { name: "Goal rotation y" })).toHaveValue("90");
    await panels.type("Goal rotation x", "10");
    await panels.button("More of reach").click();
    await panels.type("Center y", "1");
    await panels.button("Drive goal by a controller").click();
    await pick(page, "a new controller");
    await panels.expectSaved({
        controllers: { goal: { vector: [0, 1, 1] } },
        masks: { mask: { "chest/": 1, "neck/": 0, spine: 0.5, "toe.L": 0.9 } },
        runtime_masks: ["mask"],
        rules: [
            { ...walk, bones: "mask" },
            {
                ...reach,
                tip: "middle1.R",
                goal: "goal",
                goal_rotation: [10, 90, 0],
                REACH: { radius: "0.4", center: [0, 1, 0] },
            },
            slot,
        ],
    });

    await select(page, "gesture");
    await panels.button("Play").click();
    await expect.poll(() => studio.frame?.rules[2]?.playing?.clip).toBe("Press");
});

test("the entry nearest to a bone wins, and a real name wins over the notations", () => {
    const bones = ["a", "b", "c", "c/", "d"].map((name, index) => ({ name, parent: index - 1 }));
    const listed = Object.entries({ "#0/": 0.25, b: 1, "c/": 0.5 });
    const entries = listed.map(([name, weight]) => ({ name, weight, path: [name], value: weight }));
    expect(weighBones(bones, entries).map(({ weight }) => weight)).toEqual([0.25, 1, 0.25, 0.5, 0.25]);
});
