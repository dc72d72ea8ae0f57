import { setTimeout as sleep } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { messageOf } from "tickloom";
import { harmless, tell } from "../../output.ts";
import type { Address } from "./address.ts";
import { answersOf, Call, callsOf, PREFIX, planKeyOf } from "./protocol.ts";

/** In ms: for the first answer, between tries to get a lost server back, and for tidying up at the end. */
const PATIENCE = 4000;
const RETRY_EVERY = 500;
const LAST_WORDS = 2000;

export const ignore = (): void => {};

/** Waits for some tidying up, but not for a server that is gone. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(ignore), sleep(LAST_WORDS, undefined, { ref: false })]);
}

/** The connections to a queue's server. Once made they mend themselves, and commands wait for that. */
export class Server {
  readonly redis: Redis;
  readonly #listener: Redis;
  #isOpen = false;

  private constructor(readonly address: Address) {
    this.redis = new Redis({
      ...address.options,
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.#isOpen ? RETRY_EVERY : null),
    });
    this.#listener = this.redis.duplicate();
  }

  /** Rejects within seconds if the server cannot be used. */
  static async connect(address: Address): Promise<Server> {
    const server = new Server(address);
    try {
      await Promise.all([server.redis, server.#listener].map(open));
    } catch (thrown) {
      server.close();
      throw new Error(`Cannot use the queue at ${address.shown}: ${server.explain(thrown)}`);
    }
    server.#isOpen = true;
    server.#watch();
    return server;
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  /** The channel on which runners call for workers. */
  get calls(): string {
    return callsOf(this.address.options.db);
  }

  /** What BullMQ's classes need to know. */
  get options(): { connection: Redis; prefix: string } {
    return { connection: this.redis, prefix: PREFIX };
  }

  async listen(channel: string, hear: (message: string) => void): Promise<void> {
    this.#listener.on("message", (from, message) => from === channel && hear(message));
    await this.#listener.subscribe(channel);
  }

  async say(channel: string, message: object): Promise<void> {
    // While the server is away these would pile up, and be stale when it is back.
    if (this.isUp) await this.redis.publish(channel, JSON.stringify(message));
  }

  /** Removes every key of a sweep. */
  async remove(sweep: string): Promise<void> {
    const queue = new Queue(sweep, { ...this.options, skipMetasUpdate: true }).on("error", ignore);
    try {
      await queue.obliterate({ force: true });
      await this.redis.del(planKeyOf(sweep));
    } finally {
      await queue.close();
    }
  }

  /** Removes what killed runners have left. A mistake does no harm: a live one puts its jobs back. */
  async removeAbandoned(): Promise<void> {
    for await (const keys of this.redis.scanStream({ match: `${PREFIX}:*:meta`, count: 1000 })) {
      for (const key of keys as string[]) {
        const [, sweep] = key.split(":");
        if (!Call.shape.sweep.safeParse(sweep).success) continue;
        const [, listeners] = await this.redis.pubsub("NUMSUB", answersOf(sweep));
        if (Number(listeners) === 0) await this.remove(sweep);
      }
    }
  }

  /** Only ever show this, and never the error itself, which holds the command that logs in. */
  explain(thrown: unknown): string {
    const error = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (code === "ENOTFOUND" || code === "EAI_AGAIN") return "no such host was found.";
    const words = getSystemErrorMap().get(errno)?.[1];
    if (words) return `${words}. Is the server running, and listening there?`;
    const message = harmless(messageOf(error));
    if (message.startsWith("NOAUTH")) return "it wants a password.";
    if (message.startsWith("WRONGPASS")) return "the password or the user is wrong.";
    const { password } = this.address.options;
    return password ? message.replaceAll(password, "***") : message;
  }

  close(): void {
    this.#isOpen = false;
    for (const connection of [this.redis, this.#listener]) connection.disconnect();
  }

  #watch(): void {
    const { shown } = this.address;
    let isLost = false;
    this.redis.on("reconnecting", () => {
      if (!isLost) tell(`The queue at ${shown} is gone. Waiting for it to come back.`);
      isLost = true;
    });
    this.redis.on("ready", () => {
      if (isLost) tell(`The queue at ${shown} is back.`);
      isLost = false;
    });
  }
}

function open(connection: Redis): Promise<void> {
  // Every sweep of a worker listens to the same connection.
  connection.setMaxListeners(0);
  return new Promise((done, fail) => {
    // The event has the cause. The rejection only says that the connection is closed.
    connection.on("error", fail).connect().then(done, fail);
    setTimeout(() => fail(new Error(`no answer within ${PATIENCE / 1000} s.`)), PATIENCE).unref();
  });
}
