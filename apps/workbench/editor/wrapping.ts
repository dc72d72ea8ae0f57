import { countColumn, type Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Columns by which the rest of a long line stands further in than its start. */
const HANG = 2;

function hangingIndents({ state: { doc, tabSize }, viewport }: EditorView): DecorationSet {
  const indents = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const columns = countColumn(text, tabSize, Math.max(0, text.search(/\S/)));
    const style = `--hang: ${columns + HANG}ch`;
    indents.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(indents);
}

/** Long lines wrap under their own indentation. */
export const wrapping: Extension = [
  EditorView.lineWrapping,
  EditorView.decorations.of(hangingIndents),
];
