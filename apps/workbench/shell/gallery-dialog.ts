import { el } from "tickloom/io/browser";
import { Signal } from "../signal.ts";
import { keepInTab, keptInTab } from "../tab-storage.ts";
import { addressWith, readAddress, writeAddress } from "./address.ts";

/** Marks the entry of the browser's history that opening the gallery has added. */
const OPENED_HERE = "gallery";

/** The gallery over the whole window. It is a step in the browser's history, so Back shuts it. */
export class GalleryDialog {
  readonly element: HTMLDialogElement;
  /** When it has opened or shut. */
  readonly changed = new Signal();
  readonly #restoreScroll: () => void;

  constructor(gallery: HTMLElement) {
    const onclick = () => this.element.close();
    const close = el("button", { className: "tl-button", onclick }, "Close");
    this.element = el(
      "dialog",
      {
        className: "wb-sheet",
        ariaLabel: "Gallery",
        onclose: () => this.#afterClose(),
        // Keys scroll the gallery, and do not reach the game or the tools under it.
        onkeydown: (event) => event.stopPropagation(),
      },
      el("div", { className: "wb-sheet-top" }, el("h2", {}, "Gallery"), close),
      gallery,
    );
    this.#restoreScroll = keepScroll(this.element, "gallery");
    addEventListener("popstate", () => this.followAddress());
  }

  get isOpen(): boolean {
    return this.element.open;
  }

  open(): void {
    history.pushState(OPENED_HERE, "", addressWith("gallery", ""));
    this.followAddress();
  }

  followAddress(): void {
    if (readAddress("gallery") === null) this.element.close();
    else if (!this.isOpen) {
      this.element.showModal();
      this.#restoreScroll();
      this.changed.send();
    }
  }

  #afterClose(): void {
    if (this.isOpen) return;
    if (history.state === OPENED_HERE) history.back();
    else if (readAddress("gallery") !== null) writeAddress("gallery", null);
    this.changed.send();
  }
}

/** Notes for this tab how far an element is scrolled. Gives a function that scrolls it there. */
export function keepScroll(element: HTMLElement, name: string): () => void {
  const key = `scroll:${name}`;
  element.addEventListener("scroll", () => {
    if (element.clientHeight > 0) keepInTab(key, `${element.scrollTop}`);
  });
  return () => {
    element.scrollTop = Number(keptInTab(key) ?? 0);
  };
}
