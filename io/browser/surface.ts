import { el } from "./element.ts";
import { Notices } from "./notices.ts";
import { inside, over, type Placement } from "./placement.ts";
import { installStyles } from "./styles.ts";
import theme from "./theme.css?inline";

/** Adds the `tl-` classes and `--tl-` properties to the page. Mounting a game does this. */
export function installTheme(): void {
  installStyles(theme);
}

/** A game's elements, from the bottom up. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  /** False if the canvas is the page's own, which may be given to another game. */
  readonly ownsCanvas: boolean;
  readonly root = el("div", { className: "tl-view" });
  readonly notices = new Notices();
  readonly element = el("div", { className: "tl-game" }, this.root, this.notices.element);
  readonly #placement: Placement;

  constructor(target: HTMLElement) {
    installTheme();
    const given = target instanceof HTMLCanvasElement ? target : undefined;
    this.canvas = given ?? el("canvas", { tabIndex: 0, role: "application", ariaLabel: "Game" });
    this.ownsCanvas = !given;
    if (!given) this.element.prepend(this.canvas);
    this.#placement = given ? over(given) : inside(target);
    this.#placement.attach(this.element);
  }

  remove(): void {
    this.#placement.detach(this.element);
  }

  /** Leaves only the notices, until another game is mounted in the same place. */
  fail(error: unknown): void {
    this.element.classList.add("tl-failed");
    this.element.replaceChildren(this.notices.element);
    this.notices.showProgress("");
    this.notices.showError("The game cannot start", error);
    this.#placement.attach(this.element);
  }
}
