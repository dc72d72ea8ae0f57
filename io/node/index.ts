export { readFileWithin, writeFileAtomically } from "./files.ts";
export { nodeHost, projectHost } from "./host.ts";
export { enginePath } from "./paths.ts";
export { nodeThreads } from "./threads.ts";
