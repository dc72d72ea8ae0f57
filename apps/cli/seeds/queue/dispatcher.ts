import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, Worker } from "bullmq";
import { harmless } from "../../output.ts";
import type { Result, Run } from "../job.ts";
import { checked, joined } from "./deliveries.ts";
import { JobSize } from "./job-size.ts";
import {
  answersOf,
  CALL_EVERY,
  type Call,
  type Delivery,
  LOCKING,
  type Order,
  type Plan,
  planKeyOf,
  QUEUE_VERSION,
} from "./protocol.ts";
import type { Roster } from "./roster.ts";
import { briefly, ignore, type Server } from "./server.ts";

/** How far each thread may get ahead of a slow run or a slow reader. It bounds what is held. */
const JOBS_AHEAD = 8;
const MOST_JOBS_AT_ONCE = 128;
/** Ms between looks for finished jobs, when the last found none. */
const LOOK_EVERY = 50;
/** In ms. Each call renews it, so only a dead runner's plan runs out. */
const PLAN_LIFE = 60_000;

interface Pending {
  readonly id: string;
  readonly runs: Run[];
}

/** The runner's side of one sweep's queue: it hands out runs, and takes their results in order. */
export class Dispatcher {
  readonly #id = randomUUID();
  readonly #queue: Queue<Order>;
  /** It takes no job. Were the workers to look for stalled ones, they would write to a removed queue. */
  readonly #stallChecker: Worker;
  /** The jobs that are on the server, in order. */
  readonly #pending: Pending[] = [];
  readonly #size = new JobSize();
  #jobCount = 0;
  #calling: NodeJS.Timeout | undefined;
  #isClosed = false;
  /** Why the last call failed. */
  #fault: unknown;

  constructor(
    private readonly server: Server,
    private readonly plan: Plan,
    private readonly roster: Roster,
    private readonly runs: Iterator<Run>,
    private runsLeft: number,
  ) {
    const { options } = server;
    this.#queue = new Queue<Order>(this.#id, options).on("error", ignore);
    this.#stallChecker = new Worker(this.#id, null, { ...options, ...LOCKING, autorun: false });
    this.#stallChecker.on("error", ignore);
  }

  /** Some results at a time, in order. Throws, after the results before it, if a run was lost. */
  async *results(): AsyncGenerator<Result[]> {
    await this.#asking(() => this.#open());
    while (!this.#isClosed && (this.runsLeft > 0 || this.#pending.length > 0)) {
      const { results, death } = joined(await this.#asking(() => this.#awaitNext()));
      yield results;
      if (death !== undefined) throw new Error(harmless(death));
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#calling);
    await briefly(this.#stallChecker.close(true));
    if (!this.server.isUp) return;
    await briefly(
      Promise.all([this.#call(true), this.#queue.close(), this.server.remove(this.#id)]),
    );
  }

  async #asking<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const { server } = this;
    return ask().catch((thrown) => {
      throw new Error(`The queue at ${server.address.shown} failed: ${server.explain(thrown)}`);
    });
  }

  async #open(): Promise<void> {
    await this.server.listen(answersOf(this.#id), (answer) => this.roster.hear(answer));
    await this.#keepCalling();
    // A login may lack the right to look at other keys, which is no reason to fail.
    await this.server.removeAbandoned().catch(ignore);
    await this.#stallChecker.startStalledCheckTimer();
  }

  /** On a timer, so that workers stay while the output's reader keeps the runner waiting. */
  async #keepCalling(): Promise<void> {
    try {
      const key = planKeyOf(this.#id);
      const isKept = (await this.server.redis.pexpire(key, PLAN_LIFE)) === 1;
      if (this.#isClosed) return;
      if (!isKept) await this.server.redis.set(key, JSON.stringify(this.plan), "PX", PLAN_LIFE);
      await this.#call(false);
      this.roster.noteCall();
    } catch (thrown) {
      this.#fault = thrown;
    }
    if (!this.#isClosed) this.#calling = setTimeout(() => this.#keepCalling(), CALL_EVERY);
  }

  #call(isOver: boolean): Promise<void> {
    return this.server.say(this.server.calls, {
      version: QUEUE_VERSION,
      sweep: this.#id,
      isOver,
    } satisfies Call);
  }

  async #awaitNext(): Promise<Delivery[]> {
    while (!this.#isClosed) {
      if (this.#fault) throw this.#fault;
      await this.#topUp();
      const deliveries = await this.#takeFinished();
      if (deliveries.length > 0) return deliveries;
      await this.#mend();
      await sleep(LOOK_EVERY);
    }
    return [];
  }

  async #topUp(): Promise<void> {
    const threads = Math.max(1, this.roster.threads);
    const jobs: Pending[] = [];
    while (this.runsLeft > 0 && this.#pending.length + jobs.length < JOBS_AHEAD * threads) {
      const length = this.#size.next(this.runsLeft, threads);
      const runs = Array.from({ length }, (): Run => this.runs.next().value);
      this.runsLeft -= length;
      jobs.push({ id: `job-${this.#jobCount++}`, runs });
    }
    for (const job of jobs) this.#pending.push(job);
    await this.#add(jobs);
  }

  /** BullMQ ignores a job whose id it has, so adding one again does nothing. */
  async #add(jobs: readonly Pending[]): Promise<void> {
    if (jobs.length === 0 || this.#isClosed) return;
    await this.#queue.addBulk(
      jobs.map(({ id, runs }) => ({
        name: "runs",
        data: { version: QUEUE_VERSION, runs },
        opts: { jobId: id },
      })),
    );
  }

  /** Puts back what the server has lost. Only the first job can hold the sweep up, so it tells. */
  async #mend(): Promise<void> {
    const isKept = await this.server.redis.exists(this.#queue.toKey(this.#pending[0].id));
    if (!isKept) await this.#add(this.#pending);
  }

  /** Takes the finished jobs at the front off the server. */
  async #takeFinished(): Promise<Delivery[]> {
    const finished = new Set(await this.#queue.getRanges(["completed", "failed"], 0, -1));
    const front = this.#pending.slice(0, MOST_JOBS_AT_ONCE);
    const unfinished = front.findIndex(({ id }) => !finished.has(id));
    const ready = unfinished === -1 ? front : front.slice(0, unfinished);
    const jobs = await Promise.all(ready.map(({ id }) => this.#queue.getJob(id)));
    const deliveries: Delivery[] = [];
    for (const [index, job] of jobs.entries()) {
      // The server may have gone back to an older state since it was asked.
      if (!job?.finishedOn) break;
      deliveries.push(checked(ready[index].runs, job.returnvalue, job.failedReason));
    }
    if (deliveries.length === 0 || this.#isClosed) return [];
    const taken = this.#pending.splice(0, deliveries.length);
    for (const delivery of deliveries) this.#size.learn(delivery);
    await Promise.all(taken.map(({ id }) => this.#queue.remove(id)));
    // Nobody reads the events, and they hold a copy of every result.
    await this.#queue.trimEvents(0);
    await this.#topUp();
    return deliveries;
  }
}
