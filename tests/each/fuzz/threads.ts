import { Worker } from "node:worker_threads";
import type { WorkerThreads } from "tickloom/io/threads";
import type { ControlBlock } from "../../../io/threads/control-block.ts";
import { createThreads } from "../../../io/threads/threads.ts";

const WORKER = new URL("../../../io/threads/kernel-worker.js", import.meta.url);
/** In ms. It passes only if no worker is alive. */
const PATIENCE = 60_000;

/**
 * The engine's own threads, except that its thread is slow: it holds its first slice until the workers
 * have done the others. Otherwise it would finish so small a job before any had woken.
 */
export function threadsThatWait(count: number): WorkerThreads {
  let control: ControlBlock;
  const threads = createThreads(count, {
    canSleep: true,
    start(onDeath) {
      const worker = new Worker(WORKER, { execArgv: [] });
      worker.on("error", (error) => onDeath(error.message)).unref();
      return {
        postMessage(message: { control: ControlBlock }) {
          control = message.control;
          worker.postMessage(message);
        },
        terminate: () => worker.terminate(),
      };
    },
  });

  function awaitWorkers(): void {
    for (;;) {
      const done = Atomics.load(control.done, 0);
      if (done >= control.slices[0] - 1) return;
      if (Atomics.wait(control.done, 0, done, PATIENCE) === "timed-out")
        throw new Error("No worker came.");
    }
  }

  const { crew: createCrew } = threads;
  threads.crew = () => {
    const crew = createCrew();
    const { share } = crew;
    crew.share = (kernel) => {
      let isShared = false;
      const run = share({
        ...kernel,
        run(...slice) {
          if (isShared) awaitWorkers();
          kernel.run(...slice);
        },
      });
      return (members, start, end) => {
        isShared = crew.threadsFor?.(end - start) === count;
        run(members, start, end);
      };
    };
    return crew;
  };
  return threads;
}
