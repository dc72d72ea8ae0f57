import { el } from "tickloom/io/browser";
import { box, button, redraw } from "../widgets.ts";

/** Why something was refused. It stays in view until it is dismissed or the next edit succeeds. */
export class Notice {
  readonly element = el("div", { className: "notice", role: "alert" });

  tell(heading: string, reasons: readonly string[] = []): void {
    const list = el("ul", {}, ...reasons.map((reason) => el("li", {}, reason)));
    redraw(
      this.element,
      box("", el("b", {}, heading), list),
      button("OK", () => this.clear()),
    );
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
