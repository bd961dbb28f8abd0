/** The outliner and the inspector, as the tests use them. */
import { expect, type Locator, type Page } from "@playwright/test";
import { parse } from "jsonc-parser";
import type { Studio } from "./host";
import { fill, open, panel, pick, save } from "./page";

const FILE = "made.json";

export class Panels {
    readonly page: Page;
    readonly outliner: Locator;
    readonly inspector: Locator;

    constructor(private readonly studio: Studio) {
        this.page = studio.page;
        this.outliner = panel(this.page, "Outliner");
        this.inspector = panel(this.page, "Inspector");
    }

    /** Opens a new animator of the mannequin. */
    static async open(studio: Studio, keys: object = {}) {
        await open(studio, FILE, JSON.stringify({ model: "mannequin.glb", ...keys }, null, 2));
        return new Panels(studio);
    }

    button(name: string) {
        return this.inspector.getByRole("button", { name, exact: true });
    }

    async addRule(type: string) {
        await this.outliner.getByRole("button", { name: "Add a rule" }).click();
        await pick(this.page, type);
    }

    async choose(label: string, name: string) {
        await this.inspector.getByRole("combobox", { name: label, exact: true }).click();
        await pick(this.page, name);
    }

    async type(label: string, text: string) {
        await fill(this.inspector, label, text);
    }

    /** Saves, and checks the file. */
    async expectSaved(expected: object) {
        await save(this.page);
        expect(parse(this.studio.read(FILE))).toEqual({ model: "mannequin.glb", ...expected });
    }

    /** What each rule counts for in the host's last frame, in the file's order. */
    async expectWeights(weights: readonly number[]) {
        await expect.poll(() => this.studio.frame?.rules.map(({ effective }) => effective)).toEqual(weights);
    }
}
