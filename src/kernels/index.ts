export { defineKernel, type Kernel } from "./kernel.ts";
