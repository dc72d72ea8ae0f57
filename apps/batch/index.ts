import { resolve } from "node:path";
import { demandWhole } from "tickloom";
import { createArrays } from "../../io/environments/arrays.ts";
import {
  type Batch,
  type BatchOptions,
  batchOf,
  createBatch,
  demandOptions,
} from "../../io/environments/batch.ts";
import { loadEnvironment } from "./load.ts";
import { WorkerShard } from "./worker-shard.ts";

const MOST_WORKERS = 256;

export interface OpenBatchOptions extends BatchOptions {
  /** Threads that share out the worlds. The default is 0, which steps them in the caller's thread. */
  readonly workers?: number;
}

/** In Node, a batch of the environment that is the default export of `file`, which may be TypeScript. */
export async function openBatch(
  file: string,
  { worlds = 1, seed = 0, workers = 0 }: OpenBatchOptions = {},
): Promise<Batch> {
  demandOptions({ worlds, seed });
  demandWhole('"workers"', workers, 0, MOST_WORKERS);
  const { environment, scene } = await loadEnvironment(file);
  if (workers === 0) return createBatch(environment, scene, { worlds, seed });

  const arrays = createArrays(environment.spaces, worlds, SharedArrayBuffer);
  const count = Math.min(workers, worlds);
  const edge = (index: number) => Math.floor((index * worlds) / count);
  const { script } = await import("./worker.ts");
  const shards = Array.from({ length: count }, (_, index) => {
    const job = { file: resolve(file), arrays, first: edge(index), end: edge(index + 1) };
    return new WorkerShard(script, job);
  });
  return batchOf(environment.spaces, arrays, shards, seed);
}
