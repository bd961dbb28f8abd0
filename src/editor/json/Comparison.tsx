import { forceParsing } from "@codemirror/language";
import { MergeView } from "@codemirror/merge";
import { EditorState, type EditorStateConfig } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { look } from "./look";
import "./comparison.css";

interface Side {
    label: string;
    text: string;
}

function configOf({ label, text }: Side): EditorStateConfig {
    return { doc: text, extensions: [look(label), EditorView.lineWrapping, EditorState.readOnly.of(true)] };
}

/** Two texts side by side, with what is the same folded away. */
export function Comparison({ left, right }: { left: Side; right: Side }): JSX.Element {
    const parent = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        const view = new MergeView({
            parent: parent.current ?? undefined,
            a: configOf(left),
            b: configOf(right),
            collapseUnchanged: { margin: 1, minSize: 4 },
        });
        // Else the colours would end at the first fold.
        for (const side of [view.a, view.b]) forceParsing(side, side.state.doc.length);
        return () => view.destroy();
    }, [left.text, right.text]);
    return (
        <div class="comparison">
            <h3>{left.label}</h3>
            <h3>{right.label}</h3>
            <div ref={parent} />
        </div>
    );
}
