// This page is also built against the release, so it uses only what the release exports.
import { createEngine, definePlugin, defineSystem, type Engine, hashWorld } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { createRenderer } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";
import type { FrameTimes } from "../sprites/page.ts";
import { HEIGHT, SECONDS_A_FRAME, spriteImage, WIDTH } from "../sprites/workload.ts";
import { meanLevel, timeFrames } from "./time-frames.ts";

const FRAME = 1000 * SECONDS_A_FRAME;

let engine: Engine;
let gl: WebGL2RenderingContext;
/** Half a tick out of step with the frames, so that each is drawn between two ticks, as in a game. */
let now = FRAME / 2;

/** The same code on both sides, so that no built-in plugin's speed counts for or against the drawing. */
const move = defineSystem({
  name: "move",
  run(world) {
    const { x, y } = world.columns(Position);
    const velocity = world.columns(Velocity);
    for (const id of world.query(Velocity)) {
      if (Math.abs(x[id]) > WIDTH / 2) velocity.x[id] *= -1;
      if (Math.abs(y[id]) > HEIGHT / 2) velocity.y[id] *= -1;
      x[id] += velocity.x[id] * world.deltaTime;
      y[id] += velocity.y[id] * world.deltaTime;
    }
  },
});
const drift = definePlugin({ name: "drift", components: [Position, Velocity], update: [move] });

const between = (size: number) => ({ between: [-size / 2, size / 2] });

const plainFrame = {
  /** Moving sprites, circles and rectangles, `count` of each, and a few labels. */
  async load(count: number): Promise<void> {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
    const image = spriteImage(8);
    const renderer = createRenderer(canvas, { assetUrl: () => image });
    const readFile = async () => new Uint8Array(await (await fetch(image)).arrayBuffer());
    const placed = { Position: { x: between(WIDTH), y: between(HEIGHT) } };
    const moving = { ...placed, Velocity: { x: between(200), y: between(200) } };
    const looks = [
      { Sprite: { frame: "disc", layer: 2 } },
      { Circle: { radius: 4, layer: 1 } },
      { Rectangle: { width: 8, height: 6 } },
    ];
    const scene = {
      plugins: ["drift"],
      images: { disc: "disc.png" },
      resources: { Camera: { fit: "none" } },
      entities: [
        ...looks.map((look) => ({ count, components: { ...moving, ...look } })),
        { count: 5, components: { ...placed, Text: { value: "Score", size: 20, layer: 3 } } },
      ],
    };
    const host = { ...builtInPlugins, plugins: { drift }, readFile };
    engine = await createEngine(scene, { host, io: renderer });
    await renderer.whenReady();
    gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
    engine.frame(0);
    engine.frame(now);
  },

  play(frames: number): FrameTimes {
    return timeFrames(gl, frames, () => {
      now += FRAME;
      engine.frame(now);
    });
  },

  /** Plays one more tick, and gives its hash and its picture's mean level. */
  prove(): { hash: string; level: number } {
    engine.step();
    return { hash: hashWorld(engine.world), level: meanLevel(gl) };
  },
};

declare global {
  interface Window {
    plainFrame: typeof plainFrame;
  }
}
window.plainFrame = plainFrame;
