import { expect } from "@playwright/test";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import type { Studio } from "./host";
import { Line } from "./line";
import { button, expectDirty, messages, openTab, save, test } from "./page";
import { expectWeight, HERO, jsonText, openHero, retype } from "./typing";

/** Reads the file that the page says it has kept. */
async function readKept(studio: Studio, whose: string) {
    const message = await messages(studio.page).getByText(`${whose} is kept as`).textContent();
    return studio.read(path.basename(message?.split(" is kept as ")[1] ?? ""));
}

const weighing = (weight: number, text = HERO) => text.replace("0.5}", `${weight}}`);

test("the file changes on disk, alone and on both sides, and is deleted", async ({ page, studio }) => {
    const dialog = page.getByRole("dialog");
    await openHero(studio);
    await openTab(page, "JSON");

    studio.write("hero.json", weighing(0.6));
    await expect(jsonText(page)).toContainText("0.6}");
    await expectWeight(studio, 0.6);
    await expectDirty(page, false);
    await button(page, "Undo: Change on disk").click();
    await expectWeight(studio, 0.5);
    await expectDirty(page, true);

    studio.write("hero.json", weighing(0.7));
    await expect(dialog.getByRole("textbox", { name: "Mine" })).toContainText("0.5}");
    await expect(dialog.getByRole("textbox", { name: "On disk" })).toContainText("0.7}");
    await expect(button(page, "Merge both")).toHaveCount(0);
    await button(page, "Decide later").click();
    await page.keyboard.press("Control+s");
    await expect(dialog).toBeVisible();
    expect(studio.read("hero.json")).toBe(weighing(0.7));
    await button(page, "Keep mine and save").click();
    await expectDirty(page, false);
    expect(studio.read("hero.json")).toBe(HERO);
    expect(await readKept(studio, "The disk's version")).toBe(weighing(0.7));

    await retype(page, "0.5}", "0.8}");
    studio.write("hero.json", weighing(0.9));
    await button(page, "Take the disk's").click();
    await expectWeight(studio, 0.9);
    await expectDirty(page, false);
    expect(await readKept(studio, "Your version")).toBe(weighing(0.8));

    const faster = HERO.replace("[0, 4]", "[0, 6]");
    await retype(page, "0.9}", "0.1}");
    studio.write("hero.json", weighing(0.9, faster));
    await button(page, "Merge both").click();
    await expect(dialog).toHaveCount(0);
    await save(page);
    expect(studio.read("hero.json")).toBe(weighing(0.1, faster));

    rmSync(path.join(studio.folder, "hero.json"));
    await button(page, "Save it again").click();
    await expectDirty(page, false);
    expect(studio.read("hero.json")).toBe(weighing(0.1, faster));
});

test("edits outlive a lost connection, a reload and the host", async ({ page, studio }) => {
    const warnings: string[] = [];
    page.on("dialog", (dialog) => (warnings.push(dialog.type()), void dialog.accept()));
    const lost = page.getByRole("alert").filter({ hasText: "The connection is lost" });
    const line = await Line.lay(page);
    const { address, host } = await openHero(studio);

    // While the host has yet to answer, edits wait, and then only the newest is sent.
    line.hold("loaded");
    await retype(page, "0.5}", "0.1}");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("234");
    await expect(jsonText(page)).toContainText("0.1234}");
    line.release();
    await expect.poll(() => line.edits).toEqual([weighing(0.1), weighing(0.1234)]);

    // The save is refused before the page has heard of the change.
    line.hold("disk");
    studio.write("hero.json", weighing(0.3));
    await page.keyboard.press("Control+s");
    await expect(messages(page)).toContainText("Could not save");
    expect(studio.read("hero.json")).toBe(weighing(0.3));
    line.release();
    await button(page, "Take the disk's").click();
    await expectDirty(page, false);

    // An edit is undone while the host is still loading a change on disk.
    await expectWeight(studio, 0.3);
    line.hold("loaded");
    studio.write("hero.json", weighing(0.3).replace("Over it", "On top"));
    await expect(jsonText(page)).toContainText("On top");
    await retype(page, "0.3}", "0.4}");
    await expectWeight(studio, 0.4);
    await page.keyboard.press("Control+z");
    await expectDirty(page, false);
    line.release();
    await expectWeight(studio, 0.3);
    studio.write("hero.json", weighing(0.3));
    await expect(jsonText(page)).toContainText("Over it");

    await line.cut();
    await expect(lost).toBeVisible();
    await retype(page, "0.3}", "0.6}");
    await page.keyboard.press("Control+s");
    await expect(messages(page)).toContainText("there is no connection");
    const [download] = await Promise.all([
        page.waitForEvent("download"),
        button(page, "Download the draft").click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toBe(weighing(0.6));
    await page.reload();
    expect(warnings).toEqual(["beforeunload"]);
    await expect(lost).toBeVisible();
    await retype(page, "0.6}", "0.7}");
    line.isCut = false;
    await expectWeight(studio, 0.7);
    await expect(lost).toHaveCount(0);

    host.kill();
    await once(host, "exit");
    await expect(lost).toBeVisible();
    await retype(page, "0.7}", "0.8}");
    await expect(lost).toContainText("download them if the host has ended");
    const anew = await studio.start(
        "sinew",
        "edit",
        "hero.json",
        "--no-open",
        "--port",
        new URL(address).port,
    );
    await expect(page.getByRole("alert")).toContainText("The host was started anew");
    await page.goto(anew.address);
    await button(page, "Restore it").click();
    await expectWeight(studio, 0.8);
    await save(page);
    expect(studio.read("hero.json")).toBe(weighing(0.8));

    const other = await page.context().newPage();
    await other.goto(anew.address);
    await retype(other, "0.8}", "0.9}");
    await expect(other.getByRole("alert")).toHaveCount(0);
    await expectDirty(page, true);
    await save(other);
    await expectDirty(page, false);
    await button(page, "Undo: Edit in another page").click();
    await expect(jsonText(other)).toContainText("0.8}");
});
