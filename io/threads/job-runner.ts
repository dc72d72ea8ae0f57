import type { LinkedKernel } from "tickloom";
import {
  CLOSED,
  createControlBlock,
  IDS_PER_SLICE,
  SPINS,
  TICKETS_PER_KERNEL,
} from "./control-block.ts";

/** How a platform runs kernel-worker.js. */
export interface WorkerHost {
  /** `onDeath` is for a worker that fails or ends by itself. */
  start(onDeath: (cause: string) => void): { postMessage(data: unknown): void; terminate(): void };
  /** Whether this thread may call `Atomics.wait`, which a page's own may not. */
  readonly canSleep: boolean;
}

/** What all the workers of one `Threads` have done. */
export interface WorkerStats {
  readonly runners: Set<JobRunner>;
  slices: number;
}

/** A tick cannot hear a worker's last event, so this much silence, in ms, counts as its death. */
const TIMEOUT = 5000;
/** The longest sleep in ms. A longer gap on the clock is a suspended machine, and counts as this. */
const LONGEST_SLEEP = 100;

/** Starts the workers of a pool, and runs jobs on them. A job is one call of a kernel, in slices. */
export class JobRunner {
  readonly #control = createControlBlock();
  readonly #workers: ReturnType<WorkerHost["start"]>[];
  readonly #kernels: LinkedKernel[] = [];
  #death: string | undefined;

  constructor(
    private readonly host: WorkerHost,
    workers: number,
    private readonly stats: WorkerStats,
  ) {
    const onDeath = (cause: string) => {
      this.#death ??= cause;
    };
    this.#workers = Array.from({ length: workers }, () => host.start(onDeath));
    stats.runners.add(this);
  }

  get workersReady(): number {
    return Atomics.load(this.#control.ready, 0);
  }

  run(kernel: LinkedKernel, members: number, start: number, end: number): void {
    if (this.#death !== undefined) throw lostWorker(kernel, this.#death);
    const control = this.#control;
    const slices = Math.ceil((end - start) / IDS_PER_SLICE);
    const noneLeft = this.#numberOf(kernel) * TICKETS_PER_KERNEL;
    control.members[0] = members;
    control.start[0] = start;
    control.end[0] = end;
    control.slices[0] = slices;
    control.done[0] = 0;
    control.trapped[0] = 0;
    Atomics.store(control.ticket, 0, noneLeft + slices);
    Atomics.notify(control.ticket, 0);

    let own = 0;
    try {
      for (let left = this.#take(); left > 0; left = this.#take()) {
        own++;
        this.#runSlice(kernel, left);
      }
    } finally {
      // After a trap here, too: no worker may write on into a world that is being restored.
      const untaken = Atomics.exchange(control.ticket, 0, noneLeft) - noneLeft;
      this.#awaitSlices(kernel, slices - own - untaken);
    }
    if (control.trapped[0] === 0) return;
    // The worker's error cannot reach a running tick, so the slice is made to throw it here.
    this.#runSlice(kernel, control.trapped[0]);
    throw new Error(`Kernel "${kernel.name}" trapped in a worker thread.`);
  }

  end(): void {
    this.stats.runners.delete(this);
    Atomics.store(this.#control.ticket, 0, CLOSED);
    Atomics.notify(this.#control.ticket, 0);
    for (const worker of this.#workers) worker.terminate();
  }

  #numberOf(kernel: LinkedKernel): number {
    const known = this.#kernels.indexOf(kernel);
    if (known >= 0) return known;
    const message = { control: this.#control, module: kernel.module, imports: kernel.imports };
    for (const worker of this.#workers) worker.postMessage(message);
    return this.#kernels.push(kernel) - 1;
  }

  /** How many slices were left before this thread took one. */
  #take(): number {
    const { ticket } = this.#control;
    for (;;) {
      const seen = Atomics.load(ticket, 0);
      const left = seen % TICKETS_PER_KERNEL;
      if (left === 0 || Atomics.compareExchange(ticket, 0, seen, seen - 1) === seen) return left;
    }
  }

  #runSlice({ run }: LinkedKernel, left: number): void {
    const control = this.#control;
    const start = control.start[0] + (control.slices[0] - left) * IDS_PER_SLICE;
    run(control.members[0], start, Math.min(start + IDS_PER_SLICE, control.end[0]));
  }

  #awaitSlices(kernel: LinkedKernel, taken: number): void {
    const { done } = this.#control;
    let waited = 0;
    let before: number | undefined;
    while (!this.#becomesDone(taken)) {
      const seen = Atomics.load(done, 0);
      if (this.host.canSleep && seen < taken) Atomics.wait(done, 0, seen, LONGEST_SLEEP);
      const now = performance.now();
      waited += Math.min(now - (before ?? now), LONGEST_SLEEP);
      before = now;
      if (waited > TIMEOUT) throw lostWorker(kernel, `no answer for ${TIMEOUT / 1000} seconds`);
    }
    this.stats.slices += taken;
  }

  #becomesDone(taken: number): boolean {
    const { done } = this.#control;
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(done, 0) === taken) return true;
    return false;
  }
}

function lostWorker({ name }: LinkedKernel, cause: string): Error {
  return new Error(
    `Kernel "${name}" has lost a worker thread: ${cause}. Rewind to go on with new workers, or run on one thread.`,
  );
}
