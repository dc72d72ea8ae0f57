import type { World } from "../runtime/world.ts";
import { warn } from "./support.ts";
import type { KernelEntry } from "./threads.ts";

const WASM_PAGE = 65_536;
/** One GiB. */
const MOST_PAGES = 16_384;

/** A kernel with a memory of its own, in which nothing lasts from one system to the next. */
export interface ScratchKernel<Exports> {
  /** The module's functions. They run on the engine's thread. `reserve` may replace them. */
  readonly exports: Exports;
  /** Grows the memory to at least `bytes`, and gives it. Undefined if there is no room. */
  reserve(bytes: number): ArrayBufferLike | undefined;
  /** Calls the module's `run` for parts of the range, on all threads. */
  run(argument: number, start: number, end: number): void;
}

/**
 * For a system that copies its work into WebAssembly and the results out. Worlds share the memory,
 * so they need none each. Call the function that this gives once for a world, and keep the kernel
 * in a cache. There is none on the scalar backend, or where WebAssembly is missing.
 */
export function defineScratchKernel<Exports>(
  name: string,
  wasm: Uint8Array<ArrayBuffer>,
): (world: World) => ScratchKernel<Exports> | undefined {
  let common: ScratchKernel<Exports> | undefined;

  function link({ workerPool }: World): ScratchKernel<Exports> {
    const module = workerPool?.compile(wasm) ?? new WebAssembly.Module(wasm);

    function instantiate(initial: number) {
      const memory = new WebAssembly.Memory({ initial, maximum: MOST_PAGES, shared: !!workerPool });
      const imports = { env: { memory } };
      const { exports } = new WebAssembly.Instance(module, imports);
      const run = exports.run as KernelEntry;
      return {
        memory,
        exports: exports as Exports,
        run: workerPool?.share({ name, module, imports, run }) ?? run,
      };
    }

    function grow(pages: number): void {
      const { memory } = kernel;
      const held = memory.buffer.byteLength / WASM_PAGE;
      if (pages <= held) return;
      if (workerPool) return void memory.grow(pages - held);
      // Growing an unshared memory detaches its buffer. After any detaching, V8 checks for it at
      // every access to a typed array in the process, which slows the whole game.
      Object.assign(kernel, instantiate(Math.max(pages, Math.min(2 * held, MOST_PAGES))));
      new Uint8Array(kernel.memory.buffer).set(new Uint8Array(memory.buffer));
    }

    const kernel = {
      ...instantiate(1),
      reserve(bytes: number): ArrayBufferLike | undefined {
        try {
          grow(Math.ceil(bytes / WASM_PAGE));
          return kernel.memory.buffer;
        } catch {
          return undefined;
        }
      },
    };
    return kernel;
  }

  return (world) => {
    if (world.backend !== "simd") return undefined;
    try {
      // Workers belong to one world, and so does the memory that they see.
      if (world.workerPool) return link(world);
      common ??= link(world);
      return common;
    } catch (refusal) {
      warn(world, `Running "${name}" without WebAssembly, with the same results: ${refusal}`);
      return undefined;
    }
  };
}
