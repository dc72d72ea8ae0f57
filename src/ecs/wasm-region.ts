export const WASM_PAGE = 65_536;
/** No region starts before this, so no column has the address 0. */
const FIRST_ADDRESS = 64;
const BLOCK_BYTES = 8 * 1024 * 1024;
/** The largest region that is cut from a block. */
const MOST_IN_BLOCK = BLOCK_BYTES / 8;

/** Zeroed bytes of a `WebAssembly.Memory` that never grows, since that would detach every view. */
export interface WasmRegion {
  readonly memory: WebAssembly.Memory;
  readonly start: number;
  readonly end: number;
}

/** What is left of the newest block. A block is freed with the last world that has part of it. */
let rest: WasmRegion | undefined;

/** It throws if WebAssembly is missing or has no room. */
export function regionAlone(bytes: number, shared: boolean): WasmRegion {
  const pages = Math.ceil((FIRST_ADDRESS + bytes) / WASM_PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  return { memory, start: FIRST_ADDRESS, end: pages * WASM_PAGE };
}

/** A process has address space for only about 12,000 memories, so small regions lie side by side. */
export function regionInBlock(bytes: number): WasmRegion {
  if (bytes > MOST_IN_BLOCK) return regionAlone(bytes, false);
  if (!rest || rest.start + bytes > rest.end)
    rest = regionAlone(BLOCK_BYTES - FIRST_ADDRESS, false);
  const region = { ...rest, end: rest.start + bytes };
  rest = { ...rest, start: region.end };
  return region;
}
