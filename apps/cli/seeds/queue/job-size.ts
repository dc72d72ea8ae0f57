import { type Delivery, MOST_RUNS_A_JOB } from "./protocol.ts";

/** In ms. Long beside a job's cost in the server, and little to lose with a worker. */
const JOB_TIME = 500;
/** In characters. It bounds what the server and the runner hold. */
const JOB_TEXT = 128 * 1024;
/** How much the earlier jobs still count when another is done. */
const MEMORY = 0.8;

/** Chooses how many runs go in a job, from what the latest ones cost. */
export class JobSize {
  #runs = 0;
  #time = 0;
  #text = 0;

  learn({ results, time }: Delivery): void {
    this.#runs = this.#runs * MEMORY + results.length;
    this.#time = this.#time * MEMORY + time;
    this.#text = this.#text * MEMORY + results.reduce((sum, { line }) => sum + line.length, 0);
  }

  /** Jobs shrink toward the end, so that all threads finish together. */
  next(runsLeft: number, threads: number): number {
    if (this.#runs === 0) return 1;
    const fitting = this.#runs * Math.min(JOB_TIME / this.#time, JOB_TEXT / this.#text);
    return Math.max(1, Math.floor(Math.min(fitting, MOST_RUNS_A_JOB, runsLeft / (2 * threads))));
  }
}
