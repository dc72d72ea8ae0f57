export { defineKernel, type Kernel } from "./kernel.ts";
export type { Crew, KernelEntry, LinkedKernel, Threads } from "./threads.ts";
