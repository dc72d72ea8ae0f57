import { realpathSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { messageOf } from "tickloom";
import type { Job, Result, Run } from "./job.ts";

/** A worker thread that does one run at a time. */
export class Runner {
  readonly #worker: Worker;
  #settle: ((answer?: Result) => void) | undefined;
  #death: string | undefined;

  constructor(job: Job) {
    // The program itself, from source or built: main.ts serves seeds when it is not the main thread.
    const worker = new Worker(realpathSync(process.argv[1]), { workerData: job, stdout: true });
    worker.stdout.on("data", (logged) => process.stderr.write(logged));
    worker.on("message", (result: Result) => this.#settle?.(result));
    worker.on("error", (error) => {
      this.#death ??= messageOf(error);
    });
    worker.on("exit", (status) => {
      this.#death ??=
        status === 0
          ? "a plugin ended it, or awaits a promise that nothing will ever settle."
          : `it ended with status ${status}.`;
      this.#settle?.();
    });
    this.#worker = worker;
  }

  get isDead(): boolean {
    return this.#death !== undefined;
  }

  /** Reads the game now, and throws if it cannot be read. A run would read it anyway. */
  async prepare(): Promise<void> {
    await this.#ask(undefined);
    if (this.isDead) throw new Error(this.#death);
  }

  async run(run: Run): Promise<Result> {
    const result = await this.#ask(run);
    if (result) return result;
    throw new Error(`The worker that ran seed ${run.seed} died: ${this.#death}`);
  }

  async end(): Promise<void> {
    await this.#worker.terminate();
  }

  #ask(run: Run | undefined): Promise<Result | undefined> {
    return new Promise((settle) => {
      if (this.isDead) return settle(undefined);
      this.#settle = settle;
      this.#worker.postMessage(run);
    });
  }
}
