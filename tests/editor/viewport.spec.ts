import { expect, type Locator } from "@playwright/test";
import { existsSync, readFileSync } from "node:fs";
import { FOX, test } from "./host";
import { button, heading, origin, pause, picture, slider, view, withoutWebGl } from "./viewing";

async function middleOf(element: Locator) {
    const { x, y, width, height } = (await element.boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
}

async function dragBy(element: Locator, right: number, down: number) {
    const { mouse } = element.page();
    const { x, y } = await middleOf(element);
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + right, y + down, { steps: 3 });
    await mouse.up();
}

test("a slider poses the character, Why explains it, and a socket shows its view", async ({
    page,
    studio,
}) => {
    await studio.edit("flashlight.json");
    await pause(studio);
    const eyes = () => studio.frame?.sockets[0];
    await expect.poll(async () => (await picture(page)).height).toBeGreaterThan(0.6);
    const standing = await picture(page);

    await slider(page, "stance").fill("1");
    await expect.poll(() => origin(eyes()).y).toBeLessThan(1.35);
    await expect.poll(async () => (await picture(page)).top).toBeGreaterThan(standing.top + 0.1);
    await button(page, "Release stance").click();
    await expect.poll(() => origin(eyes()).y).toBeGreaterThan(1.55);
    await expect.poll(async () => (await picture(page)).top).toBeCloseTo(standing.top, 1);

    const { width, height } = (await view(page).boundingBox())!;
    await view(page).click({ position: { x: standing.topX * width, y: (standing.top + 0.03) * height } });
    await expect(page.getByRole("combobox", { name: "Bone to explain" })).toHaveText("head");
    const lookingUp = page.getByRole("row", { name: /^look up / });
    await expect(lookingUp).toContainText(/link "looking_up" holds it at 0\.00, as look_y = 0/);
    await page.keyboard.press("ArrowUp");
    await expect(page.getByRole("table", { name: "What moves neck" })).toBeVisible();
    await slider(page, "look_y").fill("40");
    await expect(lookingUp).toContainText(/\d°.*holds it at 0\.30/);
    await lookingUp.getByRole("button", { name: 'link "looking_up"' }).click();
    await expect(page.getByRole("tab", { name: "Graph" })).toHaveAttribute("aria-selected", "true");

    // Straight ahead there is nothing bright to see, and below there is the character's own body.
    await view(page).press("Escape");
    await button(page, "View").click();
    await page.getByRole("menuitemcheckbox", { name: "Through camera" }).click();
    await slider(page, "look_y").fill("-80");
    await expect.poll(async () => (await picture(page)).bottom).toBeGreaterThan(0.95);
    await slider(page, "look_y").fill("0");
    await expect.poll(async () => (await picture(page)).top).toBeGreaterThan(0.45);
    await view(page).press("Escape");
    await expect.poll(async () => (await picture(page)).top).toBeCloseTo(standing.top, 1);
});

test("goals are dragged, and overrides follow a rename", async ({ page, studio }) => {
    const file = (name: string) => `{
        "model": "mannequin.glb",
        "controllers": {"${name}": {"vector": [-0.3, 1.2, 0.25]}, "wave": {"range": [0, 10]}},
        "sockets": {"wrist": {"bone": "hand.R"}},
        "rules": [
            {"type": "ik", "root": "arm.R", "tip": "hand.R", "goal": "${name}"},
            {"type": "ik", "name": "left", "root": "arm.L", "tip": "hand.L", "goal": [0.3, 1.2, 0.25]}]}`;
    studio.write("reach.json", file("grip"));
    await withoutWebGl(page);
    await studio.edit("reach.json");
    const wrist = () => origin(studio.frame?.sockets[0]);
    const constant = () => studio.frame?.rules[1]?.goal?.at;
    const [grip, left] = [button(page, "Goal grip"), button(page, "Goal left")];
    await expect(grip).toBeVisible();
    await view(page).press("1");
    const centre = await middleOf(view(page));
    await expect
        .poll(async () => (await middleOf(grip)).x + (await middleOf(left)).x)
        .toBeCloseTo(2 * centre.x, -1);

    const before = await middleOf(grip);
    await dragBy(grip, 0, -40);
    await expect.poll(async () => (await middleOf(grip)).y).toBeCloseTo(before.y - 40, -0.5);
    const height = Number(await page.getByLabel("Y of grip").inputValue());
    expect(height).toBeGreaterThan(1.3);
    await expect.poll(() => wrist().y).toBeCloseTo(height, 3);
    await grip.press("ArrowLeft");
    await expect.poll(() => wrist().x).toBeCloseTo(-0.31, 2.5);

    studio.write("reach.json", file("handle"));
    await expect(button(page, "Release handle")).toBeVisible();
    await expect.poll(() => studio.frame?.controllers[0]?.overridden).toBe(true);
    await expect.poll(() => wrist().y).toBeCloseTo(height, 3);

    await dragBy(left, 150, 0);
    await expect(left).toContainText("out of reach");
    expect(constant()?.[0]).toBeGreaterThan(0.8);
    await page.keyboard.press("Control+z");
    await expect.poll(() => constant()?.[0]).toBeCloseTo(0.3, 4);
    await expect(left).not.toContainText("out of reach");

    await button(page, "Run wave through its range").click();
    await expect.poll(() => studio.frame?.controllers[1]?.value).toBeGreaterThan(1);
    await slider(page, "wave").fill("7");
    await expect(button(page, "Run wave through its range")).toHaveAttribute("aria-pressed", "false");
    await button(page, "Select wave").click();
    await button(page, "Make first value").click();
    await page.keyboard.press("Control+s");
    await expect
        .poll(() => studio.read("reach.json"))
        .toBe(file("handle").replace("10]}", '10], "value": 7}'));
    await button(page, "Release all").click();
    await expect.poll(() => wrist().y).toBeCloseTo(1.2, 3);
});

test("the fox shows its texture, its socket and its skeleton", async ({ page, studio }) => {
    test.skip(!existsSync(FOX), `${FOX} is absent`);
    studio.write("Fox.glb", readFileSync(FOX));
    studio.write(
        "fox.json",
        '{"model": "Fox.glb", "sockets": {"mouth": {"bone": "b_Head_05"}}, "rules": []}',
    );
    await studio.edit("fox.json");
    // Its material is white, so all its orange is the texture's.
    await expect.poll(async () => (await picture(page)).orange).toBeGreaterThan(0.02);
    await button(page, "Show mesh").click();
    await expect.poll(async () => (await picture(page)).bottom).toBe(0);
    await button(page, "Show sockets").click();
    await expect.poll(async () => (await picture(page)).height).toBeGreaterThan(0);
    expect((await picture(page)).height).toBeLessThan(0.25);
    await button(page, "Show skeleton").click();
    await expect.poll(async () => (await picture(page)).height).toBeGreaterThan(0.3);
});

test("without WebGL the page says so, and the keys still drive the character", async ({ page, studio }) => {
    await withoutWebGl(page);
    await studio.edit("explorer.json");
    await expect(page.getByText("This browser has no WebGL")).toBeVisible();
    const speed = () => studio.frame?.controllers[0]?.value;
    await button(page, "Drive").click();
    await page.keyboard.press("1");

    // From the front, the right of the screen is +X.
    await page.keyboard.down("d");
    await expect.poll(() => origin(studio.frame?.place).x).toBeGreaterThan(0.5);
    await expect.poll(() => heading(studio.frame?.place)).toBeCloseTo(90, -1);
    await expect(page.getByRole("list", { name: "Fired events" })).toContainText(/left|right/);
    await page.keyboard.down("Shift");
    await expect.poll(speed).toBeGreaterThan(3);

    await slider(page, "airborne").focus();
    await expect.poll(speed).toBeLessThan(0.3);
    await view(page).press("Escape");
    await expect(page.getByRole("group", { name: "Driving" })).toBeHidden();
});
