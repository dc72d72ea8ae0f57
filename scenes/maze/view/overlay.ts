import type { World } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { Ghost } from "tickloom/components/maze";
import { Position } from "tickloom/components/motion";
import { el, onPress, type Stage } from "tickloom/io/browser";
import { gridOf } from "tickloom/systems/grid";
import { pathOf } from "tickloom/systems/maze";
import { Wings } from "../look/parts.ts";

/** Of a horde, this many are picked. */
export const MOST_SHOWN = 16;
/** In cells, how far apart the paths that share a corridor are drawn. */
const LANE = 0.11;
/** Labels are left out below this many pixels to a cell. */
const SMALLEST_LABELLED = 12;

/**
 * Each ghost's mode, target and shortest path. It is drawn over the game and is no part of it, so
 * it can be turned on in a pause or a replay.
 */
export class Overlay {
  isOn = false;
  readonly canvas = el("canvas", { className: "overlay", hidden: true });

  constructor(private readonly stage: Stage) {
    onPress(stage, ["KeyO", "GamepadSelect"], () => this.toggle());
    stage.onFrame(() => {
      this.canvas.hidden = !this.isOn;
      if (this.isOn) this.#draw();
    });
  }

  toggle(): void {
    this.isOn = !this.isOn;
  }

  #draw(): void {
    const { canvas } = this;
    const { renderer, engine } = this.stage;
    const box = canvas.getBoundingClientRect();
    const origin = renderer.toScreen(0, 0);
    const unit = renderer.toScreen(1, 0).x - origin.x;
    canvas.width = box.width * devicePixelRatio;
    canvas.height = box.height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(origin.x - box.left, origin.y - box.top);
    pen.lineWidth = Math.max(1.5, unit * 0.06);
    pen.lineJoin = "round";
    pen.font = `600 ${Math.max(10, unit * 0.32)}px system-ui, sans-serif`;
    pen.textAlign = "center";

    const ghosts = engine.world.query(Ghost, Wings);
    const stride = Math.ceil(ghosts.length / MOST_SHOWN);
    const shown = ghosts.filter((_, index) => index % stride === 0);
    for (const [index, ghost] of shown.entries())
      drawPlan(pen, unit, engine.world, ghost, index % 4);
  }
}

function drawPlan(
  pen: CanvasRenderingContext2D,
  unit: number,
  world: World,
  ghost: number,
  lane: number,
): void {
  const map = gridOf(world);
  const shift = (lane - 1.5) * LANE;
  const onCanvas = ({ x, y }: { x: number; y: number }) =>
    [(x + shift) * unit, (shift - y) * unit] as const;
  const { column, row } = world.read(ghost, Cell);
  const position = world.read(ghost, Position);
  const path = pathOf(world, ghost).map((cell) =>
    map.centreOf(map.columnOf(cell), map.rowOf(cell)),
  );
  pen.strokeStyle = pen.fillStyle = world.read(ghost, Wings).colour;
  if (unit >= SMALLEST_LABELLED) {
    pen.fillText(world.read(ghost, Ghost).mode, position.x * unit, (-position.y - 0.65) * unit);
  }
  if (path.length === 0) return;

  let last = position;
  pen.beginPath();
  pen.moveTo(...onCanvas(position));
  for (const point of [map.centreOf(column, row), ...path]) {
    const isTunnel = Math.abs(point.x - last.x) + Math.abs(point.y - last.y) > 1.5;
    if (isTunnel) pen.moveTo(...onCanvas(point));
    else pen.lineTo(...onCanvas(point));
    last = point;
  }
  pen.stroke();
  pen.beginPath();
  pen.arc(last.x * unit, -last.y * unit, Math.max(4, (0.3 + lane * LANE) * unit), 0, 2 * Math.PI);
  pen.stroke();
}
