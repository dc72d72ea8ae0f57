import { el } from "tickloom/io/browser";
import type { Panel } from "../bench.ts";
import type { Workbench } from "../workbench.ts";
import { createSplitter } from "./splitter.ts";

type Side = Panel["dock"];

const SIZES: Record<Side, number> = { left: 232, right: 320, bottom: 236 };
const NARROW = "(width < 900px)";
const TAB_STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/** Keeps the docks in step with the bench's panels and the window's width. */
export function mountDocks(bench: Workbench): void {
  const [left, right, bottom] = (["left", "right", "bottom"] as const).map(
    (side) => new Dock(side),
  );
  const main = document.querySelector("body > main");
  main?.before(left.element);
  main?.after(right.element, bottom.element);
  const narrow = matchMedia(NARROW);
  const tabs = new Map<Panel, Tab>();

  function arrange(): void {
    document.body.classList.toggle("wb-open", bench.isOpen);
    for (const panel of bench.panels) if (!tabs.has(panel)) tabs.set(panel, new Tab(bench, panel));
    for (const dock of [left, right, bottom]) {
      const own = [...tabs.values()].filter(
        ({ panel }) => dock.side === (narrow.matches ? "bottom" : panel.dock),
      );
      const rank = ({ panel }: Tab) => bench.asked.indexOf(panel.id);
      const front = own.toSorted((a, b) => rank(b) - rank(a))[0];
      dock.show(own, bench.isOpen ? front : undefined);
    }
  }
  bench.changed.listen(arrange);
  narrow.addEventListener("change", arrange);
  arrange();
}

class Tab {
  readonly button: HTMLButtonElement;
  readonly element: HTMLElement;
  #isMounted = false;

  constructor(
    private readonly bench: Workbench,
    readonly panel: Panel,
  ) {
    const id = `wb-panel-${panel.id}`;
    const onclick = () => bench.showPanel(panel.id);
    this.button = el("button", { role: "tab", "aria-controls": id, onclick }, panel.title);
    this.element = el("div", { id, role: "tabpanel", ariaLabel: panel.title });
  }

  async show(isFront: boolean): Promise<void> {
    this.button.ariaSelected = `${isFront}`;
    this.button.tabIndex = isFront ? 0 : -1;
    this.element.hidden = !isFront;
    if (!isFront || this.#isMounted) return;
    this.#isMounted = true;
    try {
      await this.panel.mount(this.element);
    } catch (error) {
      this.bench.showError(`${this.panel.title} cannot be opened`, error);
    }
  }
}

class Dock {
  readonly element: HTMLElement;
  readonly #list = el("div", { role: "tablist", onkeydown: (event) => this.#press(event) });
  /** The sizes that panels were dragged to. */
  readonly #sizes = new Map<Tab | undefined, number>();
  #tabs: readonly Tab[] = [];
  #front: Tab | undefined;

  constructor(readonly side: Side) {
    this.element = el("section", { className: `wb-dock wb-${side}` }, this.#list);
    const resize = (size: number) => {
      this.#sizes.set(this.#front, size);
      this.#applySize();
    };
    this.element.append(createSplitter(this.element, side, resize));
  }

  show(tabs: readonly Tab[], front: Tab | undefined): void {
    // Moving an element would take the focus from it.
    if (tabs.length !== this.#tabs.length) {
      this.#list.replaceChildren(...tabs.map(({ button }) => button));
      for (const { element } of tabs) {
        if (element.parentNode !== this.element) this.element.lastChild?.before(element);
      }
    }
    this.#tabs = tabs;
    this.#front = front;
    this.element.hidden = !front;
    this.#applySize();
    for (const tab of tabs) void tab.show(tab === front);
  }

  #applySize(): void {
    const dragged = this.#sizes.get(this.#front);
    const size = dragged ?? this.#front?.panel.size ?? SIZES[this.side];
    this.element.style.setProperty("--size", `${size}px`);
    this.element.classList.toggle("wb-dragged", dragged !== undefined);
  }

  #press(event: KeyboardEvent): void {
    const step = TAB_STEPS.get(event.key);
    if (!step || !this.#front) return;
    event.preventDefault();
    const next = this.#tabs.at((this.#tabs.indexOf(this.#front) + step) % this.#tabs.length);
    next?.button.click();
    next?.button.focus();
  }
}
