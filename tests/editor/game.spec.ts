import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "./host";
import { buildFolder } from "./playwright.config";
import { button, heading, origin, pause, slider, withoutWebGl } from "./viewing";

/** The head turns by 40 degrees over the range of the speed that the game sets. */
const animator = (topSpeed: number) =>
    JSON.stringify({
        model: "mannequin.glb",
        controllers: { speed: { range: [0, topSpeed], feed: "speed" } },
        sockets: { eyes: { bone: "head" } },
        rules: [{ type: "bone_rotator", bones: ["head"], axis: [0, 1, 0], angle: [0, 40], amount: "speed" }],
    });

/** The head's turn in each update of `sinew play`. */
function playedTurns(folder: string, script: string) {
    const words = ["play", "game.json", "--script", script, "--json"];
    const lines = execFileSync(path.join(buildFolder, "sinew"), words, { cwd: folder, maxBuffer: 1e8 });
    return String(lines)
        .trim()
        .split("\n")
        .map((line) => {
            const { sockets } = JSON.parse(line) as { sockets: { eyes: number[] } };
            const [y = NaN, , w = NaN] = sockets.eyes.slice(4);
            return (2 * Math.atan(y / w) * 180) / Math.PI;
        });
}

test("a running game is watched, overridden, edited, rewound and replayed", async ({ page, studio }) => {
    studio.write("game.json", animator(4));
    await withoutWebGl(page);
    await page.goto((await studio.start("examples/live", "game.json")).address);
    await expect(page.getByText("Running game")).toBeVisible();
    await expect(button(page, "Drive")).toBeHidden();
    const turn = () => heading(studio.frame?.sockets[0]);
    const time = () => studio.frame?.time ?? NaN;
    const speed = page.getByLabel("Value of speed");
    const pick = async (name: string) => {
        await page.getByRole("combobox", { name: "Instance" }).click();
        await page.getByRole("option", { name }).click();
    };

    // The guard stands, and the hero walks at 1.25.
    await pick("guard");
    await expect(speed).toHaveValue("0");
    await slider(page, "speed").fill("3");
    await expect.poll(turn).toBeCloseTo(30, 1);
    expect(origin(studio.frame?.place)).toEqual({ x: 0, y: 0, z: 0 });
    await pick("hero");
    await expect(speed).toHaveValue("1.25");
    await expect(button(page, "Release speed")).toBeHidden();
    await expect.poll(turn).toBeCloseTo(12.5, 1);

    // It is the game's own update that holds its speed to the new range, with nothing saved.
    await page.getByRole("tab", { name: "JSON" }).click();
    await page.locator(".cm-content").fill(animator(1));
    await expect(speed).toHaveValue("1");
    await expect.poll(turn).toBeCloseTo(40, 1);
    expect(studio.read("game.json")).toBe(animator(4));
    await expect.poll(time).toBeGreaterThan(time() + 0.6);

    await pause(studio);
    const pausedAt = time();
    await slider(page, "speed").fill("0.25");
    await button(page, "Step").click();
    await expect.poll(time).toBeCloseTo(pausedAt + 1 / 60, 3);
    await expect.poll(turn).toBeCloseTo(10, 1);
    await page.getByRole("slider", { name: "Rewind" }).fill("-0.5");
    await expect.poll(() => studio.frame?.behind).toBeCloseTo(0.5, 1);
    expect(turn()).toBeCloseTo(40, 1);
    await button(page, "Back to live").click();
    await expect.poll(turn).toBeCloseTo(10, 1);

    await button(page, "Save").click();
    await expect.poll(() => studio.read("game.json")).toBe(animator(1));
    const [script] = await Promise.all([
        page.waitForEvent("download"),
        button(page, "Save as script").click(),
    ]);
    expect(script.suggestedFilename()).toBe("game.steps.json");
    const turns = playedTurns(studio.folder, await script.path());
    expect(turns.at(-30)).toBeCloseTo(40, 1);
    expect(turns.at(-1)).toBeCloseTo(10, 1);

    await button(page, "Release speed").click();
    await button(page, "Play").click();
    await expect.poll(turn).toBeCloseTo(40, 1);
});
