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

/** The box of all that is much brighter than the backdrop, below the buttons, in parts of the view. */
export async function brightBox(page: Page) {
    const picture = (await view(page).screenshot()).toString("base64");
    return page.evaluate(async (packed) => {
        const image = await createImageBitmap(
            new Blob([Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))]),
        );
        const { width, height } = image;
        const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(0, 0, width, height);
        const box = { top: 1, topX: 0, bottom: 0 };
        for (let y = 36; y < height - 4; y++) {
            for (let x = 4; x < width - 4; x++) {
                if (data[4 * (y * width + x)]! < 150) continue;
                if (box.top === 1) Object.assign(box, { top: y / height, topX: x / width });
                box.bottom = y / height;
            }
        }
        return { ...box, height: box.bottom - box.top };
    }, picture);
}
