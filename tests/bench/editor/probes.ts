/** These run in the page, before its own script. */
import type { Notice, Request } from "../../../src/editor/link/protocol";

/** Milliseconds to the pose, from the page's being given an input, and from the browser's stamp on that. */
export interface Latency {
    given: number;
    stamped: number;
}

export interface Probed {
    latencies: Latency[];
    /** Settles once the last input's frame has come. */
    answered: Promise<void>;
}

/** Times from an arrow key or a step of a drag to the first frame that shows the request which it caused.
 * After an edit that frame must be of a new load. */
export function timeAnswers() {
    const probed = Object.assign(window, { latencies: [], answered: Promise.resolve() } as Probed);
    let waiting: { since: Latency; id?: number; revision?: number; settle: () => void } | undefined;
    let revision = 0;
    const begin = ({ timeStamp }: Event) => {
        const since = { given: performance.now(), stamped: timeStamp };
        probed.answered = new Promise((settle) => (waiting = { since, settle }));
    };
    addEventListener("keydown", (event) => event.key.startsWith("Arrow") && begin(event), true);
    addEventListener("pointermove", (event) => event.buttons !== 0 && begin(event), true);

    window.WebSocket = class extends WebSocket {
        constructor(address: string | URL) {
            super(address);
            this.addEventListener("message", ({ data }: MessageEvent<string>) => {
                const now = performance.now();
                const notice = JSON.parse(data) as Notice;
                if (notice.type !== "frame") return;
                revision = notice.revision;
                if (!waiting?.id || notice.seen < waiting.id || revision < (waiting.revision ?? 0)) return;
                probed.latencies.push({
                    given: now - waiting.since.given,
                    stamped: now - waiting.since.stamped,
                });
                waiting.settle();
                waiting = undefined;
            });
        }

        override send(text: string) {
            super.send(text);
            const { type, id } = JSON.parse(text) as Request & { id: number };
            if (!waiting || waiting.id || (type !== "override" && type !== "edit")) return;
            Object.assign(waiting, { id, revision: revision + Number(type === "edit") });
        }
    };
}

/** Has the page work as it does with a GPU, at every frame, and drops only what that GPU would do. */
export function dropRasterizing() {
    const context = WebGL2RenderingContext.prototype;
    const getParameter = Reflect.get(context, "getParameter");
    const UNMASKED_RENDERER = 0x9246;
    context.getParameter = function (name): unknown {
        return name === UNMASKED_RENDERER ? "a GPU" : getParameter.call(this, name);
    };
    context.clear = context.drawArrays = context.drawElements = () => undefined;
}
