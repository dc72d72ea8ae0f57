import { adjust, ancestorsOf, firstOf, isUsable, itemsIn, neighbourOf } from "./items.ts";
import type { Direction } from "./spatial.ts";

/** What `menu` does beside moving the focus and pressing buttons. */
export interface MenuOptions {
  /** Called for Escape and the gamepad's east button. */
  readonly onBack?: () => void;
  /** The part that has the focus at first. By default, the whole menu. */
  readonly startIn?: HTMLElement;
  /**
   * For a bar that shows during play: it is open only from a press of one of these keys or gamepad
   * buttons until the next, or until "back".
   */
  readonly toggle?: readonly string[];
}

let headingsNamed = 0;

/** One menu, and where the focus is in it. */
export class Panel {
  isToggledOn = false;
  /** The item that last had the focus, and what held it then. */
  #last: { readonly item: HTMLElement; readonly ancestors: HTMLElement[] } | undefined;

  constructor(
    readonly element: HTMLElement,
    readonly options: MenuOptions,
  ) {
    element.classList.add("tl-menu");
    // So that a screen reader says where the focus has come to. The role "menu" would change its keys.
    const heading = element.querySelector("h1, h2, h3");
    if (heading && element.matches("div:not([role], [aria-label], [aria-labelledby])")) {
      heading.id ||= `tl-menu-${++headingsNamed}`;
      element.role = "group";
      element.setAttribute("aria-labelledby", heading.id);
    }
    element.addEventListener("focusin", ({ target }) => {
      const item = target as HTMLElement;
      this.#last = { item, ancestors: ancestorsOf(item, element) };
    });
  }

  get isOpen(): boolean {
    return (this.isToggledOn || !this.options.toggle) && isUsable(this.element);
  }

  get focused(): HTMLElement | undefined {
    const active = activeElementOf(this.element);
    return active && this.element.contains(active) && isUsable(active) ? active : undefined;
  }

  /** Whether the item that had the focus was replaced, hidden or disabled. */
  get hasLostItem(): boolean {
    return this.#last !== undefined && !isUsable(this.#last.item);
  }

  /** Next time, it starts from its first item. */
  forget(): void {
    this.#last = undefined;
  }

  /** Focuses the item that last had it, or the one with its `data-key`, or else the first near its place. */
  takeFocus(): HTMLElement | undefined {
    const { item, ancestors = [this.options.startIn ?? this.element, this.element] } =
      this.#last ?? {};
    const areas = ancestors.filter((area) => this.element.contains(area));
    const near = areas.map(itemsIn).find((items) => items.length > 0) ?? [];
    const key = item?.dataset.key;
    const isSame = (other: HTMLElement) =>
      other === item || (key !== undefined && other.dataset.key === key);
    const next = near.find(isSame) ?? firstOf(near);
    next?.focus({ preventScroll: true });
    return next;
  }

  move(direction: Direction, isRepeat: boolean): void {
    const { focused } = this;
    if (focused && adjust(focused, direction)) return;
    // A held key stops at the end of a row.
    const next = focused
      ? neighbourOf(focused, this.element, direction, !isRepeat)
      : this.takeFocus();
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  confirm(): void {
    const item = this.focused ?? this.takeFocus();
    if (item instanceof HTMLSelectElement) adjust(item, "right");
    else item?.click();
  }

  /** The item whose `aria-keyshortcuts` names this key, such as "S" or "1". */
  itemWithShortcut(code: string): HTMLElement | undefined {
    const key = code.replace(/^(Digit|Numpad|Key)/, "");
    const items = this.element.querySelectorAll<HTMLElement>("[aria-keyshortcuts]");
    return [...items].find(
      (item) => item.ariaKeyShortcuts?.split(" ").includes(key) && !item.closest("[hidden]"),
    );
  }
}

/** Also for a game that is mounted in a shadow tree. */
export function activeElementOf(near: Element): HTMLElement | null {
  const { activeElement } = near.getRootNode() as Document | ShadowRoot;
  return (activeElement ?? document.activeElement) as HTMLElement | null;
}
