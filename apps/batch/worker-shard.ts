import { Worker } from "node:worker_threads";
import { messageOf } from "tickloom";
import type { Shard } from "../../io/environments/shard.ts";
import type { Reply, Request, ShardJob } from "./messages.ts";

/** A shard whose worlds are in a worker thread. */
export class WorkerShard implements Shard {
  readonly first: number;
  readonly end: number;
  readonly #worker: Worker;
  #settle: ((reply: Reply) => void) | undefined;
  #death: Error | undefined;

  constructor(script: URL, shardJob: ShardJob) {
    const { first, end } = shardJob;
    this.first = first;
    this.end = end;
    const died = (why: string) => {
      this.#death ??= new Error(`The worker of worlds ${first} to ${end - 1} died: ${why}`);
      this.#settle?.({ error: this.#death });
    };
    this.#worker = new Worker(script, { workerData: { shardJob } })
      .on("message", (reply: Reply) => this.#settle?.(reply))
      .on("error", (error) => died(messageOf(error)))
      .on("exit", (status) =>
        died(
          status === 0
            ? "the game ended it, or awaits a promise that nothing will ever settle."
            : `it ended with status ${status}.`,
        ),
      );
  }

  async reset(): Promise<void> {
    await this.#ask({ call: "reset" });
  }

  async step(): Promise<void> {
    await this.#ask({ call: "step" });
  }

  async recording(world: number): Promise<Uint8Array> {
    return (await this.#ask({ call: "recording", world })).recording as Uint8Array;
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  async #ask(request: Request): Promise<Reply> {
    if (this.#death) throw this.#death;
    this.#worker.ref();
    const reply = await new Promise<Reply>((settle) => {
      this.#settle = settle;
      this.#worker.postMessage(request);
    });
    // A program that forgets to close its batch still ends.
    this.#worker.unref();
    if (reply.error) throw reply.error;
    return reply;
  }
}
