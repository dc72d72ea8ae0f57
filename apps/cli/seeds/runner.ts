import { realpathSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { messageOf } from "tickloom";
import type { Job, Result } from "./job.ts";

/** A worker thread that runs one seed at a time. */
export class Runner {
  readonly #worker: Worker;
  #settle: ((answer: Result | undefined) => void) | undefined;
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
      this.#settle?.(undefined);
    });
    this.#worker = worker;
  }

  async run(seed: number): Promise<Result> {
    const result = await new Promise<Result | undefined>((settle) => {
      if (this.#death !== undefined) return settle(undefined);
      this.#settle = settle;
      this.#worker.postMessage(seed);
    });
    if (result) return result;
    throw new Error(`The worker that ran seed ${seed} died: ${this.#death}`);
  }

  async end(): Promise<void> {
    await this.#worker.terminate();
  }
}
