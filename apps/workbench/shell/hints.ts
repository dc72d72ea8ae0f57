import { el } from "tickloom/io/browser";
import type { Demo } from "../catalogue.ts";

/** Each action, with its keys as key caps. */
export function createHints(controls: Demo["controls"]): HTMLElement {
  const hints = Object.entries(controls).map(([action, keys]) =>
    el("li", {}, action, ...keys.map((key) => el("kbd", { className: "tl-key" }, key))),
  );
  return el("ul", { className: "wb-hints" }, ...hints);
}
