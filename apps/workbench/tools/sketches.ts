import { Name } from "tickloom";
import { Grid } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import type { Point } from "tickloom/io/render";
import { figuresOf } from "../picking/figures.ts";
import { type Lens, poseOf } from "../picking/pose.ts";
import { COLOURS } from "./colours.ts";

/** One frame of the overlay, in CSS pixels. */
export interface Sketch {
  readonly context: CanvasRenderingContext2D;
  readonly lens: Lens;
  readonly width: number;
  readonly height: number;
  toCanvas(point: Point): Point;
}

/** CSS pixels between lines of the grid: the least for a map's cells, and for round numbers. */
const LEAST_GAP = { cells: 4, units: 56 };
const FONT = "11px ui-monospace, Menlo, Consolas, monospace";

export function drawSelection(sketch: Sketch, id: number): void {
  const { context, lens, toCanvas } = sketch;
  const { world } = lens;
  if (!world.has(id, Position)) return;
  const origin = toCanvas(poseOf(lens, id).transformPoint());
  const path = new Path2D();
  let top = origin.y - 9;
  let isTiny = true;
  for (const { pose, left, bottom, width, height } of figuresOf(lens, id)) {
    const corners = [0, 1, 3, 2].map((corner) => {
      const local = { x: left + (corner & 1) * width, y: bottom + (corner >> 1) * height };
      return toCanvas(pose.transformPoint(local));
    });
    if (Math.hypot(corners[0].x - corners[2].x, corners[0].y - corners[2].y) < 12) continue;
    isTiny = false;
    path.moveTo(corners[0].x, corners[0].y);
    for (const { x, y } of corners) path.lineTo(x, y);
    path.closePath();
    top = Math.min(top, ...corners.map(({ y }) => y));
  }
  if (isTiny) path.arc(origin.x, origin.y, 9, 0, 2 * Math.PI);
  outline(context, path, COLOURS.accent);
  const name = world.has(id, Name) ? world.read(id, Name).value.slice(0, 40) : `#${id}`;
  tag(context, name, origin.x, Math.max(top - 13, 10));
}

/** The cells of a scene's map or, without one, round numbers of its units. */
export function drawGrid({ context, lens, width, height, toCanvas }: Sketch): void {
  const { world, scale } = lens;
  const map = world.scene.catalogue.resources.has(Grid.name) ? world.read(Grid) : undefined;
  const grid = map?.width ? map : undefined;
  const unit = roundStep(LEAST_GAP.units / scale);
  const zero = toCanvas(grid ? { x: grid.left, y: grid.top } : { x: 0, y: 0 });
  const across = linesOf(zero.x, (grid?.cellWidth ?? unit) * scale, width, grid?.width);
  const down = linesOf(zero.y, (grid?.cellHeight ?? unit) * scale, height, grid?.height);
  const path = new Path2D();
  for (const { at } of across.lines) {
    path.moveTo(at, down.from);
    path.lineTo(at, down.to);
  }
  for (const { at } of down.lines) {
    path.moveTo(across.from, at);
    path.lineTo(across.to, at);
  }
  for (const [colour, lineWidth] of [["#00000030", 2] as const, ["#ffffff38", 1] as const]) {
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.stroke(path);
  }

  Object.assign(context, { font: FONT, textAlign: "left", textBaseline: "top", lineWidth: 3 });
  Object.assign(context, { fillStyle: COLOURS.text, strokeStyle: "#000a", lineJoin: "round" });
  function label(value: number, x: number, y: number): void {
    const text = `${Number(value.toPrecision(10))}`;
    context.strokeText(text, x + 3, y + 3);
    context.fillText(text, x + 3, y + 3);
  }
  for (const { index, at } of across.labelled) label(grid ? index : index * unit, at, down.from);
  for (const { index, at } of down.labelled) label(grid ? index : -index * unit, across.from, at);
}

/** The lines that cross a canvas along one axis, counted from the one at `zero`. */
function linesOf(zero: number, gap: number, size: number, count?: number) {
  const from = count ? Math.max(0, zero) : 0;
  const to = count ? Math.min(size, zero + count * gap) : size;
  const stride = Math.max(1, roundStep(LEAST_GAP.cells / gap));
  const first = Math.ceil((from - zero) / gap / stride - 1e-6) * stride;
  const length = Math.min(size, Math.floor(((to - zero) / gap - first) / stride + 1e-6) + 1);
  const lines = Array.from({ length }, (_, step) => {
    const index = first + step * stride;
    return { index, at: Math.round(zero + index * gap) + 0.5 };
  });
  const every = Math.max(1, roundStep(24 / gap));
  const labelled = lines.filter(({ index }) => index % every === 0 && index !== count);
  return { from, to, lines, labelled };
}

/** The least of 1, 2 and 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((digit) => digit * power >= least) ?? 10) * power;
}

export function outline(context: CanvasRenderingContext2D, path: Path2D, colour: string): void {
  Object.assign(context, { strokeStyle: "#000a", lineWidth: 3.5 });
  context.stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 });
  context.stroke(path);
}

export function tag(context: CanvasRenderingContext2D, text: string, x: number, y: number): void {
  Object.assign(context, { font: FONT, textAlign: "center", textBaseline: "middle" });
  const width = context.measureText(text).width + 10;
  context.fillStyle = COLOURS.accent;
  context.beginPath();
  context.roundRect(x - width / 2, y - 9, width, 17, 4);
  context.fill();
  context.fillStyle = COLOURS.onAccent;
  context.fillText(text, x, y);
}
