export { browserThreads } from "./browser.ts";
export type { WorkerThreads } from "./threads.ts";
