export { browserThreads } from "./browser.ts";
export type { WorkerHost } from "./shift.ts";
export { createThreads, MOST_THREADS, type WorkerThreads } from "./threads.ts";
