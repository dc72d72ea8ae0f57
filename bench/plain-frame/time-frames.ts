import type { FrameTimes } from "../sprites/page.ts";

/** The mean of several frames, since one is too short for the page's clock. */
export function timeFrames(
  gl: WebGL2RenderingContext,
  count: number,
  frame: () => void,
): FrameTimes {
  const pixel = new Uint8Array(4);
  const start = performance.now();
  let mainThread = 0;
  for (let index = 0; index < count; index++) {
    const frameStart = performance.now();
    frame();
    mainThread += performance.now() - frameStart;
    // Reading a pixel back waits for all that was asked for.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  }
  return { mainThread: mainThread / count, whole: (performance.now() - start) / count };
}

/** Of every channel of the canvas, from 0 to 255. */
export function meanLevel(gl: WebGL2RenderingContext): number {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.reduce((sum, level) => sum + level, 0) / pixels.length;
}
