/** A text's values, commas and comments, and where they stand. It takes what the C reader takes. */
import { createScanner } from "jsonc-parser";
import type { Path } from "../link/protocol";
import { type Json, objectOf } from "./values";

export interface Span {
    start: number;
    end: number;
}

export interface Node extends Span {
    value: Json;
    items: Item[];
    /** The comments before each item, and those after the last. */
    gaps: Span[][];
}

/** Of a list or an object. It starts with its key, if it has one. */
export interface Item extends Span {
    step: string | number;
    keyEnd: number;
    node: Node;
    /** Where the comma after it is. */
    comma?: number;
}

export interface Syntax {
    /** Absent if the text has a syntax error. */
    root?: Node;
    /** Up to the error, if there is one. */
    comments: Span[];
}

const MAX_DEPTH = 500;
const WORDS = /^(true|false|null)$/i;

class Parser {
    readonly comments: Span[] = [];
    private readonly scanner;
    private token = "";
    private start = 0;
    private passed: Span[] = [];

    constructor(private readonly text: string) {
        this.scanner = createScanner(text);
        this.scanner.setPosition(text.startsWith("\uFEFF") ? 1 : 0);
    }

    whole(): Node {
        this.advance();
        const root = this.value(0);
        this.take("");
        return root;
    }

    private advance(): void {
        for (this.passed = []; ;) {
            this.scanner.scan();
            if (Number(this.scanner.getTokenError()) !== 0) throw new SyntaxError();
            this.start = this.scanner.getTokenOffset();
            const end = this.scanner.getPosition();
            this.token = this.text.slice(this.start, end);
            if (/^\/[/*]/.test(this.token)) this.passed.push({ start: this.start, end });
            else if (!/^[ \t\r\n]/.test(this.token)) break;
        }
        this.comments.push(...this.passed);
    }

    /** Gives the token's end. */
    private take(token: string): number {
        if (this.token !== token) throw new SyntaxError();
        const end = this.start + token.length;
        this.advance();
        return end;
    }

    private value(depth: number): Node {
        const { token, start } = this;
        if (depth > MAX_DEPTH) throw new SyntaxError();
        if (token === "{" || token === "[") return this.container(depth);
        const value = JSON.parse(WORDS.test(token) ? token.toLowerCase() : token) as Json;
        return { start, end: this.take(token), value, items: [], gaps: [] };
    }

    private item(index: number | undefined, depth: number): Item {
        const { token, start } = this;
        if (index === undefined && !token.startsWith('"')) throw new SyntaxError();
        const keyEnd = index === undefined ? this.take(token) : start;
        if (index === undefined) this.take(":");
        const node = this.value(depth + 1);
        return { start, end: node.end, keyEnd, node, step: index ?? (JSON.parse(token) as string) };
    }

    private container(depth: number): Node {
        const { token, start } = this;
        const closer = token === "[" ? "]" : "}";
        this.take(token);
        const items: Item[] = [];
        const gaps = [this.passed];
        while (this.token !== closer) {
            const item = this.item(token === "[" ? items.length : undefined, depth);
            const gap = this.passed;
            if (this.token !== closer) {
                item.comma = this.take(",") - 1;
                gap.push(...this.passed);
            }
            items.push(item);
            gaps.push(gap);
        }
        const value =
            token === "["
                ? items.map(({ node }) => node.value)
                : objectOf(items.map(({ step, node }) => [String(step), node.value]));
        return { start, end: this.take(closer), value, items, gaps };
    }
}

/** An edit, the panels and the problems all ask for the same few texts. */
const recent = new Map<string, Syntax>();
const MOST_RECENT = 4;

export function parse(text: string): Syntax {
    const syntax = recent.get(text) ?? parseAnew(text);
    recent.delete(text);
    recent.set(text, syntax);
    if (recent.size > MOST_RECENT) recent.delete(recent.keys().next().value ?? "");
    return syntax;
}

function parseAnew(text: string): Syntax {
    const parser = new Parser(text);
    try {
        return { root: parser.whole(), comments: parser.comments };
    } catch (error) {
        if (error instanceof SyntaxError) return { comments: parser.comments };
        throw error;
    }
}

export function itemAt(root: Node | undefined, path: Path): Item | undefined {
    let item: Item | undefined;
    for (const step of path) {
        item = (item?.node ?? root)?.items.find((other) => other.step === step);
        if (!item) break;
    }
    return item;
}

/** Of the innermost value or key that holds an offset. */
export function pathAt(node: Node, offset: number): Path {
    const item = node.items.find(({ start, end }) => start <= offset && offset < end);
    return item ? [item.step, ...pathAt(item.node, offset)] : [];
}
