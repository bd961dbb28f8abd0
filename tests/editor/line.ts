import type { Page, WebSocketRoute } from "@playwright/test";
import type { Notice, Request } from "../../src/editor/link/protocol";

/** Stands between a page and its real host. It can be cut, or hold notices back. */
export class Line {
    isCut = false;
    /** The texts that the page has sent. */
    readonly edits: string[] = [];
    private heldType: Notice["type"] | undefined;
    private readonly held: (() => void)[] = [];
    private readonly ends: WebSocketRoute[] = [];

    static async lay(page: Page) {
        const line = new Line();
        await page.routeWebSocket(/socket/, (socket) => (line.isCut ? socket.close() : line.join(socket)));
        return line;
    }

    private join(socket: WebSocketRoute) {
        const server = socket.connectToServer();
        this.ends.push(socket, server);
        socket.onMessage((message) => {
            const request = JSON.parse(message.toString()) as Request;
            if (request.type === "edit") this.edits.push(request.text);
            server.send(message);
        });
        server.onMessage((message) => {
            const { type } = JSON.parse(message.toString()) as Notice;
            if (type === this.heldType) this.held.push(() => socket.send(message));
            else socket.send(message);
        });
    }

    hold(type: Notice["type"]) {
        this.heldType = type;
    }

    release() {
        this.heldType = undefined;
        this.held.splice(0).forEach((deliver) => deliver());
    }

    async cut() {
        this.isCut = true;
        await Promise.all(this.ends.splice(0).map((end) => end.close()));
    }
}
