type Tags = HTMLElementTagNameMap;

/** Text stays text. `false`, `null` and `undefined` are left out. */
export type Child = Node | string | number | false | null | undefined;

export type Properties<Element> = Partial<Omit<Element, "style" | "innerHTML" | "outerHTML">> & {
  /** As in a `style` attribute. */
  readonly style?: string;
  readonly [attribute: `${"aria" | "data"}-${string}`]: string | number | boolean;
};

/** Makes an element: `el("button", { className: "tl-button", onclick: serve }, "Serve")`. */
export function el<Tag extends keyof Tags>(
  tag: Tag,
  properties: Properties<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = document.createElement(tag);
  // Children come first, since a select takes a value only once it has its options.
  for (const child of children) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  return element;
}

/** Leaves the element alone if it says this already, so it is cheap to call in every frame. */
export function setText(element: Element, text: string | number): void {
  if (element.textContent !== String(text)) element.textContent = String(text);
}
