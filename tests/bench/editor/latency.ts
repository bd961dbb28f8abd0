/** How long the editor takes from a slider or a curve to the new pose.
 * The Quaternius shooter walks meanwhile. A run without the GPU's work stands for a machine that has one. */
import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sourceFolder, test } from "../../editor/host";
import { dropRasterizing, type Latency, type Probed, timeAnswers } from "./probes";

const WARM_UP = 10;
const MOST_SAMPLES = 300;
const LEAST_SAMPLES = 10;
const MOST_MILLISECONDS = 30_000;
const BOUND_MILLISECONDS = 16;
const TWIN = path.join(sourceFolder, "tests/data/quaternius_shooter.json");

/** Playwright has every message of a socket copied to it, which costs the page time, and has no public call to
 * stop that. */
async function stopRecordingSockets(page: Page) {
    type Inner = { delegate: { _mainFrameSession: { _client: { send(method: string): Promise<void> } } } };
    const { _connection } = page as unknown as { _connection: { toImpl(page: Page): Inner } };
    await _connection.toImpl(page).delegate._mainFrameSession._client.send("Network.disable");
}

/** Each `step` is one input: five go one way and five back, over and over. */
async function measure(page: Page, step: (way: 0 | 1) => Promise<void>) {
    const end = performance.now() + MOST_MILLISECONDS;
    let i = 0;
    for (; i < WARM_UP + (performance.now() < end ? MOST_SAMPLES : LEAST_SAMPLES); i++) {
        await step(i % 10 < 5 ? 0 : 1);
        await page.evaluate(() => (window as unknown as Probed).answered);
        // Uneven pauses, so that inputs fall all over the host's tick and the page's.
        await sleep(10 + ((i * 7) % 17));
    }
    const all = await page.evaluate(() => (window as unknown as Probed).latencies.splice(0));
    expect(all).toHaveLength(i);
    const timed = all.slice(WARM_UP);
    const at = (since: keyof Latency, share: number) => {
        const sorted = timed.map((latency) => latency[since]).sort((a, b) => a - b);
        return Number(sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1));
    };
    return {
        inputs: timed.length,
        "median, ms": at("given", 0.5),
        "95%": at("given", 0.95),
        [`over ${BOUND_MILLISECONDS}`]: timed.filter(({ given }) => given > BOUND_MILLISECONDS).length,
        "median from the stamp": at("stamped", 0.5),
        "95% from it": at("stamped", 0.95),
    };
}

async function measureKeys(control: Locator, keys: readonly [string, string]) {
    await control.focus();
    return measure(control.page(), (way) => control.page().keyboard.press(keys[way]));
}

/** Alt turns snapping off, so that every step changes the value. */
async function measureDrag(control: Locator, [right, down]: readonly [number, number]) {
    const { mouse, keyboard } = control.page();
    const box = (await control.boundingBox())!;
    let steps = 0;
    const move = () =>
        mouse.move(box.x + box.width / 2 + steps * right, box.y + box.height / 2 + steps * down);
    await move();
    await keyboard.down("Alt");
    await mouse.down();
    const result = await measure(control.page(), (way) => ((steps += 1 - 2 * way), move()));
    await mouse.up();
    await keyboard.up("Alt");
    return result;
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
        await stopRecordingSockets(page);
        const slider = {
            "slider, dragged": await measureDrag(aim, [5, 0]),
            "slider, by keys": await measureKeys(aim, ["ArrowRight", "ArrowLeft"]),
        };

        await page.getByRole("tab", { name: "Links" }).click();
        await page.getByRole("treeitem", { name: "pace", exact: true }).click();
        const point = page.getByRole("slider", { name: "Point 2" });
        const curve = {
            "curve, dragged": await measureDrag(point, [0, 5]),
            "curve, by keys": await measureKeys(point, ["ArrowDown", "ArrowUp"]),
        };

        console.log(`\n${title}:`);
        console.table({ ...slider, ...curve });
    });
}
