import { defineConfig } from "@playwright/test";
// Some tests run the code of the page in Node, whose version 18 lacks `toSorted` and its kin.
import "core-js/stable/array/index.js";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** CHROMIUM names the browser. Else it is the first on the PATH. */
function findChromium(): string | undefined {
    const folders = (process.env.PATH ?? "").split(path.delimiter);
    const names = ["chromium", "chromium-browser", "google-chrome"];
    return (
        process.env.CHROMIUM ??
        names.flatMap((name) => folders.map((at) => path.join(at, name))).find(existsSync)
    );
}

export const buildFolder = path.resolve(
    process.env.SINEW_BUILD_DIR ?? fileURLToPath(new URL("../../build", import.meta.url)),
);

/** The address bar's popups are pages of their own, which cost a second in each test. Chromium reads only its last
 * such list, so the rest repeats Playwright's. */
const DISABLED_FEATURES = `WebUIOmniboxPopup WebUIOmniboxAimPopup AcceptCHFrame AutoDeElevate
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose DialMediaRouteProvider GlobalMediaControls
    HttpsUpgrades LensOverlay MediaRouter PaintHolding RenderDocument ThirdPartyStoragePartitioning Translate`;

export default defineConfig({
    outputDir: path.join(buildFolder, "editor-results"),
    reporter: "list",
    workers: 1,
    timeout: 120_000,
    expect: { timeout: 15_000 },
    use: {
        actionTimeout: 15_000,
        viewport: { width: 1366, height: 768 },
        launchOptions: {
            executablePath: findChromium(),
            // WebGL in software, for machines without a GPU. Putting the page together through it too is several times
            // as dear as without.
            args: [
                "--disable-quic",
                "--use-angle=swiftshader",
                "--enable-unsafe-swiftshader",
                "--disable-gpu-compositing",
                `--disable-features=${DISABLED_FEATURES.split(/\s+/).join()}`,
            ],
        },
    },
});
