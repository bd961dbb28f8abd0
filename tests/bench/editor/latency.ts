/** How long the editor takes from a slider or a curve to the new pose.
 * The Quaternius shooter walks meanwhile. A run without the GPU's work stands for a machine that has one. */
import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sourceFolder, test } from "../../editor/host";
import { dropRasterizing, type Probed, timeAnswers } from "./probes";

const WARM_UP = 10;
const MOST_SAMPLES = 300;
const LEAST_SAMPLES = 10;
const MOST_MILLISECONDS = 30_000;
const BOUND_MILLISECONDS = 16;
const TWIN = path.join(sourceFolder, "tests/data/quaternius_shooter.json");

/** Presses an arrow key five times and its opposite five times, over and over. */
async function measure(page: Page, control: Locator, keys: readonly [string, string]) {
    await control.focus();
    const end = performance.now() + MOST_MILLISECONDS;
    let i = 0;
    for (; i < WARM_UP + (performance.now() < end ? MOST_SAMPLES : LEAST_SAMPLES); i++) {
        await page.keyboard.press(keys[i % 10 < 5 ? 0 : 1]);
        await page.evaluate(() => (window as unknown as Probed).answered);
        // Uneven pauses, so that inputs fall all over the host's tick and the page's.
        await sleep(10 + ((i * 7) % 17));
    }
    const all = await page.evaluate(() => (window as unknown as Probed).latencies.splice(0));
    expect(all).toHaveLength(i);
    const sorted = all.slice(WARM_UP).sort((a, b) => a - b);
    const at = (share: number) => Number(sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1));
    return {
        inputs: sorted.length,
        "median, ms": at(0.5),
        "95th percentile": at(0.95),
        worst: at(1),
        [`over ${BOUND_MILLISECONDS} ms`]: sorted.filter((time) => time > BOUND_MILLISECONDS).length,
    };
}

for (const isRasterized of [false, true]) {
    const title = isRasterized ? "Drawn in software" : "Without the GPU's work";
    test(title, async ({ page, studio }) => {
        const moved = (_: string, model: string) =>
            `"model": ${JSON.stringify(path.resolve(path.dirname(TWIN), model))}`;
        studio.write("twin.json", readFileSync(TWIN, "utf8").replace(/"model": "(.*?)"/, moved));
        await page.addInitScript(timeAnswers);
        if (!isRasterized) await page.addInitScript(dropRasterizing);
        await studio.edit("twin.json");

        await page.getByLabel("Value of speed").fill("2");
        await page.keyboard.press("Enter");
        const aim = page.getByRole("region", { name: "Controllers" }).getByRole("slider", { name: "aim_x" });
        await expect.poll(() => studio.frame?.controllers[0]?.value).toBeCloseTo(2, 1);
        const slider = await measure(page, aim, ["ArrowRight", "ArrowLeft"]);

        await page.getByRole("tab", { name: "Links" }).click();
        await page.getByRole("treeitem", { name: "pace", exact: true }).click();
        const curve = await measure(page, page.getByRole("slider", { name: "Point 2" }), [
            "ArrowDown",
            "ArrowUp",
        ]);

        console.log(`\n${title}:`);
        console.table({ slider, curve });
    });
}
