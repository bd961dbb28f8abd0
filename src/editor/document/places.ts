/** From places in the text to paths, and from paths to what can be selected. */
import type { Path, Problem } from "../link/protocol";
import type { Selection } from "../state/selection";
import { allFields, type Field, fileField, isLink, lineOf } from "../structure/fields";
import { ownerOf, selectionOf } from "../structure/labels";
import { root } from "./draft";
import { difference, lineEnd, offsetAt } from "./lines";
import { isWithin } from "./paths";
import { itemAt, parse, pathAt, type Span } from "./syntax";
import { child, member } from "./values";

/** It has no path if it is about another file, or about a text that does not parse. */
export type PlacedProblem = Problem & { path?: Path; place?: { text: string; offset: number } };

/** `text` is the one that was loaded. */
export function placeProblem(problem: Problem, text: string): PlacedProblem {
    if (problem.file !== undefined || problem.line === 0) return problem;
    const offset = offsetAt(text, problem.line, problem.column);
    const node = parse(text).root;
    return { ...problem, path: node && pathAt(node, offset), place: { text, offset } };
}

/** What to underline in a text, which may have been edited since. */
export function spanOfProblem({ path, place }: PlacedProblem, text: string): Span | undefined {
    if (!place) return undefined;
    const [was, item] = [place.text, text].map((version) => path && itemAt(parse(version).root, path));
    if (was && item) {
        const span = place.offset < was.node.start ? { start: item.start, end: item.keyEnd } : item.node;
        return { start: span.start, end: Math.min(span.end, lineEnd(text, span.start)) };
    }
    const edit = difference(place.text, text);
    const shift = text.length - place.text.length;
    const start = place.offset >= edit.end ? place.offset + shift : Math.min(place.offset, edit.start);
    const word = /^("[^"]*"|[\w.+-]+|.)/u.exec(text.slice(start, lineEnd(text, start)));
    return { start, end: start + (word?.[0].length ?? 0) };
}

/** The innermost field that holds a path, which may lead to an unknown key. */
export function fieldAround(path: Path): Field {
    return allFields.value.findLast((field) => isWithin(path, field.path)) ?? fileField.value;
}

/** The innermost thing that holds a path and can be selected. */
export function selectionAt(path: Path): Selection {
    const field = fieldAround(path);
    return selectionOf(lineOf(field).find(isLink) ?? ownerOf(field));
}

export function pathOfSelection(selected: Selection): Path {
    if (selected.kind === "file") return [];
    if (selected.kind === "clip") return child(member(root.peek(), "clips"), selected.name).path;
    return (selected.kind === "rule" && selected.part) || selected.path;
}
