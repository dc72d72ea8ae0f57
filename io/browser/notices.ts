import { messageOf } from "tickloom";
import { el, setText } from "./element.ts";

/** What a game has to tell its player in words: progress, warnings and errors. */
export class Notices {
  readonly #progress = el("p", { className: "tl-panel tl-muted", role: "status", hidden: true });
  readonly element = el("div", { className: "tl-notices" }, this.#progress);
  readonly #shown = new Map<string, HTMLElement>();

  /** Empty text hides it. */
  showProgress(text: string): void {
    setText(this.#progress, text);
    this.#progress.hidden = !text;
  }

  warn(text: string): void {
    this.#show(text);
  }

  /** The console gets it too, for its stack. Gives a function that takes it down. */
  showError(heading: string, error: unknown): () => void {
    const text = messageOf(error);
    if (!this.#shown.has(text)) console.error(error);
    this.#show(text, heading);
    return () => this.#withdraw(text);
  }

  /** Takes down each error whose text has `subject` in it. */
  withdrawErrors(subject: string): void {
    for (const [text, notice] of this.#shown) {
      if (notice.classList.contains("tl-error") && text.includes(subject)) this.#withdraw(text);
    }
  }

  #show(text: string, heading?: string): void {
    if (this.#shown.has(text)) return;
    const onclick = () => this.#withdraw(text);
    const notice = el(
      "div",
      { className: `tl-panel tl-notice ${heading ? "tl-error" : ""}`, role: "alert" },
      el("div", {}, heading && el("b", {}, heading), el("p", {}, text)),
      el("button", { className: "tl-button", ariaLabel: "Dismiss", onclick }, "×"),
    );
    this.#shown.set(text, notice);
    this.element.append(notice);
  }

  #withdraw(text: string): void {
    this.#shown.get(text)?.remove();
    this.#shown.delete(text);
  }
}
