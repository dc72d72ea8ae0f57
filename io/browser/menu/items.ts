import { type Direction, nextBox, wrappedBox } from "./spatial.ts";

const FOCUSABLE = "button, a[href], input, select, textarea, summary, [tabindex]";
/** CSS pixels that one step scrolls an item such as a log. */
const SCROLL_STEP = 48;

/** What Tab would stop at. */
export function itemsIn(area: Element): HTMLElement[] {
  return [...area.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (item) => item.tabIndex >= 0 && isUsable(item),
  );
}

export function isUsable(element: HTMLElement): boolean {
  return (
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.matches(":disabled, [inert], [inert] *")
  );
}

/** Where the focus starts. */
export function firstOf(items: readonly HTMLElement[]): HTMLElement | undefined {
  return (
    items.find((item) => item.autofocus) ??
    items.find((item) => item.matches(".tl-primary")) ??
    items[0]
  );
}

/** The item that lies that way: in the same scrolling list if it has one, and else anywhere in the menu. */
export function neighbourOf(
  item: HTMLElement,
  menu: HTMLElement,
  direction: Direction,
  wraps: boolean,
): HTMLElement | undefined {
  const from = item.getBoundingClientRect();
  const search = (area: HTMLElement, find: typeof nextBox): HTMLElement | undefined => {
    const others = itemsIn(area).filter((other) => other !== item);
    return others[
      find(
        from,
        others.map((other) => other.getBoundingClientRect()),
        direction,
      )
    ];
  };
  const list = ancestorsOf(item, menu).find(scrolls) ?? menu;
  return (
    search(list, nextBox) ?? search(menu, nextBox) ?? (wraps ? search(menu, wrappedBox) : undefined)
  );
}

/** From its parent up to the menu itself. */
export function ancestorsOf(item: HTMLElement, menu: HTMLElement): HTMLElement[] {
  const parent = item.parentElement;
  return parent && item !== menu ? [parent, ...ancestorsOf(parent, menu)] : [];
}

/** Left and right work a slider or a list of choices, and up and down scroll. Gives false if the item has no use for the step. */
export function adjust(item: HTMLElement, direction: Direction): boolean {
  if (direction === "up" || direction === "down") {
    const before = item.scrollTop;
    if (scrolls(item)) item.scrollTop += direction === "up" ? -SCROLL_STEP : SCROLL_STEP;
    return item.scrollTop !== before;
  }
  if (!item.matches("select, [type=range]")) return false;
  const field = item as HTMLSelectElement | HTMLInputElement;
  const { value } = field;
  const step = direction === "left" ? -1 : 1;
  if (field instanceof HTMLInputElement) field.stepUp(step);
  else {
    const choices = [...field.options].filter((option) => !option.matches(":disabled"));
    const next = choices.at((choices.indexOf(field.selectedOptions[0]) + step) % choices.length);
    if (next) next.selected = true;
  }
  for (const type of field.value === value ? [] : ["input", "change"]) {
    field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return true;
}

function scrolls(element: HTMLElement): boolean {
  return (
    element.scrollHeight > element.clientHeight &&
    /auto|scroll/.test(getComputedStyle(element).overflowY)
  );
}
