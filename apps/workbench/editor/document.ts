import { invertedEffects, isolateHistory, undo } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  type EditorState,
  StateEffect,
  type Text,
  type Transaction,
} from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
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
const OWN_STEP = [byProgram.of(true), isolateHistory.of("full")];
/** The text now comes from this version of the file. Undoing the step goes back to the one before. */
const rebase = StateEffect.define<string>();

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
  /** The file's `base` at that time. */
  #base: string;

  constructor(
    readonly file: TextFile,
    private readonly session: Session,
    vocabulary: () => Promise<Vocabulary>,
  ) {
    this.#agreed = file.text;
    this.#base = file.base;
    const extensions = [
      sceneEditing(file.path, vocabulary),
      EditorView.updateListener.of((update) => this.#afterUpdate(update)),
      invertedEffects.of((step) => (baseAfter(step) === undefined ? [] : [rebase.of(this.#base)])),
    ];
    this.view = new EditorView({ doc: toEditor(file.text), extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Takes in a change made elsewhere, as a step that can be undone. */
  follow(): void {
    const { text, base } = this.file;
    const isNew = text !== this.#agreed && toEditor(text) !== this.text;
    this.#agreed = text;
    if (isNew) {
      const effects = base === this.#base ? [] : rebase.of(base);
      const changes = spliceBetween(this.text, toEditor(text));
      this.view.dispatch({ changes, effects, annotations: OWN_STEP });
    }
    this.#base = base;
  }

  /** Each change undoes the one before. Going back to an old state would confuse its parser. */
  beginGesture(): Gesture {
    const before = this.text;
    let latest = this.view.state.doc;
    const apply = (change: (text: string) => string) => {
      const { state } = this.view;
      if (state.doc !== latest) throw new CannotEdit("The text changed during the drag.");
      const text = change(before);
      if (text === this.text) return;
      const steps: Transaction[] = [];
      if (this.text !== before) undo({ state, dispatch: (step) => steps.push(step) });
      steps.push(shownChange(steps[0]?.state ?? state, text));
      this.view.dispatch(steps);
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

  #afterUpdate({ docChanged, transactions }: ViewUpdate): void {
    if (!docChanged || transactions.some((step) => step.annotation(byProgram))) return;
    const base = transactions.map(baseAfter).findLast((base) => base !== undefined);
    this.#publish(TYPING_DELAY, base);
  }

  #publish(delay: number, base = this.file.base): void {
    this.#agreed = toFile(this.text, base);
    this.session.edit(this.file, this.#agreed, { delay, base });
  }
}

function baseAfter({ effects }: Transaction): string | undefined {
  return effects.find((effect) => effect.is(rebase))?.value;
}

/** Changes the text, and scrolls to the change. */
function shownChange(state: EditorState, text: string): Transaction {
  const changes = spliceBetween(state.doc.toString(), text);
  const isChange = changes.from < changes.to || changes.insert !== "";
  return state.update({
    changes,
    ...(isChange && {
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: true,
    }),
    annotations: OWN_STEP,
  });
}

/** The token at a position. One with no line stands for the start of the file. */
function rangeOf(doc: Text, { line = 1, column = 1 }: Pick<Problem, "line" | "column">) {
  const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
  const from = Math.min(start + column - 1, end);
  const scanner = createScanner(doc.sliceString(from, end));
  scanner.scan();
  return { from, to: Math.min(end, from + scanner.getTokenLength()) };
}
