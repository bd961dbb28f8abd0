import { expect } from "@playwright/test";
import { button, messages, open, openTab, panel, select, test } from "./page";
import { retype } from "./typing";

/** As markup it would make a `q` element, from a text or an attribute. It is short, as diagrams cut long labels. */
const named = (what: string) => `${what}'"><q>&lt;`;

const FILE = `${named("file")}.json`;
const ANIMATOR = {
    model: "mannequin.glb",
    controllers: { [named("controller")]: {}, [named("unused")]: {} },
    clips: { Walk: { events: [{ name: named("event"), time: 0.5 }] } },
    sockets: { [named("socket")]: { bone: "head" } },
    links: {
        [named("link")]: {
            controller: named("controller"),
            curve: [
                [0, 0],
                [1, 1],
            ],
        },
    },
    rules: [
        {
            type: "state_machine",
            name: named("rule"),
            states: {
                [named("state")]: [{ type: "animation", clip: "Walk" }],
                other: [{ type: "animation", clip: "Idle" }],
            },
            transitions: [{ from: named("state"), to: "other", when: named("link") }],
        },
    ],
};

test("markup in names stays text", async ({ page, studio }) => {
    const expectText = async (where: string, text: string) => {
        await expect(panel(page, where)).toContainText(text);
        await expect(page.locator("q")).toHaveCount(0);
    };
    await open(studio, FILE, JSON.stringify(ANIMATOR, null, 2));
    await expect(page).toHaveTitle(`${FILE} – sinew`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(FILE);
    await expectText("Controllers", named("controller"));

    await select(page, named("link"), "Links");
    await expectText("Dock", named("controller"));
    await select(page, "Walk", "Clips");
    await expectText("Dock", named("event"));
    await select(page, named("socket"), "Rig");
    await expectText("Outliner", named("socket"));
    await select(page, named("rule"), "Rules");
    await expectText("Dock", named("state"));

    await button(page, "Sweep").click();
    await expectText("Dock", "unused");
    await retype(page, '"Idle"', JSON.stringify(named("clip")));
    await page.locator(".cm-lintRange-error").hover();
    await expect(page.locator(".cm-tooltip")).toContainText("<q>&lt;");
    await expect(page.getByRole("button", { name: "1 error" })).toContainText("<q>&lt;");
    await openTab(page, "Problems");
    await expectText("Dock", "<q>&lt;");

    studio.write(FILE, JSON.stringify({ ...ANIMATOR, comment: named("disk") }));
    await expect(page.getByRole("dialog")).toContainText(FILE);
    await expect(page.locator("q")).toHaveCount(0);
    await button(page, "Take the disk's").click();
    await expect(messages(page)).toContainText(named("file"));
    await expect(page.locator("q")).toHaveCount(0);
});
