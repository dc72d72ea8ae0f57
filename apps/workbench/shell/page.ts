import { el, installTheme } from "tickloom/io/browser";
import type { Project } from "../bench.ts";
import type { Catalogue, Demo } from "../catalogue.ts";
import { readAddress } from "./address.ts";
import galleryCss from "./gallery.css?inline";
import { createGallery } from "./gallery.ts";
import { GalleryDialog, keepScroll } from "./gallery-dialog.ts";
import { createHints } from "./hints.ts";
import { icon } from "./icons.ts";
import logo from "./logo.svg?inline";
import shellCss from "./shell.css?inline";
import { installStyle } from "./style.ts";

const TIME_KEYS = { Pause: ["P"], Step: [",", "."], Rewind: ["hold R"] };

/** What is around a game before any tool is opened. */
export class Page {
  readonly main = el("main");
  readonly footer = el("footer");
  readonly toolsButton = el(
    "button",
    { className: "tl-button", ariaLabel: "Tools", ariaPressed: "false", disabled: true },
    icon("tools"),
    el("span", {}, "Tools"),
    el("kbd", { className: "tl-key" }, "`"),
  );
  readonly gallery: GalleryDialog;

  constructor(project: Project, catalogue: Catalogue, demo: Demo | undefined) {
    installTheme();
    installStyle(shellCss + galleryCss);
    document.head.append(el("link", { rel: "icon", href: logo }));
    const gallery = () => createGallery(project, catalogue, demo?.name);
    this.gallery = new GalleryDialog(gallery());
    document.body.append(this.#header(demo), this.main, this.footer, this.gallery.element);

    const isStartPage = readAddress("demo") === null;
    if (!isStartPage && demo) document.title = `${demo.title} · Tickloom`;
    if (isStartPage && catalogue.demos.length > 1) {
      const rail = el("aside", { className: "wb-rail" }, gallery());
      this.footer.after(rail);
      keepScroll(rail, "rail")();
    }
    if (demo) {
      const hints = [demo.controls, TIME_KEYS].map(createHints);
      this.footer.append(el("div", { className: "hints" }, ...hints));
    }
    this.gallery.followAddress();
  }

  /** In the place of a game. */
  showProblem(text: string): void {
    const notice = { className: "tl-panel tl-notice tl-error tl-centre", role: "alert" };
    this.main.append(el("div", notice, el("p", {}, text)));
  }

  #header(demo: Demo | undefined): HTMLElement {
    const onclick = () => this.gallery.open();
    return el(
      "header",
      {},
      el(
        "a",
        { className: "brand", href: "./", ariaLabel: "Tickloom" },
        el("img", { src: logo, alt: "" }),
        el("span", {}, "Tickloom"),
      ),
      el(
        "div",
        { className: "about" },
        el("h1", {}, demo?.title),
        el("p", { className: "tl-muted", title: demo?.description }, demo?.description),
      ),
      el(
        "button",
        { className: "tl-button", ariaLabel: "Gallery", onclick },
        icon("gallery"),
        el("span", {}, "Gallery"),
      ),
      this.toolsButton,
    );
  }
}
