import { defineCache, defineScratchKernel } from "tickloom";
import wasm from "./kernel/pairs.as.ts?kernel";

/** Each takes and gives what its source in kernel/ says. */
interface Exports {
  layOut(count: number): number;
  writeRecords(count: number, firstId: number, span: number): void;
  file(count: number): number;
  sortTouches(count: number, idBits: number): number;
}

/** Undefined without WebAssembly. Ask for it only among many colliders: a small game starts none. */
export const LinkedKernel = defineCache(
  "collision kernel",
  defineScratchKernel<Exports>("findPairs", wasm),
  { survivesRewind: true },
);
