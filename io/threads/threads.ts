import type { Threads, WorkerPool } from "tickloom";
import { IDS_PER_SLICE } from "./control-block.ts";
import { JobRunner, type WorkerHost, type WorkerStats } from "./job-runner.ts";

export const MOST_THREADS = 64;
/** A kernel over fewer ids is done before a worker has woken. */
const FEWEST_SHARED_IDS = 4 * IDS_PER_SLICE;

/** `Threads` that run on workers, with counts that show whether the workers take part. */
export interface WorkerThreads extends Threads {
  /** Workers that have started and not been ended. Until they start, an engine works alone. */
  readonly workersReady: number;
  /** Slices of kernels that workers have run so far. */
  readonly slicesByWorkers: number;
}

/** Ends the workers of a world that was dropped without a stop, since they hold its memory. */
const abandoned = /* @__PURE__ */ new FinalizationRegistry<JobRunner>((runner) => runner.end());

/** Threads for any platform that can start kernel-worker.js. With a `refusal` there is just one. */
export function createThreads(count: number, host: WorkerHost, refusal?: string): WorkerThreads {
  if (!Number.isInteger(count) || count < 1 || count > MOST_THREADS) {
    throw new Error(`Threads are a whole number from 1 to ${MOST_THREADS}, not ${count}.`);
  }
  const stats: WorkerStats = { runners: new Set(), slices: 0 };
  return {
    count: refusal === undefined ? count : 1,
    refusal: count > 1 ? refusal : undefined,
    crew: () => createWorkerPool(count, () => new JobRunner(host, count - 1, stats)),
    get workersReady() {
      return [...stats.runners].reduce((sum, runner) => sum + runner.workersReady, 0);
    },
    get slicesByWorkers() {
      return stats.slices;
    },
  };
}

function createWorkerPool(count: number, startRunner: () => JobRunner): WorkerPool {
  let runner: JobRunner | undefined;
  const pool: WorkerPool = {
    compile: (wasm) => new WebAssembly.Module(forSharedMemory(wasm)),
    share: (kernel) => (members, start, end) => {
      if (end - start < FEWEST_SHARED_IDS) return kernel.run(members, start, end);
      if (!runner) {
        runner = startRunner();
        abandoned.register(pool, runner, runner);
      }
      runner.run(kernel, members, start, end);
    },
    threadsFor: (ids) => (ids < FEWEST_SHARED_IDS ? 1 : count),
    dismiss() {
      if (!runner) return;
      abandoned.unregister(runner);
      runner.end();
      runner = undefined;
    },
  };
  return pool;
}

/** How a module imports `env.memory` with a maximum size: the last byte holds the flags. */
const MEMORY_IMPORT = "\x03env\x06memory\x02\x01";
const IS_SHARED = 0x02;

/** The two builds of a kernel differ in one bit, so a game ships only one of them. */
function forSharedMemory(wasm: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const wanted = new TextEncoder().encode(MEMORY_IMPORT);
  const at = wasm.findIndex((_, from) => wanted.every((byte, step) => wasm[from + step] === byte));
  if (at < 0) {
    throw new Error(
      "For threads, a kernel must import env.memory with a maximum size, as ?kernel does.",
    );
  }
  const shared = wasm.slice();
  shared[at + wanted.length - 1] |= IS_SHARED;
  return shared;
}
