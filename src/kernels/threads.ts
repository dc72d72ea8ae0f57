/** The engine's `threads` option: `nodeThreads(4)` or `browserThreads(4)`. Engines may share one. */
export interface Threads {
  /** How many threads run each kernel, the engine's own included. */
  readonly count: number;
  /** Why `count` is 1 although more were asked for. */
  readonly refusal?: string;
  /** The workers for one world, of which none starts until a kernel has enough to do. */
  crew(): Crew;
}

export interface Crew {
  /** Compiles a kernel for shared memory. */
  compile(wasm: Uint8Array<ArrayBuffer>): WebAssembly.Module;
  /** Gives a `run` that divides its ids among the threads, and returns when all are done. */
  share(kernel: LinkedKernel): KernelEntry;
  /** How many threads would run a kernel that spans so many ids. */
  threadsFor?(ids: number): number;
  /** Ends the workers. If a kernel runs again, new ones start. */
  dismiss(): void;
}

/** `members` is the address of a bitset; `start` and `end` are ids, both multiples of 32. */
export type KernelEntry = (members: number, start: number, end: number) => void;

export interface LinkedKernel {
  readonly name: string;
  readonly module: WebAssembly.Module;
  readonly imports: WebAssembly.Imports;
  readonly run: KernelEntry;
}
