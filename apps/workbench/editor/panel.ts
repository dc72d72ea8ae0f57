import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { Problem } from "tickloom";
import { el, setText } from "tickloom/io/browser";
import type { TextFile } from "../reload/files.ts";
import type { Documents } from "./documents.ts";

/** The editor's elements: a bar, the text, and its problems. */
export class EditorPanel {
  readonly element: HTMLElement;
  readonly #files = el("select", {
    className: "tl-field",
    ariaLabel: "File",
    onchange: () => this.documents.show(this.#files.value),
  });
  readonly #undo = button("Undo", () => this.undo(), "Ctrl+Z");
  readonly #redo = button("Redo", () => this.redo(), "Ctrl+Shift+Z");
  readonly #save = button("Save", () => this.save(), "Ctrl+S");
  readonly #revert = button("Revert", () => this.#takeDisk(), "Back to the file as it is on disk");
  readonly #conflict = el(
    "div",
    { className: "editor-banner", role: "alert" },
    el("p", {}, "The file on disk has a change that this text lacks. Saving would remove it."),
    button("Load from disk", () => this.#takeDisk(), "Undo brings your version back"),
    button("Keep mine", () => this.#keepMine(), "Lets the next save replace the file on disk"),
    button("Download mine", () => this.documents.current && download(this.documents.current.file)),
  );
  readonly #text = el("div", { className: "editor-text" });
  readonly #problems = el("ul", { className: "editor-problems", ariaLabel: "Problems" });
  readonly #status = el("p", { className: "editor-status", role: "status" });
  #listed: readonly Problem[] = [];
  #fileList = "";
  #refusal = "";

  constructor(private readonly documents: Documents) {
    if (!documents.session.server) setText(this.#save, "Download");
    this.element = el(
      "div",
      { className: "editor" },
      el(
        "div",
        { className: "editor-bar" },
        this.#files,
        this.#undo,
        this.#redo,
        this.#revert,
        this.#save,
      ),
      this.#conflict,
      this.#text,
      this.#problems,
      this.#status,
    );
    documents.onChange(() => this.#render());
    this.#render();
  }

  undo(): void {
    if (this.documents.current) undo(this.documents.current.view);
  }

  redo(): void {
    if (this.documents.current) redo(this.documents.current.view);
  }

  /** Writes every unsaved file or, with no development server, downloads the one in front. */
  save(): void {
    const { session, current } = this.documents;
    const { server } = session;
    if (server) {
      void session.save(server).then((refusals) => {
        this.#refusal = refusals.join(" ");
        this.#render();
      });
    } else if (current) download(current.file);
  }

  #takeDisk(): void {
    const { session, current } = this.documents;
    if (current) session.edit(current.file, current.file.disk);
  }

  #keepMine(): void {
    const { session, current } = this.documents;
    this.#refusal = "";
    if (current) session.edit(current.file, current.file.text, { base: current.file.disk });
  }

  #render(): void {
    const { session, current, problems } = this.documents;
    const { unsaved, drafts } = session.files;
    this.#listFiles([...session.sceneFiles.keys()]);
    this.#files.value = current?.file.path ?? "";
    if (current && !current.view.dom.isSameNode(this.#text.firstChild)) {
      this.#text.replaceChildren(current.view.dom);
    }
    this.#undo.disabled = !current || undoDepth(current.view.state) === 0;
    this.#redo.disabled = !current || redoDepth(current.view.state) === 0;
    this.#revert.disabled = !current?.file.isUnsaved;
    this.#save.disabled = session.server ? unsaved.length === 0 : !current;
    this.#save.classList.toggle("tl-primary", unsaved.length > 0);
    this.#conflict.hidden = !current?.file.isInConflict;
    if (problems !== this.#listed)
      this.#problems.replaceChildren(...problems.map((it) => this.#item(it)));
    this.#listed = problems;

    if (unsaved.length === 0) this.#refusal = "";
    const warning =
      this.#refusal ||
      (drafts.isFailing ? "Unsaved, and this browser has no room to keep it." : "");
    this.#status.classList.toggle("editor-bad", warning !== "");
    setText(this.#status, warning || this.#summary());
  }

  #summary(): string {
    const { session, current } = this.documents;
    if (!current) return "This scene has no JSON file to edit.";
    if (session.reloader.recording)
      return "A recording is open, so the view does not show this text.";
    if (session.files.unsaved.length > 0) return "Unsaved. This browser keeps your edits.";
    return session.server ? "Saved" : "Edits apply at once. Download the file to keep them.";
  }

  #listFiles(files: readonly TextFile[]): void {
    const labels = files.map((file) => `${file.isUnsaved ? "● " : ""}${nameOf(file.path)}`);
    const list = JSON.stringify([labels, files.map(({ path }) => path)]);
    if (list === this.#fileList) return;
    this.#fileList = list;
    this.#files.replaceChildren(
      ...files.map(({ path }, index) => el("option", { value: path, title: path }, labels[index])),
    );
  }

  #item(problem: Problem): HTMLElement {
    const { file, line, message } = problem;
    const onclick = () => {
      const document = this.documents.show(file);
      document?.reveal(problem);
      document?.view.focus();
    };
    const place = line === undefined ? nameOf(file) : `${nameOf(file)}:${line}`;
    return el("li", {}, el("button", { onclick }, el("b", {}, place), " ", message));
  }
}

function button(text: string, onclick: () => void, title?: string): HTMLButtonElement {
  return el("button", { className: "tl-button", onclick, title }, text);
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function download({ path, text }: TextFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: nameOf(path) }).click();
  URL.revokeObjectURL(href);
}
