import type { Engine } from "tickloom";

/** Milliseconds of ticks between the page's turns. */
const SLICE = 25;

/**
 * Plays recorded ticks up to `tick`, or to an ending before it, and keeps the page responsive.
 * `afterSlice` may throw, to give up.
 */
export async function replayTo(
  engine: Engine,
  tick: number,
  afterSlice: () => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE;
  while (engine.tick < tick && (await engine.advance(1)) > 0) {
    if (performance.now() < sliceEnd) continue;
    await nextTask();
    afterSlice();
    sliceEnd = performance.now() + SLICE;
  }
}

/** Not a timer, which a browser slows to a crawl while the author is in another window. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
