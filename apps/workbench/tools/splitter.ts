import { el } from "tickloom/io/browser";
import type { Panel } from "../bench.ts";

const LEAST = 120;
const KEY_STEP = 24;
/** For each dock: the keys that grow and shrink it, and its size with its edge at the pointer. */
const EDGES = {
  left: ["ArrowRight", "ArrowLeft", (box, { clientX }) => clientX - box.left],
  right: ["ArrowLeft", "ArrowRight", (box, { clientX }) => box.right - clientX],
  bottom: ["ArrowUp", "ArrowDown", (box, { clientY }) => box.bottom - clientY],
} satisfies Record<string, [string, string, (box: DOMRect, event: PointerEvent) => number]>;

/** The edge of a dock, to drag or to move with the arrows. */
export function createSplitter(
  dock: HTMLElement,
  side: Panel["dock"],
  resize: (size: number) => void,
): HTMLElement {
  const [grow, shrink, sizeAt] = EDGES[side];
  const size = () => (side === "bottom" ? dock.offsetHeight : dock.offsetWidth);
  const report = () => splitter.setAttribute("aria-valuenow", `${size()}`);
  function set(wanted: number): void {
    resize(Math.max(LEAST, Math.round(wanted)));
    report();
  }
  const splitter = el("div", {
    role: "separator",
    tabIndex: 0,
    ariaLabel: `Size of the ${side} dock`,
    ariaOrientation: side === "bottom" ? "horizontal" : "vertical",
    onfocus: report,
    onpointerdown(event) {
      event.preventDefault();
      splitter.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (splitter.hasPointerCapture(event.pointerId)) {
        set(sizeAt(dock.getBoundingClientRect(), event));
      }
    },
    onkeydown(event) {
      if (event.key !== grow && event.key !== shrink) return;
      event.preventDefault();
      set(size() + (event.key === grow ? KEY_STEP : -KEY_STEP));
    },
  });
  return splitter;
}
