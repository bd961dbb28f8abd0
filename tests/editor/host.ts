/** The tests' fixtures: a scratch copy of `animators`, and hosts that run in it. */
import { test as base, expect, type Page } from "@playwright/test";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Frame, Notice } from "../../src/editor/link/protocol";
import { buildFolder } from "./playwright.config";

export const sourceFolder = fileURLToPath(new URL("../..", import.meta.url));
const sharedFolder = process.env.SINEW_SHARED_DIR ?? path.join(sourceFolder, "../shared");
export const FOX = path.join(sharedFolder, "assets/characters/Fox.glb");

export class Studio {
    readonly folder = mkdtempSync(path.join(tmpdir(), "sinew-editor-"));
    private readonly hosts: ChildProcess[] = [];
    /** The last that the page was sent. */
    frame: Frame | undefined;
    /** All else that it was sent. */
    readonly notices: Notice[] = [];

    constructor(readonly page: Page) {
        cpSync(path.join(sourceFolder, "animators"), this.folder, { recursive: true });
        page.on("websocket", (socket) =>
            socket.on("framereceived", ({ payload }) => {
                const notice = JSON.parse(payload.toString()) as Notice;
                if (notice.type === "frame") this.frame = notice;
                else this.notices.push(notice);
            }),
        );
    }

    get hello() {
        return this.notices.findLast((notice) => notice.type === "hello");
    }

    read(file: string) {
        return readFileSync(path.join(this.folder, file), "utf8");
    }

    write(file: string, text: string | Buffer) {
        writeFileSync(path.join(this.folder, file), text);
    }

    /** Starts a program of the build, and gives the address that it prints. */
    async start(program: string, ...words: string[]) {
        const host = spawn(path.join(buildFolder, program), words, {
            cwd: this.folder,
            stdio: ["ignore", "pipe", "inherit"],
        });
        this.hosts.push(host);
        for await (const line of createInterface({ input: host.stdout })) {
            const address = /http:\/\/\S+/.exec(line)?.[0];
            if (address) return { address, host };
        }
        throw new Error(`${program} printed no address`);
    }

    /** Opens a file with `sinew edit`. */
    async edit(file: string, ...words: string[]) {
        const started = await this.start("sinew", "edit", file, "--no-open", ...words);
        await this.page.goto(started.address);
        return started;
    }

    async close() {
        for (const host of this.hosts.filter(
            ({ exitCode, signalCode }) => exitCode === null && !signalCode,
        )) {
            host.kill();
            await once(host, "exit");
        }
        rmSync(this.folder, { recursive: true });
    }
}

/** A test that uses `studio` also fails if the page throws. */
export const test = base.extend<{ studio: Studio }>({
    studio: async ({ page }, use) => {
        const errors: Error[] = [];
        page.on("pageerror", (error) => errors.push(error));
        const studio = new Studio(page);
        await use(studio);
        await studio.close();
        expect(errors).toEqual([]);
    },
});
