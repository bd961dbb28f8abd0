/** The JSON tab's editor. The draft is the one truth, and holds the history too. */
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, tooltips } from "@codemirror/view";
import type { ViewUpdate } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { isDirty } from "../document/disk";
import { change, text } from "../document/draft";
import { difference, lineEndOf, splice, type Splice } from "../document/lines";
import { pathOfSelection, spanOfProblem } from "../document/places";
import { freshFindings, problems } from "../document/problems";
import { itemAt, parse, type Span } from "../document/syntax";
import { dockTab, type Selection, selection } from "../state/selection";
import { look } from "./look";
import { offsetInDraft, offsetInView, textInView } from "./offsets";

const PAUSE_MILLISECONDS = 1000;
const wantedCaret = signal<number | undefined>(undefined);

/** Opens the JSON tab, with the caret at an offset of the draft. */
export function showInJson(offset: number): void {
    dockTab.value = "json";
    wantedCaret.value = offset;
}

const markLines = StateEffect.define<DecorationSet>();
const selectedLine = Decoration.line({ class: "json-selected" });
const selectedLines = StateField.define({
    create: () => Decoration.none,
    update: (lines, { effects, changes }) =>
        (effects.find((given) => given.is(markLines))?.value as DecorationSet) ?? lines.map(changes),
    provide: (field) => EditorView.decorations.from(field),
});

let typing = { until: 0 };

function takeTyping({ docChanged, selectionSet, changes, state }: ViewUpdate): void {
    const before = text.peek();
    // A pause, a move of the caret or a save ends a step to undo.
    if (performance.now() > typing.until || (selectionSet && !docChanged) || !isDirty.peek())
        typing = { until: 0 };
    if (!docChanged || state.doc.toString() === textInView(before)) return;
    const splices: Splice[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) =>
        splices.push({
            start: offsetInDraft(before, from),
            end: offsetInDraft(before, to),
            text: inserted.toJSON().join(lineEndOf(before)),
        }),
    );
    typing.until = performance.now() + PAUSE_MILLISECONDS;
    change("Type in the JSON", () => splice(before, ...splices), typing);
}

function followDraft(view: EditorView, draft: string): void {
    const { start, end, text: insert } = difference(view.state.doc.toString(), textInView(draft));
    if (start === end && insert === "") return;
    const caret = view.hasFocus && { selection: { anchor: start + insert.length }, scrollIntoView: true };
    view.dispatch({ changes: { from: start, to: end, insert }, ...caret });
}

function inView(draft: string, { start, end }: Span): { from: number; to: number } {
    return { from: offsetInView(draft, start), to: offsetInView(draft, end) };
}

function diagnosticsOf(draft: string): Diagnostic[] {
    return [...problems.value, ...freshFindings.value].flatMap((problem) => {
        const span = spanOfProblem(problem, draft);
        return span ? [{ ...inView(draft, span), severity: problem.severity, message: problem.message }] : [];
    });
}

function markSelection(view: EditorView, draft: string, selected: Selection, isNew: boolean): void {
    const { root } = parse(draft);
    if (!root) return;
    const item = itemAt(root, pathOfSelection(selected));
    const { from, to } = item ? inView(draft, item) : { from: 0, to: -1 };
    const starts = [];
    for (let at = from; at <= to; at = view.state.doc.lineAt(at).to + 1)
        starts.push(selectedLine.range(view.state.doc.lineAt(at).from));
    view.dispatch({ effects: markLines.of(Decoration.set(starts)) });
    if (item && isNew && !view.hasFocus)
        view.dispatch({
            selection: { anchor: from },
            effects: EditorView.scrollIntoView(view.state.doc.lineAt(from).from, { y: "start", yMargin: 56 }),
        });
}

/** Returns the function that closes it. Tab is left to move the focus. */
export function openEditor(parent: HTMLElement): () => void {
    const view = new EditorView({
        parent,
        doc: text.peek(),
        extensions: [
            look("The file's text"),
            bracketMatching(),
            search({ top: true }),
            tooltips({ position: "fixed" }),
            keymap.of([...defaultKeymap, ...searchKeymap]),
            selectedLines,
            EditorView.updateListener.of(takeTyping),
        ],
    });
    let shown: Selection | undefined;
    const stop = effect(() => {
        const draft = text.value;
        followDraft(view, draft);
        view.dispatch(setDiagnostics(view.state, diagnosticsOf(draft)));
        markSelection(view, draft, selection.value, selection.value !== shown);
        shown = selection.value;
        if (wantedCaret.value === undefined) return;
        const anchor = offsetInView(draft, wantedCaret.value);
        wantedCaret.value = undefined;
        view.dispatch({
            selection: { anchor },
            effects: EditorView.scrollIntoView(anchor, { y: "center", xMargin: 120 }),
        });
        view.focus();
    });
    return () => (stop(), view.destroy());
}
