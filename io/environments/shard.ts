import { Engine, messageOf, restart, type Scene } from "tickloom";
import { ActionLog } from "./action-log.ts";
import type { BatchArrays } from "./arrays.ts";
import type { Environment } from "./environment.ts";
import { Episode } from "./episode.ts";
import { recordEpisode } from "./record-episode.ts";
import { Senses } from "./senses.ts";
import { warnOfUnusedRoom } from "./unused-room.ts";

/** The worlds from `first` up to `end` of a batch, which one thread steps. */
export interface Shard {
  readonly first: number;
  readonly end: number;
  /** Starts an episode in each world, from its entry of `seeds`. */
  reset(): Promise<void>;
  step(): Promise<void>;
  recording(world: number): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** A shard whose worlds are in this thread. */
export class LocalShard implements Shard {
  readonly #episodes: Episode[] = [];
  readonly #logs: ActionLog[];
  /** Each agent's, after the last step. */
  readonly #scores: Float64Array;
  readonly #senses: Senses;
  readonly #action: Float32Array;

  constructor(
    private readonly environment: Environment,
    private readonly scene: Scene,
    private readonly arrays: BatchArrays,
    readonly first: number,
    readonly end: number,
  ) {
    this.#logs = Array.from({ length: end - first }, () => new ActionLog());
    this.#scores = new Float64Array(arrays.rewards.length);
    this.#senses = new Senses(environment);
    this.#action = new Float32Array(environment.spaces.actionSize);
  }

  reset(): Promise<void> {
    return this.#eachWorld((world) => this.#restart(world));
  }

  step(): Promise<void> {
    return this.#eachWorld((world) => this.#step(world));
  }

  recording(world: number): Promise<Uint8Array> {
    const { terminated, truncated, seeds } = this.arrays;
    const log = this.#logs[world - this.first];
    const hasEnded = terminated[world] || truncated[world];
    if (!hasEnded && this.#episodes[world - this.first].steps === 0) log.clear(seeds[world]);
    return recordEpisode(this.environment, this.scene, log);
  }

  async close(): Promise<void> {
    for (const { engine } of this.#episodes.splice(0)) engine.world.dispose();
  }

  /** `work` gives a promise only when it must wait for a scene, so most steps make none. */
  async #eachWorld(work: (world: number) => Promise<void> | undefined): Promise<void> {
    let world = this.first;
    try {
      for (; world < this.end; world++) {
        const waiting = work(world);
        if (waiting) await waiting;
      }
    } catch (thrown) {
      const message = `World ${world}, with seed ${this.arrays.seeds[world]}: ${messageOf(thrown)}`;
      throw new Error(message, { cause: thrown });
    }
  }

  #step(world: number): Promise<void> | undefined {
    const { actions, seeds } = this.arrays;
    const episode = this.#episodes[world - this.first];
    const log = this.#logs[world - this.first];
    const count = this.environment.spaces.agents * this.#action.length;
    if (episode.steps === 0) log.clear(seeds[world]);
    log.push(actions, world * count, count);
    episode.act(actions, world * count, this.#action);
    return episode.run() ? this.#conclude(world, episode) : this.#concludeLater(world, episode);
  }

  async #concludeLater(world: number, episode: Episode): Promise<void> {
    await episode.finish();
    await this.#conclude(world, episode);
  }

  #conclude(world: number, episode: Episode): Promise<void> | undefined {
    const { rewards, terminated, truncated, seeds, finalObservations } = this.arrays;
    const { maxSteps, spaces } = this.environment;
    for (let player = 1, row = world * spaces.agents; player <= spaces.agents; player++, row++) {
      const score = this.#senses.score(episode.engine.world, player);
      rewards[row] = score - this.#scores[row];
      this.#scores[row] = score;
    }
    terminated[world] = episode.isOver ? 1 : 0;
    truncated[world] = !episode.isOver && episode.steps >= maxSteps ? 1 : 0;
    if (!terminated[world] && !truncated[world]) return void this.#show(world, episode);
    this.#observe(world, episode, finalObservations);
    seeds[world] += seeds.length;
    return this.#restart(world);
  }

  async #restart(world: number): Promise<void> {
    const isVeryFirst = world === 0 && this.#episodes.length === 0;
    const episode = this.#atStart(world - this.first, this.arrays.seeds[world]);
    await episode.engine.advance(0);
    episode.begin();
    await episode.finish();
    if (episode.isOver) throw new Error("The episode was over before its first step.");
    const { agents } = this.environment.spaces;
    for (let player = 1; player <= agents; player++) {
      this.#scores[world * agents + player - 1] = this.#senses.score(episode.engine.world, player);
    }
    this.#show(world, episode);
    if (isVeryFirst) warnOfUnusedRoom(episode.engine.world, this.arrays.seeds.length);
  }

  #atStart(index: number, seed: number): Episode {
    const used = this.#episodes[index];
    if (used) restart(used.engine, this.scene, seed);
    else this.#episodes[index] = new Episode(this.environment, new Engine(this.scene, { seed }));
    return this.#episodes[index];
  }

  /** Writes what the agents need for their next actions. */
  #show(world: number, episode: Episode): void {
    this.#observe(world, episode, this.arrays.observations);
    if (!this.environment.mask) return;
    const { agents, maskSize } = this.environment.spaces;
    for (let player = 1, row = world * agents; player <= agents; player++, row++) {
      this.arrays.masks.set(this.#senses.mask(episode.engine.world, player), row * maskSize);
    }
  }

  #observe(world: number, { engine }: Episode, into: Float32Array): void {
    const { agents, observationSize } = this.environment.spaces;
    for (let player = 1, row = world * agents; player <= agents; player++, row++) {
      into.set(this.#senses.observe(engine.world, player), row * observationSize);
    }
  }
}
