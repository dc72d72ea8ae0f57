import { createEngine, type Engine, hashWorld, Timeline } from "tickloom";
import { createRenderer } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";

const EMITTERS = 100;
/** Seconds. */
const LIFE = 2;
const FRAME = 1000 / 60;
const TICKS_OF_HISTORY = 1200;

const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.style.cssText = "width: 960px; height: 540px";
const renderer = createRenderer(canvas);
const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
let engine: Engine;
let timeline: Timeline;
let now = 0;

const between = (low: number, high: number) => ({ between: [low, high] });

function sceneOf(count: number) {
  const dust = {
    rate: count / EMITTERS / LIFE,
    life: LIFE,
    speed: between(10, 60),
    gravity: 30,
    drag: 0.5,
    size: 2,
    colour: ["#fc6", "#f30"],
    blend: "add",
  };
  const components = {
    Position: { x: between(-400, 400), y: between(-200, 200) },
    Velocity: { x: between(-80, 80), y: between(-80, 80) },
    Ballistic: {},
    Emitter: { effect: "dust" },
  };
  return {
    plugins: ["ballistics", "particles"],
    particles: { dust },
    resources: {
      Bounds: { left: -450, right: 450, bottom: -250, top: 250 },
      Camera: { background: "#000" },
    },
    entities: [{ count: EMITTERS, components }],
  };
}

/** Reading pixels back waits for all that was asked for. */
function read(width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

const particles = {
  async load(count: number): Promise<void> {
    // With a clock, even one that never calls back, many ticks in one `step` are drawn once.
    const io = [renderer, { requestFrame() {} }];
    engine = await createEngine(sceneOf(count), { host: builtInPlugins, io });
    await renderer.whenReady();
    timeline = new Timeline(engine);
    engine.step(TICKS_OF_HISTORY);
    // Half a tick out of step with the frames, so that each is drawn between two ticks, as in a game.
    engine.frame(0);
    now = FRAME / 2;
    engine.frame(now);
    read(1, 1);
  },

  /** Milliseconds of one tick and its drawing. */
  async frame(): Promise<{ mainThread: number; whole: number }> {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    now += FRAME;
    engine.frame(now);
    const mainThread = performance.now() - start;
    read(1, 1);
    return { mainThread, whole: performance.now() - start };
  },

  /** Plays one more frame. It counts at the context, so that the engine is not taken at its word. */
  prove() {
    let drawn = 0;
    const { drawArrays } = gl;
    gl.drawArrays = (mode, first, vertices) => {
      drawn += mode === gl.POINTS ? vertices : vertices / 6;
      drawArrays.call(gl, mode, first, vertices);
    };
    engine.frame(now + FRAME);
    const lit = read(canvas.width, canvas.height).filter((level, at) => at % 4 === 0 && level > 0);
    return { drawn, lit: lit.length, history: timeline.byteLength, hash: hashWorld(engine.world) };
  },
};

declare global {
  interface Window {
    particles: typeof particles;
  }
}
window.particles = particles;
