import { isTyping, worksWidget } from "tickloom/io/input";
import type { Point } from "tickloom/io/render";
import type { Stage } from "./stage.ts";

const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 200;
/** Pixels of scrolling that zoom by a factor of e. A trackpad's pinch scrolls less, with Ctrl. */
const WHEEL = { scroll: 500, pinch: 100, pixelsPerLine: 33 };
const KEY_STEP = 40;
const KEY_PANS = new Map([
  ["ArrowLeft", [KEY_STEP, 0]],
  ["ArrowRight", [-KEY_STEP, 0]],
  ["ArrowUp", [0, KEY_STEP]],
  ["ArrowDown", [0, -KEY_STEP]],
]);
const KEY_ZOOMS = new Map([
  ["+", 1.25],
  ["=", 1.25],
  ["-", 0.8],
]);

/** Lets the person watching move the view: drag, wheel, pinch, arrows, + and -. No replay sees it. */
export function panAndZoom(
  { canvas, renderer, signal }: Pick<Stage, "canvas" | "renderer" | "signal">,
  keyboard: EventTarget = window,
): void {
  const held = new Map<number, Point>();

  function zoomAt({ x, y }: Point, factor: number): void {
    const { zoom } = renderer.viewer;
    renderer.zoomAt(x, y, Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom * factor)) / zoom);
  }

  function grab(event: PointerEvent): void {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, placeOf(event));
  }

  function drag(event: PointerEvent): void {
    if (!held.has(event.pointerId)) return;
    const before = gripOf([...held.values()]);
    held.set(event.pointerId, placeOf(event));
    const after = gripOf([...held.values()]);
    renderer.panBy(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) zoomAt(after, after.spread / before.spread);
  }

  function scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL.pixelsPerLine);
    zoomAt(placeOf(event), Math.exp(-pixels / (event.ctrlKey ? WHEEL.pinch : WHEEL.scroll)));
  }

  function press(event: KeyboardEvent): void {
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (isShortcut || event.defaultPrevented || isTyping(event) || worksWidget(event)) return;
    const pan = KEY_PANS.get(event.key);
    const zoom = KEY_ZOOMS.get(event.key);
    const { x, y, width, height } = canvas.getBoundingClientRect();
    if (pan) renderer.panBy(pan[0], pan[1]);
    if (zoom) zoomAt({ x: x + width / 2, y: y + height / 2 }, zoom);
    if (pan || zoom) event.preventDefault();
  }

  canvas.style.cursor = "grab";
  canvas.addEventListener("pointerdown", grab, { signal });
  canvas.addEventListener("pointermove", drag, { signal });
  canvas.addEventListener("pointerup", (event) => held.delete(event.pointerId), { signal });
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId), { signal });
  canvas.addEventListener("wheel", scroll, { signal, passive: false });
  keyboard.addEventListener("keydown", (event) => press(event as KeyboardEvent), { signal });
}

/** The middle of the first two fingers, and the distance between them. */
function gripOf([a, b = a]: Point[]): Point & { spread: number } {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

function placeOf(event: MouseEvent): Point {
  return { x: event.clientX, y: event.clientY };
}
