export { nodeHost, projectHost } from "./host.ts";
export { nodeThreads } from "./threads.ts";
