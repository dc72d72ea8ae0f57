export const WASM_PAGE = 65_536;
/** No region starts before this, so no column has the address 0. */
export const FIRST_ADDRESS = 64;
const BLOCK_BYTES = 8 * 1024 * 1024;
/** The largest region that is cut from a block. */
const MOST_IN_BLOCK = BLOCK_BYTES / 8;
/** The newest block outlives its worlds, so it must not hold much. */
const MOST_SCRATCH = 2 * BLOCK_BYTES;

/** Zeroed bytes of a `WebAssembly.Memory` that never grows, since that would detach every view. */
export interface WasmRegion {
  readonly memory: WebAssembly.Memory;
  readonly start: number;
  readonly end: number;
  /** So many bytes from `FIRST_ADDRESS` are for any world in this memory to use, while one system runs. */
  readonly scratchBytes: number;
}

/** What is left of the newest block. A block is freed with the last world that has part of it. */
let rest: WasmRegion | undefined;

/** It throws if WebAssembly is missing or has no room. */
export function regionAlone(bytes: number, scratchBytes: number, shared: boolean): WasmRegion {
  const start = FIRST_ADDRESS + scratchBytes;
  const pages = Math.ceil((start + bytes) / WASM_PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  return { memory, start, end: pages * WASM_PAGE, scratchBytes };
}

/** A process has address space for only about 12,000 memories, so small regions lie side by side. */
export function regionInBlock(bytes: number, scratchBytes: number): WasmRegion {
  if (bytes > MOST_IN_BLOCK || scratchBytes > MOST_SCRATCH) {
    return regionAlone(bytes, scratchBytes, false);
  }
  if (!rest || rest.start + bytes > rest.end || rest.scratchBytes < scratchBytes) {
    rest = regionAlone(BLOCK_BYTES - FIRST_ADDRESS, scratchBytes, false);
  }
  const region = { ...rest, end: rest.start + bytes };
  rest = { ...rest, start: region.end };
  return region;
}
