/** The engine's `threads` option: `nodeThreads(4)` or `browserThreads(4)`. Engines may share one. */
export interface Threads {
  /** How many threads run each kernel, the engine's own included. */
  readonly count: number;
  /** Why `count` is 1 although more were asked for. */
  readonly refusal?: string;
  /** Makes the pool for one world. No worker starts until a kernel has enough to do. */
  crew(): WorkerPool;
}

/** @deprecated Use `WorkerPool`, which is the same type. */
export type Crew = WorkerPool;

/** The workers that share the kernels of one world. */
export interface WorkerPool {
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

/** A kernel that is bound to one world's memory, with all that a worker needs to run it too. */
export interface LinkedKernel {
  /** The kernel's name, for errors. */
  readonly name: string;
  /** As the pool's `compile` gave it. */
  readonly module: WebAssembly.Module;
  /** The world's memory and the addresses of its columns. */
  readonly imports: WebAssembly.Imports;
  /** Runs it on the calling thread. */
  readonly run: KernelEntry;
}
