/** How the file's text looks, in the JSON tab and where two versions are compared. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import "./json.css";

/** CodeMirror's own JSON has no comments. */
const language = StreamLanguage.define({
    startState: () => ({ isInComment: false }),
    token(stream, state) {
        if (state.isInComment || stream.match("/*")) {
            state.isInComment = !stream.match(/^.*?\*\//);
            if (state.isInComment) stream.skipToEnd();
            return "comment";
        }
        if (stream.match(/^\/\/.*/)) return "comment";
        if (stream.match(/^"(\\.|[^"\\])*"?/))
            return stream.match(/^\s*:/, false) ? "propertyName" : "string";
        if (stream.match(/^(-?\d[\d.e+-]*|true|false|null)/i)) return "number";
        stream.next();
        return null;
    },
    languageData: { commentTokens: { line: "//" } },
});

const colors = HighlightStyle.define([
    { tag: tags.comment, class: "json-comment" },
    { tag: tags.propertyName, class: "json-key" },
    { tag: tags.string, class: "json-text" },
    { tag: tags.number, class: "json-number" },
]);

export function look(label: string): Extension {
    return [
        language,
        syntaxHighlighting(colors),
        lineNumbers(),
        highlightSpecialChars(),
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
}
