import { expect } from "@playwright/test";
import { parse } from "jsonc-parser";
import { existsSync, readFileSync } from "node:fs";
import { FOX } from "./host";
import { button, pick, press, save, test } from "./page";
import { Panels } from "./panels";

test("a fox gets an animator from its model, with no bone or clip chosen by hand", async ({
    studio,
    page,
}) => {
    test.skip(!existsSync(FOX), `${FOX} is absent`);
    studio.write("Fox.glb", readFileSync(FOX));
    await studio.edit("Fox.glb", "-o", "fox.json");
    await expect.poll(() => studio.frame?.paused).toBe(true);
    const panels = new Panels(studio);
    const describeController = async (name: string, ...range: string[]) => {
        await expect(panels.inspector.getByRole("textbox", { name: "Name" })).toBeFocused();
        for (const text of [name, ...range]) {
            await page.keyboard.insertText(text);
            await press(page, "Tab");
        }
    };

    await button(page, "Add a controller").click();
    await describeController("speed", "0", "300");
    await panels.addRule("blend space");
    await panels.button("Add a point").click();
    await expect(panels.inspector.getByRole("textbox", { name: "At x" })).toHaveValue("75");
    await press(page, "Control+z");
    await panels.outliner.getByRole("treeitem").first().click();
    await panels.addRule("bone rotator");
    await panels.button("Drive amount").click();
    await pick(page, "a new controller");
    await describeController("look", "-30", "30");
    await panels.addRule("spring");
    await panels.addRule("feet");
    await save(page);

    const leg = (root: string, tip: string) => ({ root: `b_${root}`, tip: `b_${tip}` });
    expect(parse(studio.read("fox.json"))).toMatchObject({
        controllers: { speed: { range: [0, 300] }, look: { range: [-30, 30] } },
        rules: [
            {
                x: "speed",
                points: [
                    { at: 0, clip: "Survey", sync: false },
                    { at: 150, clip: "Walk" },
                    { at: 300, clip: "Run" },
                ],
            },
            { bones: ["b_Head_05"], amount: "look" },
            { bones: ["b_Tail01_012/"] },
            {
                hips: "b_Hip_01",
                legs: expect.arrayContaining([
                    leg("LeftLeg01_015", "LeftFoot01_017"),
                    leg("RightLeg01_019", "RightFoot01_021"),
                    leg("LeftUpperArm_09", "LeftHand_011"),
                    leg("RightUpperArm_06", "RightHand_08"),
                ]),
            },
        ],
    });
    await button(page, "Sweep").click();
    await expect(page.getByText("It found nothing.")).toBeVisible();
});
