import { type Job as QueueJob, WaitingError, Worker } from "bullmq";
import { messageOf } from "tickloom";
import type { Job, Result } from "../job.ts";
import { type Lender, RunnerPool } from "../pool.ts";
import { variantCount } from "../variations.ts";
import { type Delivery, LOCKING, Order, QUEUE_VERSION } from "./protocol.ts";
import { briefly, ignore, type Server } from "./server.ts";

/** Ms before a command that failed with its connection is given again. */
const RETRY_AFTER = 500;

/** A worker's threads for one sweep, and what feeds them from that sweep's queue. */
export class Consumer {
  runsDone = 0;
  readonly #pool: RunnerPool;
  #worker: Worker | undefined;
  #isClosing = false;

  /** `cores` is shared by all the worker's sweeps, so that together they keep to its count of threads. */
  constructor(
    private readonly job: Job,
    private readonly threads: number,
    private readonly cores: Lender<number>,
  ) {
    this.#pool = new RunnerPool(job, threads);
  }

  /** Throws if the game cannot be read here. */
  async start(server: Server, sweep: string): Promise<void> {
    await this.#pool.prepare();
    if (this.#isClosing) return;
    this.#worker = new Worker(sweep, (job, token) => this.#process(job, token), {
      ...server.options,
      ...LOCKING,
      concurrency: this.threads,
      skipStalledCheck: true,
      runRetryDelay: RETRY_AFTER,
    });
    // Such as of a job that is gone with the server's data. The runner sees to every job.
    this.#worker.on("error", ignore);
  }

  /** Gives back the jobs that are under way. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.all([this.#worker && briefly(this.#worker.close()), this.#pool.end()]);
  }

  async #process(job: QueueJob, token: string | undefined): Promise<Delivery> {
    const { data: order } = Order.safeParse(job.data);
    if (!order?.runs.every(({ variant }) => variant < variantCount(this.job.vary))) {
      throw new Error("a worker could not read their job");
    }
    const delivery = await this.cores.lend(() => this.#deliver(order));
    if (!this.#isClosing) return delivery;
    await job.moveToWait(token);
    throw new WaitingError();
  }

  async #deliver({ runs }: Order): Promise<Delivery> {
    const start = performance.now();
    const results: Result[] = [];
    let death: string | undefined;
    try {
      for (const run of runs) results.push(await this.#pool.run(run));
    } catch (thrown) {
      death = messageOf(thrown);
    }
    this.runsDone += results.length;
    const time = performance.now() - start;
    return { version: QUEUE_VERSION, results, time, death };
  }
}
