/** Places a machine's states from left to right. Each transition's label is a node between its states, so that
 * dagre makes room for it, and those from a list of states meet in one. */
import dagre from "@dagrejs/dagre";
import type { Pair } from "../plot/scale";

export interface Size {
    width: number;
    height: number;
}

export interface Box extends Size {
    x: number;
    y: number;
}

export interface Sketch {
    nodes: readonly Size[];
    /** The nodes to start from, at the left. */
    starts: readonly number[];
    arrows: readonly (Size & { from: readonly number[]; to: number })[];
}

/** An arrow with nodes on both sides of its end is drawn as two. */
export interface Drawn {
    arrow: number;
    label: Box;
    path: string;
    tip: Pair;
    isBackwards: boolean;
}

export interface Layout extends Size {
    nodes: readonly Box[];
    drawn: readonly Drawn[];
}

interface Wire {
    left: string;
    right: string;
}

const MARGIN = 12;
const TIP_LENGTH = 7;

/** Depth first, so that as few arrows as may be point backwards. */
function orderOf({ nodes, starts, arrows }: Sketch): number[] {
    const seen = new Set<number>();
    const visit = (node: number): number[] => {
        if (seen.has(node)) return [];
        seen.add(node);
        const next = arrows.filter(({ from }) => from.includes(node));
        return [
            node,
            ...next
                .map(({ to }) => visit(to))
                .reverse()
                .flat(),
        ];
    };
    const reached = [...starts, ...nodes.keys()].map(visit);
    const isEntered = (node: number): boolean => arrows.some(({ to }) => to === node);
    const order = reached.flat();
    return [...order.filter((node) => !isEntered(node)), ...order.filter(isEntered)];
}

function curveThrough(points: readonly Pair[]): string {
    const pieces = points.map(([x, y], i) => {
        const [beforeX, beforeY] = points[i - 1] ?? [x, y];
        const middle = (beforeX + x) / 2;
        return i === 0 ? `M${x} ${y}` : `C${middle} ${beforeY} ${middle} ${y} ${x} ${y}`;
    });
    return pieces.join("");
}

export function layOut(sketch: Sketch): Layout {
    const graph = new dagre.graphlib.Graph();
    graph.setGraph({
        rankdir: "LR",
        nodesep: 12,
        edgesep: 12,
        ranksep: 30,
        marginx: MARGIN + 8,
        marginy: MARGIN,
    });
    const order = orderOf(sketch);
    sketch.nodes.forEach((size, node) => graph.setNode(`n${node}`, { ...size }));

    const wires: Wire[] = [];
    const wire = (node: number, label: string, isNodeLeft: boolean): Wire => {
        const [left, right] = isNodeLeft ? [`n${node}`, label] : [label, `n${node}`];
        graph.setEdge(left, right, {});
        wires.push({ left, right });
        return wires.at(-1) as Wire;
    };
    const halves = sketch.arrows.flatMap(({ from, to, width, height }, arrow) =>
        [false, true].flatMap((isBackwards) => {
            const isAfter = (node: number): boolean => order.indexOf(node) >= order.indexOf(to);
            const sources = from.filter((node) => isAfter(node) === isBackwards);
            const label = `${isBackwards ? "b" : "f"}${arrow}`;
            if (sources.length === 0) return [];
            graph.setNode(label, { width, height });
            const tails = sources.map((node) => wire(node, label, !isBackwards || node === to));
            return [{ arrow, label, isBackwards, tails, head: wire(to, label, isBackwards) }];
        }),
    );
    dagre.layout(graph);

    const boxOf = (name: string): Box => graph.node(name);
    const bends = ({ left, right }: Wire): Pair[] =>
        graph
            .edge(left, right)
            .points.slice(2, -2)
            .map(({ x, y }) => [x, y]);
    /** The wires on one side of a box fan out in the order of where they lead. */
    const port = (own: Wire, side: "left" | "right"): Pair => {
        const box = boxOf(own[side]);
        const lead = (other: Wire): number =>
            bends(other).at(side === "left" ? 0 : -1)?.[1] ??
            boxOf(side === "left" ? other.right : other.left).y;
        const fan = wires.filter((other) => other[side] === own[side]).sort((a, b) => lead(a) - lead(b));
        const gap = Math.min(12, (box.height - 6) / fan.length);
        const x = box.x + (side === "left" ? box.width : -box.width) / 2;
        return [x, box.y + (fan.indexOf(own) - (fan.length - 1) / 2) * gap];
    };
    const route = (own: Wire): Pair[] => [port(own, "left"), ...bends(own), port(own, "right")];
    const drawn = halves.map(({ arrow, label, isBackwards, tails, head }) => {
        const line = isBackwards ? route(head).reverse() : route(head);
        const tip = line.at(-1) ?? [0, 0];
        const shaft = line.with(-1, [tip[0] + (isBackwards ? TIP_LENGTH : -TIP_LENGTH), tip[1]]);
        const path = [...tails.map(route), shaft].map(curveThrough).join("");
        return { arrow, label: boxOf(label), isBackwards, tip, path };
    });
    const { width = 0, height = 0 } = sketch.nodes.length > 0 ? graph.graph() : {};
    return { width, height, drawn, nodes: sketch.nodes.map((_, node) => boxOf(`n${node}`)) };
}
