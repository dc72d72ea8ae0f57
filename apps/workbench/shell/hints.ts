import { el } from "tickloom/io/browser";
import type { Demo } from "../catalogue.ts";

const GESTURES = ["Tap", "Drag", "Swipe", "Pinch"];

/** Each action, with its keys as key caps. A touch screen shows only the gestures. */
export function createHints(controls: Demo["controls"]): HTMLElement {
  const cap = (key: string) =>
    el("kbd", { className: GESTURES.includes(key) ? "tl-key gesture" : "tl-key" }, key);
  const hints = Object.entries(controls).map(([action, keys]) =>
    el("li", {}, action, ...keys.map(cap)),
  );
  return el("ul", { className: "wb-hints" }, ...hints);
}
