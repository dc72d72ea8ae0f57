import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { World } from "tickloom";

let collectGarbage: (() => void) | undefined;

function liveMemory(): NodeJS.MemoryUsage {
  if (!collectGarbage) {
    setFlagsFromString("--expose-gc");
    collectGarbage = runInNewContext("gc") as () => void;
  }
  // Buffers found dead by one collection are released during the next.
  collectGarbage();
  collectGarbage();
  return process.memoryUsage();
}

/** Call before a world is made. Gives a way to count the bytes that it has come to hold. */
export function watchMemory(): (world: World) => number {
  const before = liveMemory();
  return (world) => {
    const { heapUsed, external } = liveMemory();
    // Node leaves memory that threads share out of `external`.
    const buffers = Math.max(external - before.external, world.byteLength);
    return Math.max(0, heapUsed - before.heapUsed) + buffers;
  };
}
