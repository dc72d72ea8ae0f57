import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { WorkerThreads } from "tickloom/io/threads";
import type { WorkerHost } from "../threads/job-runner.ts";
import { createThreads, MOST_THREADS } from "../threads/threads.ts";

const nodeWorkers: WorkerHost = {
  canSleep: true,
  start(onDeath) {
    // Some of the process's own flags, such as --input-type, would keep a file from starting.
    const options = { execArgv: [] };
    const worker = new Worker(new URL("../threads/kernel-worker.js", import.meta.url), options);
    worker.on("error", (error) => onDeath(error.message));
    worker.on("exit", (status) => onDeath(`it ended with status ${status}`));
    // An engine that is never stopped must not keep the process alive.
    worker.unref();
    return worker;
  },
};

/** `count` includes the engine's own thread. The default is one for each core. */
export function nodeThreads(count = Math.min(availableParallelism(), MOST_THREADS)): WorkerThreads {
  return createThreads(count, nodeWorkers);
}
