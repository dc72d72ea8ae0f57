export { defineKernel, type Kernel } from "./kernel.ts";
export { defineScratchKernel, type ScratchKernel } from "./scratch-kernel.ts";
export type { Crew, KernelEntry, LinkedKernel, Threads, WorkerPool } from "./threads.ts";
