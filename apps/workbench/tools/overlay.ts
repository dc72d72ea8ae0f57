import { el, panAndZoom } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";
import { turned } from "../../../io/render/view.ts";
import type { Drag } from "../bench.ts";
import { drawColliders } from "../colliders/draw.ts";
import { type Lens, lensesOf, lensOf } from "../picking/pose.ts";
import type { Workbench } from "../workbench.ts";
import { drawGrid, drawSelection, type Sketch } from "./sketches.ts";

export interface Overlays {
  colliders: boolean;
  grid: boolean;
}

/** CSS pixels that the pointer may wander in a click. */
const CLICK = 4;

/** A canvas between the game and its view, which tools draw on and get the pointer from. */
export function mountOverlay(bench: Workbench, overlays: Overlays): void {
  const { game } = bench;
  const canvas = el("canvas", { className: "wb-overlay", tabIndex: 0, role: "application" });
  canvas.ariaLabel = "View: arrows pan, + and - zoom, Enter selects what is in the middle";
  game.canvas.after(canvas);
  listenToPointer(bench, canvas);
  // Keys pan only if the game has no use for them.
  const spareKeys = new EventTarget();
  canvas.addEventListener("keydown", (event) => {
    if (game.engine.input.binds(event.code)) return;
    if (!spareKeys.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
  panAndZoom({ canvas, renderer: game.renderer, signal: game.signal }, spareKeys);

  function follow(): void {
    canvas.hidden = !bench.isOpen;
    canvas.inert = bench.toolId === "play";
    // A game's menus would cover what is being edited.
    const isEditing = bench.isOpen && !["play", "select"].includes(bench.toolId);
    game.root.style.visibility = isEditing ? "hidden" : "";
    canvas.style.cursor = toolOf(bench)?.cursor ?? "default";
  }
  bench.changed.listen(follow);
  follow();

  const context = canvas.getContext("2d");
  let isBlank = true;
  game.onFrame(() => {
    if (!bench.isOpen || !context) return;
    const { id } = bench.selection;
    const tool = toolOf(bench);
    const wasBlank = isBlank;
    isBlank = !id && !overlays.grid && !overlays.colliders && !tool?.draw;
    if (wasBlank && isBlank) return;
    clearSketches(context);
    for (const lens of lensesOf(game)) {
      context.save();
      claimBox(context, lens);
      if (overlays.grid || overlays.colliders) {
        context.save();
        const upright = uprightSketch(context, lens);
        if (overlays.grid) drawGrid(upright);
        if (overlays.colliders) drawColliders(upright);
        context.restore();
      }
      const sketch = sketchOf(context, lens);
      if (id) drawSelection(sketch, id);
      tool?.draw?.(context, sketch.toCanvas);
      context.restore();
    }
  });
}

function toolOf({ tools, toolId }: Workbench) {
  return tools.find(({ id }) => id === toolId);
}

function clearSketches(context: CanvasRenderingContext2D): void {
  const { canvas } = context;
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
}

/** Keeps a camera's sketch to its viewport, and wipes those of the cameras under it. */
function claimBox(context: CanvasRenderingContext2D, { view, scale }: Lens): void {
  if (!view.viewport) return;
  const { x, y, width, height } = view.viewport;
  const [left, top, across, down] = [x, view.height - y - height, width, height].map(
    (pixels) => (pixels * scale) / view.scale,
  );
  context.beginPath();
  context.rect(left, top, across, down);
  context.clip();
  context.clearRect(left, top, across, down);
}

function sketchOf(
  context: CanvasRenderingContext2D,
  lens: Lens,
  { width, height } = { width: context.canvas.clientWidth, height: context.canvas.clientHeight },
): Sketch {
  const { view, scale } = lens;
  function toCanvas(point: Point): Point {
    const { x, y } = turned(point.x - view.x, point.y - view.y, -view.angle);
    return { x: width / 2 + x * scale, y: height / 2 - y * scale };
  }
  return { context, lens, width, height, toCanvas };
}

/** For what is drawn along the world's axes. It turns the context, and covers the canvas at any angle. */
function uprightSketch(context: CanvasRenderingContext2D, lens: Lens): Sketch {
  const { view } = lens;
  if (view.angle === 0) return sketchOf(context, lens);
  const { clientWidth, clientHeight } = context.canvas;
  const side = Math.hypot(clientWidth, clientHeight);
  context.translate(clientWidth / 2, clientHeight / 2);
  context.rotate(view.angle);
  context.translate(-side / 2, -side / 2);
  return sketchOf(context, { ...lens, view: { ...view, angle: 0 } }, { width: side, height: side });
}

function listenToPointer(bench: Workbench, canvas: HTMLCanvasElement): void {
  const pointOf = (event: PointerEvent) =>
    bench.game.renderer.toWorld(event.clientX, event.clientY);
  let pressed: PointerEvent | undefined;
  let drag: Drag | undefined;
  function cancel(): void {
    drag?.cancel?.();
    drag = pressed = undefined;
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return cancel();
    pressed = event;
    drag = toolOf(bench)?.press(pointOf(event), event);
    if (!drag) return;
    canvas.setPointerCapture(event.pointerId);
    // The next listener would pan.
    event.stopImmediatePropagation();
  });
  canvas.addEventListener("pointermove", (event) => drag?.move?.(pointOf(event), event));
  canvas.addEventListener("pointerup", (event) => {
    const isClick = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) <= CLICK;
    const ended = drag;
    drag = pressed = undefined;
    ended?.release?.(pointOf(event), event);
    if (isClick && bench.toolId === "select")
      bench.selection.select(bench.pick(pointOf(event), event));
  });
  canvas.addEventListener("pointercancel", cancel);
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Escape") cancel();
    if (event.key === "Enter" && canvas.matches(":focus-visible")) {
      bench.selection.select(bench.pick(lensOf(bench.game).middle));
    }
  });
}
