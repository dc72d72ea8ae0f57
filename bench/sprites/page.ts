import { type Contender, HEIGHT, spriteImage, WIDTH } from "./workload.ts";

const ENGINES = {
  Tickloom: () => import("./tickloom.ts"),
  PixiJS: () => import("./pixi.ts"),
  Phaser: () => import("./phaser.ts"),
};
export type EngineName = keyof typeof ENGINES;

/** How many sprites' places are compared, spread over them all. */
const SAMPLED = 1000;

/** In milliseconds. */
export interface FrameTimes {
  /** Until the engine returns: moving the sprites, and handing them to WebGL. */
  readonly mainThread: number;
  /** Until the picture is finished. */
  readonly whole: number;
}

export interface Proof {
  /** Sprites in the draw calls that WebGL was given. */
  readonly drawn: number;
  readonly drawCalls: number;
  readonly places: number[];
  /** RGBA, in base 64. */
  readonly pixels: string;
}

let contender: Contender;
let gl: WebGLRenderingContext;
let count = 0;

function read(width: number, height: number): Uint8Array<ArrayBuffer> {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** Counts at the context, so that no engine is taken at its word. */
function drawnBy(work: () => void): Pick<Proof, "drawn" | "drawCalls"> {
  const counts = { drawn: 0, drawCalls: 0 };
  const note = (mode: number, vertices: number) => {
    // A strip joins its quads with two more vertices each, so it has six too.
    counts.drawn += mode === gl.POINTS ? vertices : vertices / 6;
    counts.drawCalls++;
  };
  const { drawArrays, drawElements } = gl;
  gl.drawArrays = (mode, first, vertices) => {
    note(mode, vertices);
    drawArrays.call(gl, mode, first, vertices);
  };
  gl.drawElements = (mode, vertices, type, offset) => {
    note(mode, vertices);
    drawElements.call(gl, mode, vertices, type, offset);
  };
  work();
  return counts;
}

const sprites = {
  /** Gives the name of the GL device. */
  async load(name: EngineName, wanted: number, size: number, isSorted: boolean): Promise<string> {
    count = wanted;
    contender = await (await ENGINES[name]()).enter(count, spriteImage(size), isSorted);
    const { canvas } = contender;
    gl = (canvas.getContext("webgl2") ?? canvas.getContext("webgl")) as WebGLRenderingContext;
    read(1, 1);
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    return gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  },

  async frame(): Promise<FrameTimes> {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    contender.frame();
    const mainThread = performance.now() - start;
    // Reading a pixel back waits for all that was asked for.
    read(1, 1);
    return { mainThread, whole: performance.now() - start };
  },

  /** Plays one more frame, and says what it showed. */
  prove(): Proof {
    const counts = drawnBy(contender.exactFrame ?? contender.frame);
    const sampled = Array.from({ length: SAMPLED }, (_, at) => Math.floor((at * count) / SAMPLED));
    const pixels = btoa(Array.from(read(WIDTH, HEIGHT), (b) => String.fromCharCode(b)).join(""));
    return { ...counts, places: sampled.flatMap(contender.placeOf), pixels };
  },
};

declare global {
  interface Window {
    sprites: typeof sprites;
  }
}
window.sprites = sprites;
