import type { Stage } from "tickloom/io/browser";
import {
  type Crowd,
  percentile,
  type ReportRow,
  rounded,
  type Sampling,
  StepTimer,
  sample,
  systemRows,
} from "tickloom/io/measure";

export const SAMPLING: Sampling = { warmUp: 10, turns: 40, patience: 1500 };
const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** Milliseconds. `median` and `p99` are of whole frames: a tick, and its picture finished. */
export interface Row extends ReportRow {
  /** The median for the tick and for handing its picture to WebGL. */
  readonly mainThread: number;
}

function contextOf({ canvas }: Stage): WebGL2RenderingContext {
  return canvas.getContext("webgl2") as WebGL2RenderingContext;
}

export function deviceOf(stage: Stage): { name: string; isSoftware: boolean } {
  const gl = contextOf(stage);
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return { name, isSoftware: SOFTWARE.test(name) };
}

/**
 * Plays the crowd at one size, a tick a frame. The gaps between frames would show only the display's
 * rate, so each frame is timed from its tick until a pixel of it can be read.
 */
export async function measureFrames(
  stage: Stage,
  crowd: Crowd,
  count: number,
  signal: AbortSignal,
): Promise<Row> {
  const scene = await crowd.resized(count);
  const loadStart = performance.now();
  if (!(await stage.open(scene))) throw new Error("The scene did not load.");
  const load = performance.now() - loadStart;
  await stage.renderer.whenReady();
  const gl = contextOf(stage);
  const pixel = new Uint8Array(4);
  const mainThread: number[] = [];
  const timer = new StepTimer();
  const frames = await sample(SAMPLING, async (counts) => {
    stage.engine.paused = true;
    await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
    const start = performance.now();
    timer.onTickStart(stage.engine);
    stage.engine.step();
    timer.onTickEnd();
    if (counts) mainThread.push(performance.now() - start);
    else timer.clear();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const time = performance.now() - start;
    if (gl.isContextLost()) throw new Error("The browser took the graphics context away.");
    if (stage.renderer.stats.drawn !== count) throw new Error("Not every sprite was drawn.");
    return time;
  });
  const { entityCount, byteLength } = stage.engine.world;
  const steps = timer.steps
    .set(
      "(handing the picture to WebGL)",
      Math.max(0, meanOf(mainThread) - timer.time / timer.ticks),
    )
    .set("(waiting for the picture)", meanOf(frames) - meanOf(mainThread));
  return {
    count,
    entities: entityCount,
    ticks: frames.length,
    median: rounded(percentile(frames, 50)),
    p99: rounded(percentile(frames, 99)),
    load: rounded(load),
    bytesPerEntity: rounded(byteLength / entityCount),
    systems: systemRows(stage.engine.world, steps),
    mainThread: percentile(mainThread, 50),
  };
}

const meanOf = (times: readonly number[]) => times.reduce((sum, time) => sum + time) / times.length;
