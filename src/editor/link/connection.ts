/** The socket to the host, which comes back by itself. */
import { signal } from "@preact/signals";
import type { Notice, Receipt, Request } from "./protocol";

export type NoticeOf<Type extends Notice["type"]> = Extract<Notice, { type: Type }>;

/** A host that is "replaced" was started anew, and takes another token. */
export const connection = signal<"connecting" | "open" | "lost" | "replaced">("connecting");

const RETRY_MILLISECONDS = 500;
const listeners = new Set<(notice: Notice) => void>();
const waiting = new Map<number, (answer: Notice | Error) => void>();
let socket: WebSocket | undefined;
let lastId = 0;
let lastEditId = 0;

/** Returns the function that ends it. */
export function listen<Type extends Notice["type"]>(
    type: Type,
    handle: (notice: NoticeOf<Type>) => void,
): () => void {
    const listener = (notice: Notice): void => {
        if (notice.type === type) handle(notice as NoticeOf<Type>);
    };
    listeners.add(listener);
    return () => listeners.delete(listener);
}

function post(message: Receipt | (Request & { id: number })): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Returns the request's id. Without a connection the request is dropped. */
export function send(request: Request): number {
    lastId += 1;
    if (request.type === "edit") lastEditId = lastId;
    post({ ...request, id: lastId });
    return lastId;
}

/** Sends a request and gives its answer. It fails if that is a refusal, or if the connection is lost. */
export function ask<Type extends Notice["type"]>(
    request: Request,
    answerType: Type,
): Promise<NoticeOf<Type>> {
    if (connection.peek() !== "open") return Promise.reject(new Error("there is no connection"));
    return new Promise((resolve, reject) => {
        waiting.set(send(request), (answer) => {
            if (answer instanceof Error) reject(answer);
            else if (answer.type === answerType) resolve(answer as NoticeOf<Type>);
            else reject(new Error(answer.type === "refused" ? answer.message : `unexpected ${answer.type}`));
        });
    });
}

function receive(notice: Notice): void {
    const settle = "id" in notice ? waiting.get(notice.id) : undefined;
    if (settle && "id" in notice) {
        waiting.delete(notice.id);
        settle(notice);
    } else {
        listeners.forEach((listener) => listener(notice));
    }
}

// Frames queue up behind a paint, and only the newest is worth showing. So each waits for a task of its own: a
// channel's, as a hidden tab's timers and animation frames are held back.
const frameTurns = new MessageChannel();
let newestFrame: NoticeOf<"frame"> | undefined;

// Showing a frame from before an edit would hold up the one that is right behind it.
const OUTDATED_WAIT_MILLISECONDS = 16;
let outdatedTimer: number | undefined;

function queueFrame(frame: NoticeOf<"frame">): void {
    if (frame.seen >= lastEditId) frameTurns.port2.postMessage(null);
    else outdatedTimer ??= window.setTimeout(takeFrame, OUTDATED_WAIT_MILLISECONDS);
    newestFrame = { ...frame, events: [...(newestFrame?.events ?? []), ...frame.events] };
}

function takeFrame(): void {
    const frame = newestFrame;
    clearTimeout(outdatedTimer);
    newestFrame = outdatedTimer = undefined;
    if (!frame) return;
    post({ taken: frame.number });
    receive(frame);
}

/** A socket does not tell why it was refused, but the page's own address does. */
async function reconnect(): Promise<void> {
    const answer = await fetch(location.href, { cache: "no-store" }).catch(() => undefined);
    void answer?.body?.cancel();
    const isRefused = answer?.status === 401 || answer?.status === 403;
    if (isRefused) connection.value = "replaced";
    else connect();
}

export function connect(): void {
    socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    socket.onopen = () => (connection.value = "open");
    frameTurns.port1.onmessage = takeFrame;
    socket.onmessage = (event: MessageEvent<string>) => {
        const notice = JSON.parse(event.data) as Notice;
        if (notice.type === "frame") queueFrame(notice);
        else receive(notice);
    };
    socket.onclose = () => {
        takeFrame();
        lastEditId = 0;
        connection.value = "lost";
        waiting.forEach((settle) => settle(new Error("the connection was lost")));
        waiting.clear();
        setTimeout(() => void reconnect(), RETRY_MILLISECONDS);
    };
}
