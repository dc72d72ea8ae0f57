import type { WorkerHost } from "./job-runner.ts";
import { createThreads, MOST_THREADS, type WorkerThreads } from "./threads.ts";

const NOT_ISOLATED =
  "Running on one thread, since this page is not cross-origin isolated. Serve it over HTTPS or from localhost with the headers Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp.";

const webWorkers: WorkerHost = {
  canSleep: false,
  start(onDeath) {
    // Bundlers find the file by this exact form.
    const worker = new Worker(new URL("./kernel-worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      onDeath(event.message || "its script did not load");
    };
    return worker;
  },
};

/** `count` includes the page's own thread. The default is one for each core. */
export function browserThreads(
  count = Math.min(navigator.hardwareConcurrency, MOST_THREADS),
): WorkerThreads {
  return createThreads(count, webWorkers, crossOriginIsolated ? undefined : NOT_ISOLATED);
}
