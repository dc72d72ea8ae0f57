import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type Suggestion, suggestAt, type Vocabulary } from "./suggestions.ts";
import { wrapping } from "./wrapping.ts";

/** JSON with comments, which CodeMirror's own JSON grammar refuses. */
const language = StreamLanguage.define({
  startState: () => ({ isInComment: false }),
  token(stream, state) {
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"(?=\s*:)/)) {
      return /^"\p{Lu}/u.test(stream.current()) ? "typeName" : "propertyName";
    }
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^(-?\d[\d.]*([eE][+-]?\d+)?|true|false|null)/)) return "number";
    return stream.next()?.trim() ? "punctuation" : null;
  },
  languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["[", "{", '"'] } },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--tl-muted)", fontStyle: "italic" },
  { tag: tags.punctuation, color: "var(--tl-muted)" },
  { tag: tags.typeName, color: "var(--tl-cool)" },
  { tag: tags.string, color: "var(--tl-good)" },
  { tag: tags.number, color: "var(--tl-accent)" },
]);

/** All that makes CodeMirror an editor of scenes. Its look is in `editor.css`. */
export function sceneEditing(label: string, vocabulary: () => Promise<Vocabulary>): Extension {
  return [
    language,
    syntaxHighlighting(colours),
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": label }),
    wrapping,
    lineNumbers(),
    drawSelection(),
    highlightActiveLine(),
    bracketMatching(),
    closeBrackets(),
    history(),
    autocompletion({ override: [completionFrom(vocabulary)], icons: false }),
    // With no suggestion to accept, Tab leaves the editor.
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    keymap.of([closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat()),
  ];
}

function completionFrom(vocabulary: () => Promise<Vocabulary>): CompletionSource {
  return async ({ state, pos, explicit }) => {
    if (syntaxTree(state).resolveInner(pos, -1).name === "comment") return null;
    const { from, to, options } = suggestAt(state.doc.toString(), pos, await vocabulary());
    const isTyping = from < pos && !/^[-\d]|^".*"$/.test(state.sliceDoc(from, pos));
    if (!explicit && !isTyping) return null;
    return { from, options: options.map((option) => completionOf(option, to - pos)) };
  };
}

/** `tail` is how much of the word lies after the cursor. */
function completionOf({ text, value, detail }: Suggestion, tail: number): Completion {
  return {
    label: text,
    detail,
    apply(view, _, from, to) {
      const insert = value === undefined ? text : `${text}: ${value}`;
      const end = from + insert.length;
      const isEmptyPair = /^(\{\}|\[\]|"")$/.test(value ?? "");
      view.dispatch({
        changes: { from, to: to + tail, insert },
        // Inside empty brackets, or over a default so that typing replaces it.
        selection: isEmptyPair
          ? { anchor: end - 1 }
          : { anchor: end - (value?.length ?? 0), head: end },
        userEvent: "input.complete",
        scrollIntoView: true,
      });
    },
  };
}
