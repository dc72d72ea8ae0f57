/** Where a game's elements go in the page. */
export interface Placement {
  /** Also takes away what a game that could not start has left there. */
  attach(element: HTMLElement): void;
  /** Leaves the page as it was before `attach`. */
  detach(element: HTMLElement): void;
}

export function inside(parent: HTMLElement): Placement {
  return {
    attach(element) {
      parent.querySelector(":scope > .tl-failed")?.remove();
      parent.append(element);
    },
    detach: (element) => element.remove(),
  };
}

/** What the game and its renderer set on a canvas. */
const STYLES = ["anchor-name", "touch-action", "contain", "contain-intrinsic-size"];
const ATTRIBUTES = ["width", "height", "tabindex", "data-engine"];

let anchors = 0;

/** The canvas stays where the page has it, and the rest is anchored over it. */
export function over(canvas: HTMLCanvasElement): Placement {
  const { style } = canvas;
  const styles = STYLES.map((name) => [name, style.getPropertyValue(name)]);
  const attributes = ATTRIBUTES.map((name) => [name, canvas.getAttribute(name)] as const);
  const anchor = `--tl-canvas-${++anchors}`;
  return {
    attach(element) {
      if (canvas.nextElementSibling?.matches(".tl-failed")) canvas.nextElementSibling.remove();
      style.setProperty("anchor-name", anchor);
      style.touchAction = "none";
      if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
      const { position, zIndex } = getComputedStyle(canvas);
      element.classList.add("tl-over");
      element.style.setProperty("position-anchor", anchor);
      element.style.position = position === "fixed" ? position : "absolute";
      element.style.zIndex = zIndex;
      canvas.after(element);
    },
    detach(element) {
      element.remove();
      for (const [name, value] of styles) style.setProperty(name, value);
      if (style.length === 0) canvas.removeAttribute("style");
      for (const [name, value] of attributes) {
        if (value === null) canvas.removeAttribute(name);
        else canvas.setAttribute(name, value);
      }
    },
  };
}
