import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { createScanner } from "jsonc-parser";
import type { Problem } from "tickloom";
import type { TextFile } from "../reload/files.ts";
import type { Session } from "../reload/session.ts";
import { sceneEditing } from "./code.ts";
import { CannotEdit, spliceBetween } from "./json-edits.ts";
import { toEditor, toFile } from "./line-endings.ts";
import type { Vocabulary } from "./suggestions.ts";

/** Milliseconds after the last key, before the game follows. */
const TYPING_DELAY = 350;

const byProgram = Annotation.define<boolean>();

/** A drag in the view. However often it changes the text, it is one step to undo. */
export interface Gesture {
  /** `change` is always given the text as it was before the gesture. */
  apply(change: (text: string) => string): void;
  cancel(): void;
}

/** One scene file in CodeMirror, with its own history. */
export class SceneDocument {
  readonly view: EditorView;
  /** The file's exact text, when it and the editor last agreed. */
  #agreed: string;

  constructor(
    readonly file: TextFile,
    private readonly session: Session,
    vocabulary: () => Promise<Vocabulary>,
  ) {
    this.#agreed = file.text;
    const onTyping = EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged && !transactions.some((it) => it.annotation(byProgram)))
        this.#publish(TYPING_DELAY);
    });
    const extensions = [sceneEditing(file.path, vocabulary), onTyping];
    this.view = new EditorView({ doc: toEditor(file.text), extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Takes in a change made elsewhere, as a step that can be undone. */
  follow(): void {
    if (this.file.text === this.#agreed) return;
    this.#agreed = this.file.text;
    this.#replace(toEditor(this.#agreed), false);
  }

  beginGesture(): Gesture {
    const start: EditorState = this.view.state;
    const before = this.text;
    let latest = start.doc;
    const apply = (change: (text: string) => string) => {
      if (this.view.state.doc !== latest) throw new CannotEdit("The text changed during the drag.");
      const text = change(before);
      if (text === this.text) return;
      this.view.setState(start);
      this.#replace(text, true);
      latest = this.view.state.doc;
      this.#publish(0);
    };
    return { apply, cancel: () => apply((text) => text) };
  }

  underline(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.map(
      (problem): Diagnostic => ({
        ...rangeOf(state.doc, problem),
        severity: "error",
        message: problem.message,
      }),
    );
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  reveal(position: Pick<Problem, "line" | "column">): void {
    const { from } = rangeOf(this.view.state.doc, position);
    const effects = EditorView.scrollIntoView(this.view.state.doc.lineAt(from).from, {
      y: "center",
    });
    this.view.dispatch({ selection: { anchor: from }, effects });
  }

  #replace(text: string, isShown: boolean): void {
    if (text === this.text) return;
    const changes = spliceBetween(this.text, text);
    this.view.dispatch({
      changes,
      ...(isShown && {
        selection: { anchor: changes.from + changes.insert.length },
        scrollIntoView: true,
      }),
      annotations: [byProgram.of(true), isolateHistory.of("full")],
    });
  }

  #publish(delay: number): void {
    this.#agreed = toFile(this.text, this.file.base);
    this.session.edit(this.file, this.#agreed, delay);
  }
}

/** The token at a position. One with no line stands for the start of the file. */
function rangeOf(doc: Text, { line = 1, column = 1 }: Pick<Problem, "line" | "column">) {
  const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
  const from = Math.min(start + column - 1, end);
  const scanner = createScanner(doc.sliceString(from, end));
  scanner.scan();
  return { from, to: Math.min(end, from + scanner.getTokenLength()) };
}
