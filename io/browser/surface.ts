import { el } from "./element.ts";
import { Notices } from "./notices.ts";
import theme from "./theme.css?inline";

let sheet: CSSStyleSheet | undefined;

/** Adds the `tl-` classes and `--tl-` properties to the page. Mounting a game does this. */
export function installTheme(): void {
  if (sheet) return;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(theme);
  document.adoptedStyleSheets.push(sheet);
}

/** A game's elements, from the bottom up. */
export class Surface {
  readonly canvas = el("canvas", { tabIndex: 0, role: "application", ariaLabel: "Game" });
  readonly root = el("div", { className: "tl-view" });
  readonly notices = new Notices();
  readonly element = el(
    "div",
    { className: "tl-game" },
    this.canvas,
    this.root,
    this.notices.element,
  );

  constructor(private readonly parent: HTMLElement) {
    installTheme();
    parent.querySelector(":scope > .tl-failed")?.remove();
    parent.append(this.element);
  }

  /** Leaves only the notices, until another game is mounted in the same parent. */
  fail(error: unknown): void {
    this.element.classList.add("tl-failed");
    this.element.replaceChildren(this.notices.element);
    this.notices.showProgress("");
    this.notices.showError("The game cannot start", error);
    this.parent.append(this.element);
  }
}
