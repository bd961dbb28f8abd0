import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import path from "node:path";
import { setValue } from "../../src/editor/document/text-edits";
import { hello } from "../../src/editor/state/host";
import { button, expectDirty, messages, openTab, save, test } from "./page";
import { expectWeight, HERO, jsonText, openHero, retype } from "./typing";

test("a broken file is mended in the page, broken again, undone and saved", async ({ page, studio }) => {
    studio.write("hero.json", HERO.replace('"Idle"},', '"Idle"}'));
    await studio.edit("hero.json");
    await page.getByRole("button", { name: "1 error. Nothing can play yet." }).click();
    await page.getByRole("list", { name: "Errors and warnings" }).getByText("a comma is missing").click();
    await expect(jsonText(page)).toBeFocused();
    await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("walking");
    await page.keyboard.type(",");
    await expectWeight(studio, 0.5);
    await page.keyboard.press("Control+z");
    await expectDirty(page, false);
    await retype(page, '"Idle"}', '"Idle"},');
    await expect(page.getByRole("tab", { name: "Problems", exact: true })).toBeVisible();
    await save(page);
    expect(studio.read("hero.json")).toBe(HERO);

    await retype(page, '"walking", "clip": "Walk"', '"🦊🦊", "clip": "Wlak"');
    await expect(page.locator(".cm-lintRange-error")).toHaveText('"Wlak"');
    await page.getByRole("button", { name: "The last good version is showing" }).click();
    await page.getByRole("list", { name: "Errors and warnings" }).getByText('did you mean "Walk"').click();
    await expect(page.locator(".json-selected")).toContainText("Wlak");
    await save(page);
    await expect(messages(page)).toContainText("with 1 error");
    expect(studio.read("hero.json")).toContain("Wlak");
    await page.keyboard.press("Control+z");
    await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
    await page.keyboard.press("Control+y");
    await expectDirty(page, false);
    await page.keyboard.press("Control+z");
    await expect(page.locator(".json-selected")).toHaveCount(0);
    await page.getByRole("treeitem", { name: "walking" }).click();

    // The panels keep the last tree that parsed, and cannot edit a text that does not.
    await retype(page, '"model":', '"model"');
    const name = page.getByRole("region", { name: "Inspector" }).getByRole("textbox", { name: /^name$/i });
    await expect(name).toHaveValue("walking");
    await name.fill("strolling");
    await name.press("Enter");
    await expect(messages(page)).toContainText("the text has a syntax error");
    await name.press("Control+z");
    await name.fill("strolling");
    await name.press("Control+s");
    await expect.poll(() => studio.read("hero.json")).toBe(HERO.replace("walking", "strolling"));

    await jsonText(page).press("Tab");
    await expect(jsonText(page)).not.toBeFocused();
    await page.getByRole("tab", { name: "JSON" }).press("F6");
    await expect(page.getByRole("region", { name: "Inspector" }).locator(":focus")).toHaveCount(1);
    await page.getByRole("tab", { name: "JSON" }).press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Ctrl+Shift+Z");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("tab", { name: "JSON" })).toBeFocused();

    await button(page, "Sweep").click();
    await expect(page.getByRole("list", { name: "Findings" })).toContainText("stance");
    await page.getByRole("button", { name: /^Undo/ }).click();
    await expect(page.getByRole("tabpanel", { name: "Problems" })).toContainText("Out of date");
});

test("a file keeps its encoding and line ends, and the host's tables say where a key goes", async ({
    page,
    studio,
}) => {
    const encodings = [
        (text: string) => Buffer.from(text.replaceAll("\n", "\r\n")),
        (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r")}`),
        (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
        (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    ];
    await openHero(studio);
    await openTab(page, "JSON");
    for (const [index, encode] of encodings.entries()) {
        const text = HERO.replace("Over it", `Round ${index}`);
        studio.write("hero.json", encode(text));
        await expect(jsonText(page)).toContainText(`Round ${index}`);
        await retype(page, "0.5}", "0.25}\n    // é");
        await save(page);
        const saved = readFileSync(path.join(studio.folder, "hero.json"));
        expect(saved).toEqual(encode(text.replace("0.5}", "0.25}\n    // é")));
        await expectWeight(studio, 0.25);
    }

    hello.value = studio.hello;
    try {
        const loud = HERO.replace('"rules"', '"RULES"').replace('"clip"', '"Clip"');
        expect(setValue(["rules", 0], { type: "animation", clip: "Run" })(loud)).toBe(
            loud.replace("Idle", "Run"),
        );
        expect(setValue(["controllers", "Speed"], {})(HERO)).toContain('"Speed":  {}');
        expect(setValue(["links", "slow"], { controller: "speed" })(HERO)).toBe(
            HERO.replace('  "rules"', '  "links": {\n    "slow": {"controller": "speed"}\n  },\n\n  "rules"'),
        );
        expect(setValue(["rules", 0, "name"], "rest")(HERO)).toBe(
            HERO.replace('"clip"', '"name": "rest", "clip"'),
        );
    } finally {
        hello.value = undefined;
    }
});
