// This page is also built against the release, so it uses only what the release exports.
import { createEngine, definePlugin, defineSystem, type Engine, hashWorld } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { createRenderer } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";
import type { FrameTimes } from "../sprites/page.ts";
import { HEIGHT, SECONDS_A_FRAME, spriteImage, WIDTH } from "../sprites/workload.ts";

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

function read(width: number, height: number): Uint8Array<ArrayBuffer> {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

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

  /** The mean of several frames, since one is too short for the page's clock. */
  play(frames: number): FrameTimes {
    const start = performance.now();
    let mainThread = 0;
    for (let frame = 0; frame < frames; frame++) {
      const frameStart = performance.now();
      now += FRAME;
      engine.frame(now);
      mainThread += performance.now() - frameStart;
      // Reading a pixel back waits for all that was asked for.
      read(1, 1);
    }
    return { mainThread: mainThread / frames, whole: (performance.now() - start) / frames };
  },

  /** Plays one more tick, and gives its hash and its picture's mean level. */
  prove(): { hash: string; level: number } {
    engine.step();
    const pixels = read(WIDTH, HEIGHT);
    const level = pixels.reduce((sum, level) => sum + level, 0) / pixels.length;
    return { hash: hashWorld(engine.world), level };
  },
};

declare global {
  interface Window {
    plainFrame: typeof plainFrame;
  }
}
window.plainFrame = plainFrame;
