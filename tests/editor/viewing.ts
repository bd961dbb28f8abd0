/** Reading frames and the viewport's picture. */
import { expect, type Page } from "@playwright/test";
import type { Matrix } from "../../src/editor/link/protocol";
import type { Studio } from "./host";

export const view = (page: Page) => page.getByRole("application", { name: "Character" });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const slider = (page: Page, name: string) =>
    page.getByRole("region", { name: "Controllers" }).getByRole("slider", { name, exact: true });

export function origin(matrix: Matrix = []) {
    return { x: matrix[3] ?? NaN, y: matrix[7] ?? NaN, z: matrix[11] ?? NaN };
}

/** Of its +Z, in degrees to the left. */
export function heading(matrix: Matrix = []) {
    return (Math.atan2(matrix[2] ?? NaN, matrix[10] ?? NaN) * 180) / Math.PI;
}

export async function pause(studio: Studio) {
    await button(studio.page, "Pause").click();
    await expect.poll(() => studio.frame?.paused).toBe(true);
}

/** The page then draws the skeleton alone, which is far cheaper. */
export async function withoutWebGl(page: Page) {
    await page.addInitScript(() => {
        const canvas = HTMLCanvasElement.prototype;
        const getContext = Reflect.get(canvas, "getContext") as (...all: unknown[]) => never;
        canvas.getContext = function (this: HTMLCanvasElement, kind: string, options?: unknown) {
            return kind === "2d" ? getContext.call(this, kind, options) : null;
        };
    });
}

/** Of the view below its buttons, in parts of it: the box of all that is much brighter than the backdrop, and
 * how much is orange. */
export async function picture(page: Page) {
    const png = (await view(page).screenshot()).toString("base64");
    return page.evaluate(async (packed) => {
        const image = await createImageBitmap(
            new Blob([Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))]),
        );
        const { width, height } = image;
        const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(0, 0, width, height);
        const seen = { top: 1, topX: 0, bottom: 0, orange: 0 };
        for (let y = 36; y < height - 4; y++) {
            for (let x = 4; x < width - 4; x++) {
                const at = 4 * (y * width + x);
                if (data[at]! < 150) continue;
                if (seen.top === 1) Object.assign(seen, { top: y / height, topX: x / width });
                seen.bottom = y / height;
                if (data[at]! > 2 * data[at + 2]!) seen.orange += 1 / (width * height);
            }
        }
        return { ...seen, height: seen.bottom - seen.top };
    }, png);
}
