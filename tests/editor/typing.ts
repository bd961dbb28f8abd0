/** Editing through the JSON tab, as a person would. */
import { expect, type Page } from "@playwright/test";
import type { Studio } from "./host";
import { open, openTab, press } from "./page";

export const HERO = `// A hero. 🦊
{
  "model": "mannequin.glb",

  "controllers": {
    "speed":  {"range": [0, 4]},  // metres a second
    "stance": {"smooth": 0.15}    // 1 is crouched
  },

  "rules": [
    {"type": "animation", "clip": "Idle"},
    // Over it.
    {"type": "animation", "name": "walking", "clip": "Walk", "weight": 0.5}
  ]
}
`;

export function jsonText(page: Page) {
    return page.getByRole("textbox", { name: "The file's text" });
}

/** Finds a text, and types over it. */
export async function retype(page: Page, old: string, typed: string) {
    await openTab(page, "JSON");
    await expect(jsonText(page)).toContainText(/\S/);
    await jsonText(page).press("Control+f");
    await page.keyboard.insertText(old);
    await press(page, "End", "Enter", "Escape");
    await expect.poll(() => page.evaluate(() => getSelection()?.toString())).toBe(old);
    await page.keyboard.insertText(typed);
    await expect(jsonText(page)).toContainText(typed.trim().split("\n")[0] ?? "");
}

export async function openHero(studio: Studio, file = "hero.json") {
    const started = await open(studio, file, HERO);
    await expectWeight(studio, 0.5);
    return started;
}

/** Of the hero's second rule, in the frames that the page gets. */
export async function expectWeight(studio: Studio, weight: number) {
    await expect.poll(() => studio.frame?.rules[1]?.weight).toBeCloseTo(weight);
}
