import { demandWhole, type Scene } from "tickloom";
import { type BatchArrays, createArrays } from "./arrays.ts";
import { actionCheck } from "./check-action.ts";
import { demandEnvironment, type Environment } from "./environment.ts";
import { LocalShard, type Shard } from "./shard.ts";
import type { Spaces } from "./spaces.ts";

const MOST_WORLDS = 1_000_000;
const LARGEST_SEED = 2 ** 32 - 1;

export interface BatchOptions {
  /** The default is 1. */
  readonly worlds?: number;
  /** The first world's. Each further world's is one higher. The default is 0. */
  readonly seed?: number;
}

/** Many worlds of one environment, stepped together. Await each call before the next. */
export interface Batch extends BatchArrays {
  readonly worlds: number;
  readonly spaces: Spaces;
  /**
   * Steps every world by `actions`, and starts a new episode in each that ends. Given numbers are
   * copied into `actions` first. A wrong action is a `RangeError`, and no world moves.
   */
  step(actions?: ArrayLike<number>): Promise<void>;
  /** Starts a new episode everywhere: from the first world's seed, a seed for each, or each one's next. */
  reset(seed?: number | ArrayLike<number>): Promise<void>;
  /** A world's episode as a recording: the one that the last step ended, or else the one under way. */
  recording(world: number): Promise<Uint8Array>;
  /** Frees the worlds, and ends any workers. */
  close(): Promise<void>;
}

/** A batch whose worlds are all in this thread. It works in a page too. */
export async function createBatch(
  environment: Environment,
  scene: Scene,
  { worlds = 1, seed = 0 }: BatchOptions = {},
): Promise<Batch> {
  demandEnvironment("createBatch", environment);
  if (!scene?.catalogue) {
    throw new TypeError("createBatch: its second argument must be a scene, from await readScene.");
  }
  demandOptions({ worlds, seed });
  const arrays = createArrays(environment.spaces, worlds, ArrayBuffer);
  const shard = new LocalShard(environment, scene, arrays, 0, worlds);
  return batchOf(environment.spaces, arrays, [shard], seed);
}

export function demandOptions({ worlds, seed }: Required<BatchOptions>): void {
  demandWhole('"worlds"', worlds, 1, MOST_WORLDS);
  demandWhole("A seed", seed, 0, LARGEST_SEED);
}

/** Joins shards into a batch, and resets it. They are closed if that fails. */
export async function batchOf(
  spaces: Spaces,
  arrays: BatchArrays,
  shards: readonly Shard[],
  seed: number,
): Promise<Batch> {
  const { actions, masks, seeds } = arrays;
  const worlds = seeds.length;
  const problemOf = actionCheck(spaces);
  let isBusy = false;
  /** Why no call can succeed any more. */
  let failure: unknown;

  async function alone<Result>(work: () => Promise<Result>): Promise<Result> {
    if (failure) throw failure;
    if (isBusy) throw new Error("The batch is busy. Await each call before the next.");
    isBusy = true;
    try {
      return await work();
    } finally {
      isBusy = false;
    }
  }

  /** Waits for all, so that the error is the lowest world's however many shards there are. */
  async function everywhere(call: "reset" | "step"): Promise<void> {
    for (const result of await Promise.allSettled(shards.map((shard) => shard[call]()))) {
      if (result.status === "rejected") failure ??= result.reason;
    }
    if (failure) throw failure;
  }

  function takeActions(given: ArrayLike<number>): void {
    if (given.length !== actions.length) {
      throw new RangeError(
        `A step takes a flat list of ${actions.length} numbers, not ${given.length}.`,
      );
    }
    if (given !== actions) actions.set(given);
    const { agents } = spaces;
    for (let row = 0; row < worlds * agents; row++) {
      const problem = problemOf(actions, masks, row);
      if (problem === undefined) continue;
      const player = agents > 1 ? `, player ${(row % agents) + 1}` : "";
      throw new RangeError(`World ${Math.floor(row / agents)}${player}: ${problem}`);
    }
  }

  function seedsFrom(given: number | ArrayLike<number> | undefined): ArrayLike<number> {
    if (given === undefined) return seeds.map((last) => last + worlds);
    const list = typeof given === "object" ? Array.from(given) : [given];
    for (const one of list) demandWhole("A seed", one, 0, LARGEST_SEED);
    if (typeof given === "number") return seeds.map((_, world) => given + world);
    if (list.length === worlds) return list;
    throw new RangeError(
      `Give one seed, or ${worlds}: one for each world. This is ${list.length}.`,
    );
  }

  const batch: Batch = {
    ...arrays,
    worlds,
    spaces,
    step: (given = actions) =>
      alone(() => {
        takeActions(given);
        return everywhere("step");
      }),
    reset: (given) =>
      alone(() => {
        seeds.set(seedsFrom(given));
        for (const array of [arrays.rewards, arrays.terminated, arrays.truncated]) array.fill(0);
        return everywhere("reset");
      }),
    recording: (world) =>
      alone(() => {
        demandWhole("A world", world, 0, worlds - 1);
        return shards[shards.findIndex(({ end }) => world < end)].recording(world);
      }),
    async close() {
      failure = new Error("The batch is closed.");
      await Promise.all(shards.map((shard) => shard.close()));
    },
  };
  await batch.reset(seed).catch(async (error) => {
    await batch.close();
    throw error;
  });
  return batch;
}
