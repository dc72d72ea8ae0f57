import { hostname } from "node:os";
import { nextSignal } from "../../interruption.ts";
import { counted, harmless, tell } from "../../output.ts";
import { plainMessageOf } from "../../user-code.ts";
import { Lender } from "../pool.ts";
import type { Address } from "./address.ts";
import { Consumer } from "./consumer.ts";
import { jobOf } from "./plan.ts";
import {
  type Answer,
  answersOf,
  CALL_EVERY,
  Call,
  Plan,
  planKeyOf,
  QUEUE_VERSION,
  readMessage,
} from "./protocol.ts";
import { ignore, Server } from "./server.ts";

/** Each has threads of its own, and so memory. Any more wait their turn. */
const MOST_JOINED = 4;
const MOST_KNOWN = 1000;
/** Calls that a runner may miss before it counts as gone. */
const MOST_MISSED = 10;
/** Calls between looks at a refused sweep, since the game's folder may have been brought up to date. */
const RECONSIDER_EVERY = 5;

/** A sweep whose runner is calling. */
interface Known {
  readonly id: string;
  missed: number;
  /** Calls to let pass before it is considered. */
  delay: number;
  state: "waiting" | "joining" | "joined";
  scene?: string;
  refusal?: string;
  consumer?: Consumer;
}

/** Does the runs of every sweep on a server whose game is in the working directory, until a signal. */
export async function workForQueue(address: Address, threads: number): Promise<void> {
  const server = await Server.connect(address);
  const worker = new QueueWorker(server, threads);
  try {
    const stopped = nextSignal();
    await worker.start();
    tell(
      `Working for ${address.shown} as ${worker.name}, on ${counted(threads, "thread")}. Stop with Ctrl+C.`,
    );
    await stopped;
  } finally {
    await worker.stop();
    server.close();
  }
}

class QueueWorker {
  readonly name = `${hostname()}/${process.pid}`;
  readonly #sweeps = new Map<string, Known>();
  readonly #cores: Lender<number>;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly threads: number,
  ) {
    this.#cores = new Lender(Array.from({ length: threads }, (_, core) => core));
  }

  async start(): Promise<void> {
    const { server } = this;
    this.#timer = setInterval(() => this.#forgetTheSilent(), CALL_EVERY);
    await server
      .listen(this.server.calls, (call) => this.#hear(call))
      .catch((thrown) => {
        throw new Error(
          `Cannot use the queue at ${server.address.shown}: ${server.explain(thrown)}`,
        );
      });
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await Promise.all([...this.#sweeps.values()].map((sweep) => this.#leave(sweep)));
  }

  #hear(message: string): void {
    const call = readMessage(Call, message);
    if (!call || !this.#timer) return;
    const known = this.#sweeps.get(call.sweep);
    if (known && call.isOver) void this.#leave(known);
    if (call.isOver) return;
    if (!known && this.#sweeps.size === MOST_KNOWN) return;
    const sweep = known ?? { id: call.sweep, missed: 0, delay: 0, state: "waiting" };
    this.#sweeps.set(sweep.id, sweep);
    sweep.missed = 0;
    const busy = [...this.#sweeps.values()].filter(({ state }) => state !== "waiting").length;
    if (sweep.state === "waiting" && --sweep.delay < 0 && busy < MOST_JOINED) {
      void this.#consider(sweep, call.version);
    }
    this.#answer(sweep);
  }

  async #consider(sweep: Known, version: number): Promise<void> {
    sweep.state = "joining";
    try {
      await this.#join(sweep, version);
    } catch (thrown) {
      await sweep.consumer?.close();
      if (!this.#sweeps.has(sweep.id)) return;
      const refusal = plainMessageOf(thrown);
      if (refusal !== sweep.refusal)
        tell(harmless(`This worker refuses ${titleOf(sweep)}: ${refusal}`));
      Object.assign(sweep, {
        state: "waiting",
        delay: RECONSIDER_EVERY,
        refusal,
        consumer: undefined,
      });
    }
    this.#answer(sweep);
  }

  async #join(sweep: Known, version: number): Promise<void> {
    if (version !== QUEUE_VERSION) {
      throw new Error(
        `its Tickloom has version ${QUEUE_VERSION} of the queue, and the sweep's has ${version}.`,
      );
    }
    const text = await this.server.redis.get(planKeyOf(sweep.id)).catch(() => null);
    // The server has just lost it, and the runner will put it back.
    if (text === null) {
      sweep.state = "waiting";
      return;
    }
    const plan = readMessage(Plan, text);
    if (!plan) throw new Error("it cannot read the sweep's plan.");
    sweep.scene = plan.scene;
    const job = await jobOf(plan);
    if (this.#sweeps.get(sweep.id) !== sweep) return;
    sweep.consumer = new Consumer(job, this.threads, this.#cores);
    await sweep.consumer.start(this.server, sweep.id);
    Object.assign(sweep, { state: "joined", refusal: undefined });
    tell(harmless(`Joined ${titleOf(sweep)}.`));
  }

  #answer({ id, state, refusal }: Known): void {
    const threads = state === "joined" ? this.threads : 0;
    const answer: Answer = { version: QUEUE_VERSION, worker: this.name, threads, refusal };
    this.server.say(answersOf(id), answer).catch(ignore);
  }

  #forgetTheSilent(): void {
    if (!this.server.isUp) return;
    for (const sweep of this.#sweeps.values()) {
      if (++sweep.missed <= MOST_MISSED) continue;
      this.#leave(sweep)
        .then(() => this.server.removeAbandoned())
        .catch(ignore);
    }
  }

  async #leave(sweep: Known): Promise<void> {
    this.#sweeps.delete(sweep.id);
    const { consumer, state } = sweep;
    await consumer?.close();
    if (!consumer || state !== "joined") return;
    tell(harmless(`Left ${titleOf(sweep)}, after ${counted(consumer.runsDone, "run")}.`));
  }
}

const titleOf = ({ scene }: Known) => (scene === undefined ? "a sweep" : `a sweep of ${scene}`);
