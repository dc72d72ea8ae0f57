import { Engine, messageOf, restart, type Scene } from "tickloom";
import { ActionLog } from "./action-log.ts";
import type { BatchArrays } from "./arrays.ts";
import type { Environment } from "./environment.ts";
import { Episode } from "./episode.ts";
import { recordEpisode } from "./record-episode.ts";
import { Room } from "./room.ts";
import { Senses } from "./senses.ts";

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
  readonly #room = new Room();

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
    let isDone = false;
    try {
      episode.act(actions, world * count, this.#action);
      isDone = episode.run();
    } catch (thrown) {
      if (!this.#room.isOutgrown) throw thrown;
    }
    if (isDone && !this.#room.isOutgrown) return this.#conclude(world, episode);
    return this.#concludeLater(world, episode);
  }

  async #concludeLater(world: number, episode: Episode): Promise<void> {
    const hasFitted = await this.#room.holds(() => episode.finish());
    await this.#conclude(world, hasFitted ? episode : await this.#stepInLarger(world));
  }

  /** Plays the episode again, up to and with the step for which its world was too small. */
  #stepInLarger(world: number): Promise<Episode> {
    const { seed, actions } = this.#logs[world - this.first];
    const { agents, actionSize } = this.environment.spaces;
    const last = actions.length - agents * actionSize;
    return this.#playInNew(world, seed, async (episode) => {
      await episode.playFromStart(actions.subarray(0, last));
      if (
        episode.isOver ||
        this.#senses.score(episode.engine.world, 1) !== this.#scores[world * agents]
      ) {
        throw new Error(
          'It outgrew its room, and played differently when it was made again. Find the cause with tickloom verify, or set "capacity" in the scene.',
        );
      }
      episode.act(actions, last, this.#action);
      await episode.finish();
    });
  }

  /** Replaces a world with one that is large enough for `play`. */
  async #playInNew(
    world: number,
    seed: number,
    play: (episode: Episode) => Promise<void>,
  ): Promise<Episode> {
    const index = world - this.first;
    const attempt = () => {
      this.#episodes[index]?.engine.world.dispose();
      const engine = new Engine(this.scene, { seed, room: this.#room.option });
      this.#episodes[index] = new Episode(this.environment, engine);
      return play(this.#episodes[index]);
    };
    while (!(await this.#room.holds(attempt)));
    return this.#episodes[index];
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
    const episode = await this.#begin(world, this.arrays.seeds[world]);
    if (episode.isOver) throw new Error("The episode was over before its first step.");
    const { agents } = this.environment.spaces;
    for (let player = 1; player <= agents; player++) {
      this.#scores[world * agents + player - 1] = this.#senses.score(episode.engine.world, player);
    }
    this.#show(world, episode);
  }

  async #begin(world: number, seed: number): Promise<Episode> {
    const used = this.#episodes[world - this.first];
    const reuse = () => {
      restart(used.engine, this.scene, seed);
      return used.playFromStart();
    };
    if (used && (await this.#room.holds(reuse))) return used;
    return this.#playInNew(world, seed, (episode) => episode.playFromStart());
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
