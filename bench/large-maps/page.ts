import {
  createEngine,
  definePlugin,
  defineSystem,
  type Engine,
  resume,
  Snapshot,
  Timeline,
} from "tickloom";
import { Body } from "tickloom/components/collision";
import { CameraTarget } from "tickloom/components/graphics";
import { Cell, Glide } from "tickloom/components/grid";
import { Position, Velocity } from "tickloom/components/motion";
import { createRenderer, type Renderer } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";
import { collision } from "tickloom/systems/collision";
import { grid, gridOf } from "tickloom/systems/grid";
import { meanLevel, timeFrames } from "../plain-frame/time-frames.ts";
import type { FrameTimes } from "../sprites/page.ts";
import { CELL, HEIGHT, mapOf, WIDTH, type Workload } from "./workload.ts";

const FRAME = 1000 / 60;
const WALKERS = 50;
/** In cells from the middle: near enough that no view reaches the edge of a small map. */
const RANGE = 8;

/** The camera's target goes round in a square, so that the view is always on the move. */
const patrol = defineSystem({
  name: "patrol",
  run(world) {
    const target = world.get(world.only(CameraTarget), Position);
    const leg = Math.floor(world.tick / 30) % 4;
    target.x += [3, 0, -3, 0][leg];
    target.y += [0, 2, 0, -2][leg];
  },
});

const wander = defineSystem({
  name: "wander",
  run(world) {
    const map = gridOf(world);
    const { ticksLeft } = world.columns(Glide);
    const { column, row } = world.columns(Cell);
    for (const id of world.query(Glide)) {
      if (ticksLeft[id] > 0) continue;
      const isNear = (at: number) => Math.abs(at - map.width / 2) <= RANGE;
      const ways = map
        .neighboursOf(column[id], row[id])
        .filter((it) => isNear(it.column) && isNear(it.row));
      const next = ways.length > 0 && world.random.pick(ways);
      if (next) map.place(id, next.column, next.row);
    }
  },
});

const swerve = defineSystem({
  name: "swerve",
  run(world) {
    const { x, y } = world.columns(Velocity);
    const leg = Math.floor(world.tick / 30) % 4;
    for (const id of world.query(Body)) {
      x[id] = [90, 0, -90, 0][(leg + id) % 4];
      y[id] = [0, 90, 0, -90][(leg + id) % 4];
    }
  },
});

const plugins = {
  walls: definePlugin({ name: "walls", requires: [grid], update: [patrol, wander] }),
  colliders: definePlugin({ name: "colliders", requires: [collision], update: [patrol, swerve] }),
};

function tilesImage(): string {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 4 * CELL,
    height: 2 * CELL,
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (let tile = 0; tile < 8; tile++) {
    pen.fillStyle = `hsl(${tile * 45} 60% 50%)`;
    pen.fillRect((tile % 4) * CELL + 2, Math.floor(tile / 4) * CELL + 2, CELL - 4, CELL - 4);
  }
  return canvas.toDataURL();
}

function sceneOf({ orientation, side, scenery, trees }: Workload) {
  const isOnGrid = trees === "walls";
  const placed = Array.from({ length: WALKERS }, (_, at) => [
    (at % 10) - 5,
    Math.floor(at / 10) - 2,
  ]);
  const each = (axis: number, unit: number, start = 0) => ({
    each: placed.map((it) => start + it[axis] * unit),
  });
  const walker = isOnGrid
    ? { Position: {}, Cell: { column: each(0, 1, side / 2), row: each(1, 1, side / 2) }, Glide: {} }
    : {
        Position: { x: each(0, CELL), y: each(1, CELL) },
        Velocity: {},
        Body: {},
        Collider: { radius: 6 },
      };
  const top = (side * CELL) / (orientation === "isometric" ? 4 : 2);
  return {
    plugins: ["tiled", "layers", trees],
    layers: { 0: { sortBy: "y" } },
    tiled: {
      map: "map.tmj",
      camera: "none",
      left: (-side * CELL) / 2,
      top,
      grid: isOnGrid,
      ...(scenery && { scenery }),
    },
    resources: { Camera: { width: WIDTH, height: HEIGHT } },
    entities: [
      { components: { Position: {}, CameraTarget: {} } },
      { count: WALKERS, components: { ...walker, Circle: { radius: 6 } } },
    ],
  };
}

let drawn: Engine;
let headless: Engine;
let renderer: Renderer;
let gl: WebGL2RenderingContext;
/** Half a tick out of step with the frames, so that each is drawn between two ticks, as in a game. */
let now = FRAME / 2;

const largeMaps = {
  /** Two engines of one scene, each with its history. Gives the milliseconds that reading it took. */
  async load(workload: Workload): Promise<number> {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
    const image = tilesImage();
    const files = {
      png: new Uint8Array(await (await fetch(image)).arrayBuffer()),
      tmj: new TextEncoder().encode(JSON.stringify(mapOf(workload))),
    };
    const host = {
      ...builtInPlugins,
      plugins: { ...builtInPlugins.plugins, ...plugins },
      readFile: async (path: string) => (path.endsWith(".png") ? files.png : files.tmj),
    };
    renderer = createRenderer(canvas, { assetUrl: () => image });
    const start = performance.now();
    drawn = await createEngine(sceneOf(workload), { host, io: renderer });
    const taken = performance.now() - start;
    headless = resume(new Snapshot(drawn.world));
    for (const engine of [drawn, headless]) new Timeline(engine);
    await renderer.whenReady();
    gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
    drawn.frame(0);
    drawn.frame(now);
    return taken;
  },

  /** The mean of so many frames, each with its tick. */
  play(frames: number): FrameTimes {
    return timeFrames(gl, frames, () => {
      now += FRAME;
      drawn.frame(now);
    });
  },

  /** The mean of so many ticks. */
  step(ticks: number): number {
    const start = performance.now();
    headless.step(ticks);
    return (performance.now() - start) / ticks;
  },

  /** Plays one more tick, and gives the mean level of its picture. */
  prove(): number {
    drawn.step();
    return meanLevel(gl);
  },
};

declare global {
  interface Window {
    largeMaps: typeof largeMaps;
  }
}
window.largeMaps = largeMaps;
