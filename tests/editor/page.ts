/** What the tests of editing share. They run paused and without WebGL, where the page draws the skeleton alone. */
import { expect, type Locator, type Page } from "@playwright/test";
import type { Notice } from "../../src/editor/link/protocol";
import { type Studio, test as base } from "./host";
import { withoutWebGl } from "./viewing";

export const test = base.extend({
    page: async ({ page }, use) => {
        await withoutWebGl(page);
        await page.addInitScript(pauseEachHost);
        await use(page);
    },
});

/** Sixty frames a second are costly for a test to follow, so the first frame is answered with a pause. */
function pauseEachHost() {
    window.WebSocket = class extends WebSocket {
        constructor(address: string | URL) {
            super(address);
            const pause = ({ data }: MessageEvent<string>) => {
                if ((JSON.parse(data) as Notice).type !== "frame") return;
                this.removeEventListener("message", pause);
                this.send(JSON.stringify({ type: "pause", paused: true, id: 1 }));
            };
            this.addEventListener("message", pause);
        }
    };
}

export { button } from "./viewing";
export const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const messages = (page: Page) => page.getByRole("log", { name: "Messages" });
export const row = (page: Page, name: string) =>
    panel(page, "Outliner").getByRole("treeitem", { name, exact: true });

/** Writes a file and opens it. */
export async function open(studio: Studio, file: string, text: string) {
    studio.write(file, text);
    const started = await studio.edit(file);
    await expect.poll(() => studio.frame?.paused).toBe(true);
    return started;
}

export async function openTab(page: Page, name: string) {
    await page.getByRole("tab", { name }).click();
}

/** Clicks a row of the outliner, after going to a tab if one is given. */
export async function select(page: Page, name: string, tab?: string) {
    if (tab) await openTab(page, tab);
    await row(page, name)
        .locator(".name")
        .click({ position: { x: 5, y: 8 } });
}

export async function press(page: Page, ...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
}

/** Searches the list that is open, and takes its best match. */
export async function pick(page: Page, text: string) {
    await expect(page.getByRole("combobox", { name: "Search" })).toBeFocused();
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
}

export async function fill(within: Locator, name: string, text: string) {
    const field = within.getByRole("textbox", { name, exact: true });
    await field.fill(text);
    await field.press("Enter");
}

export async function expectDirty(page: Page, isDirty: boolean) {
    await expect(page).toHaveTitle(isDirty ? /^• / : /^[^•].* – sinew$/);
}

export async function save(page: Page) {
    await expectDirty(page, true);
    await page.keyboard.press("Control+s");
    await expectDirty(page, false);
}
