import type { Bitset } from "../ecs/bitset.ts";
import type { World } from "../runtime/world.ts";
import type { KernelEntry } from "./threads.ts";

/** The WebAssembly of a kernel or a compiled system, which any number of worlds can link. */
export class Program {
  #unshared: WebAssembly.Module | undefined;
  #shared: WebAssembly.Module | undefined;

  constructor(
    readonly name: string,
    private readonly wasm: Uint8Array<ArrayBuffer>,
    private readonly oneThread = false,
  ) {}

  moduleFor({ workerPool }: World): WebAssembly.Module {
    if (workerPool) this.#shared ??= workerPool.compile(this.wasm);
    else this.#unshared ??= new WebAssembly.Module(this.wasm);
    return (workerPool ? this.#shared : this.#unshared) as WebAssembly.Module;
  }

  link(world: World, imports: WebAssembly.Imports): LinkedProgram {
    const entry = this.entryIn(world, imports);
    const mask = world.state.memory.array("i32", maskBytes(world.idLimit), true) as Int32Array;
    return new LinkedProgram(entry, mask);
  }

  /** Its `run`, shared among the world's threads. */
  entryIn(world: World, imports: WebAssembly.Imports): KernelEntry {
    const { name } = this;
    const module = this.moduleFor(world);
    const run = new WebAssembly.Instance(module, imports).exports.run as KernelEntry;
    if (typeof run !== "function") {
      throw new Error(`Kernel "${name}" must export a function run(members, start, end).`);
    }
    const workerPool = this.oneThread ? undefined : world.workerPool;
    return workerPool?.share({ name, module, imports, run }) ?? run;
  }

  /** How many threads would share these members, if they are the work of so many ids. */
  threadsFor(
    { workerPool }: World,
    { firstWord, endWord }: Bitset,
    ids = (endWord - firstWord) * 32,
  ): number {
    return (!this.oneThread && workerPool?.threadsFor?.(ids)) || 1;
  }
}

/** The size of a bitset with a bit for each id. */
export function maskBytes(idLimit: number): number {
  return idLimit / 8;
}

/** A program in one world. */
export class LinkedProgram {
  #maskVersion = -1;

  constructor(
    private readonly entry: KernelEntry,
    /** A copy of the members where WebAssembly can read it. */
    private readonly mask: Int32Array,
  ) {}

  /** `members` is always the same set, and not empty. */
  run(members: Bitset): void {
    const { words, firstWord, endWord, version } = members;
    const { mask } = this;
    if (version !== this.#maskVersion) {
      this.#maskVersion = version;
      for (let word = firstWord; word < endWord; word++) mask[word] = words[word];
    }
    this.entry(mask.byteOffset, firstWord * 32, endWord * 32);
  }
}
