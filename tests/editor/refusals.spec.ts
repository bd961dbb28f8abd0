import { expect } from "@playwright/test";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { type OutgoingHttpHeaders, request } from "node:http";
import path from "node:path";
import { expectDirty, messages, openTab, test } from "./page";
import { HERO, openHero, retype } from "./typing";

const SOCKET = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
};

/** It always connects to the test's own server on 127.0.0.1, whatever the headers say. */
function statusOf(port: string, target: string, headers: OutgoingHttpHeaders = {}, method = "GET") {
    return new Promise<number | undefined>((resolve, reject) =>
        request({ host: "127.0.0.1", port, path: target, method, headers, agent: false })
            .on("response", (response) => resolve(response.resume().statusCode))
            .on("upgrade", (response, socket) => (socket.destroy(), resolve(response.statusCode)))
            .on("error", reject)
            .end(),
    );
}

/** The addresses that listen on a port, as the kernel writes them. */
function listenersOn(port: string) {
    const LISTENING = "0A";
    return ["/proc/net/tcp", "/proc/net/tcp6"]
        .filter(existsSync)
        .flatMap((table) => readFileSync(table, "utf8").split("\n"))
        .map((row) => row.trim().split(/[\s:]+/))
        .filter(([, , own, , , state]) => state === LISTENING && parseInt(own ?? "", 16) === Number(port))
        .map(([, address]) => address);
}

test("the server answers its own page alone", async ({ studio }) => {
    const { address } = await studio.start("sinew", "edit", "flashlight.json", "--no-open");
    const { port, search, origin, hostname } = new URL(address);
    const wrong = search.slice(0, -1) + (search.endsWith("0") ? "1" : "0");
    const routes = [
        ["/", {}, 200],
        ["/editor.js", {}, 200],
        ["/editor.css", {}, 200],
        ["/socket", SOCKET, 101],
    ] as const;
    for (const [route, needed, welcome] of routes) {
        const status = (query: string, headers = {}) =>
            statusOf(port, route + query, { ...needed, ...headers });
        expect(await status(search, { Origin: origin }), route).toBe(welcome);
        for (const query of ["", "?token=", wrong, search.slice(0, -1)])
            expect(await status(query), route + query).toBe(403);
        for (const Host of [`other.invalid:${port}`, `127.0.0.1.other.invalid:${port}`, "127.0.0.1:1"])
            expect(await status(search, { Host }), `${route} for ${Host}`).toBe(403);
        for (const Origin of [
            "http://other.invalid",
            "http://127.0.0.1:1",
            `${origin}.other.invalid`,
            "null",
        ])
            expect(await status(search, { Origin }), `${route} from ${Origin}`).toBe(403);
    }
    const inFolder = `/../${path.basename(studio.folder)}/look.json`;
    for (const route of ["/flashlight.json", "/mannequin.glb", inFolder, inFolder.replace("..", "%2e%2e")])
        expect(await statusOf(port, route + search), route).toBe(404);
    expect(await statusOf(port, `/${search}`, {}, "PUT")).toBe(405);

    expect(hostname).toBe("127.0.0.1");
    if (process.platform === "linux") expect(listenersOn(port)).toEqual(["0100007F"]);
});

test("a draft that names an unrelated file is neither loaded nor saved", async ({ page, studio }) => {
    mkdirSync(path.join(studio.folder, "hero"));
    renameSync(path.join(studio.folder, "mannequin.glb"), path.join(studio.folder, "hero/mannequin.glb"));
    studio.write("hero/notes.json", '{"unrelated_words": 1}');
    studio.write("outside.json", '{"rules": [], "unrelated_words": 1}');
    await openHero(studio, "hero/hero.json");

    let rule = '"animation", "clip": "Idle"';
    for (const file of ["notes.json", "../outside.json", path.join(studio.folder, "outside.json")]) {
        await retype(page, rule, (rule = `"animator", "file": ${JSON.stringify(file)}`));
        await openTab(page, "Problems");
        await expect(page.getByRole("list", { name: "Errors and warnings" })).toContainText(
            `"${file}" is not an animator within this animator's folder`,
        );
    }
    await page.keyboard.press("Control+s");
    await expect(messages(page)).toContainText("Could not save: it names a file");
    await expectDirty(page, true);
    expect(studio.read("hero/hero.json")).toBe(HERO);
    expect(JSON.stringify(studio.notices)).not.toContain("unrelated_words");
});
