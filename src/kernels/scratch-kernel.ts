import type { World } from "../runtime/world.ts";
import { perWorld } from "./per-world.ts";
import { Program } from "./program.ts";
import { simdWarning, warn } from "./support.ts";
import type { KernelEntry } from "./threads.ts";

const WASM_PAGE = 65_536;
/** One GiB. */
const MOST_PAGES = 16_384;

/** A kernel with a memory of its own, in which nothing lasts from one system to the next. */
export interface ScratchKernel<Exports> {
  /** The module's functions. They run on the engine's thread. */
  readonly exports: Exports;
  /** Grows the memory to at least `bytes`, and gives it. Undefined if there is no room. */
  reserve(bytes: number): ArrayBufferLike | undefined;
  /** Calls the module's `run(argument, start, end)` over ranges from 0 to `count`, on all threads. */
  run(argument: number, count: number): void;
}

/**
 * For a system that copies its work into WebAssembly and the results out. Worlds share the memory,
 * so they need none each. The function that this gives has no kernel for a world on the scalar
 * backend, or where WebAssembly is missing.
 */
export function defineScratchKernel<Exports>(
  name: string,
  wasm: Uint8Array<ArrayBuffer>,
): (world: World) => ScratchKernel<Exports> | undefined {
  const program = new Program(name, wasm);
  let common: ScratchKernel<Exports> | undefined;
  const linkedIn = perWorld((world) => {
    const warning = simdWarning(world);
    warn(world, warning);
    if (world.backend !== "simd" || warning) return {};
    // Workers belong to one world, and so does the memory that they see.
    if (world.workerPool) return { kernel: link<Exports>(program, world) };
    common ??= link(program, world);
    return { kernel: common };
  });
  return (world) => linkedIn(world).kernel;
}

function link<Exports>(program: Program, world: World): ScratchKernel<Exports> | undefined {
  const { workerPool } = world;
  const shared = workerPool !== undefined;
  const memory = unlessRefused(
    () => new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared }),
  );
  if (!memory) {
    warn(world, `"${program.name}" runs slower, since WebAssembly was refused its memory.`);
    return undefined;
  }
  const module = program.moduleFor(world);
  const imports = { env: { memory } };
  const { exports } = new WebAssembly.Instance(module, imports);
  const run = exports.run as KernelEntry;
  const entry = workerPool?.share({ name: program.name, module, imports, run }) ?? run;
  return {
    exports: exports as Exports,
    reserve(bytes) {
      const pages = Math.ceil((bytes - memory.buffer.byteLength) / WASM_PAGE);
      const fits = pages <= 0 || unlessRefused(() => memory.grow(pages)) !== undefined;
      return fits ? memory.buffer : undefined;
    },
    run: (argument, count) => entry(argument, 0, count),
  };
}

function unlessRefused<Result>(allocate: () => Result): Result | undefined {
  try {
    return allocate();
  } catch {
    return undefined;
  }
}
