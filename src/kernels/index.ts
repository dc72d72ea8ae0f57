export { defineKernel, type Kernel } from "./kernel.ts";
export type { Crew, KernelEntry, LinkedKernel, Threads, WorkerPool } from "./threads.ts";
