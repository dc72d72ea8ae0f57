import type { Batch } from "tickloom/io/environments";

/** Gives the action for one world of a batch. */
export type Player = (observation: Float32Array, world: number) => number;

export interface Result {
  score: number;
  /** How long the game lasted. */
  steps: number;
}

/** Plays one game in each world, until it is over or has had `mostSteps`. */
export async function play(
  batch: Batch,
  seeds: readonly number[],
  player: Player,
  mostSteps = Infinity,
): Promise<Result[]> {
  const { observations, actions, rewards, terminated, truncated } = batch;
  const size = batch.spaces.observationSize;
  const results = seeds.map(() => ({ score: 0, steps: 0 }));
  // A world starts a new game as soon as one ends, and that one does not count.
  const playing = new Set(seeds.keys());
  await batch.reset(seeds);
  for (let step = 0; step < mostSteps && playing.size > 0; step++) {
    for (const world of playing) {
      actions[world] = player(observations.subarray(world * size, (world + 1) * size), world);
    }
    await batch.step();
    for (const world of playing) {
      results[world].score += rewards[world];
      results[world].steps++;
      if (terminated[world] || truncated[world]) playing.delete(world);
    }
  }
  return results;
}

export function meanScore(results: readonly Result[]): number {
  return mean(results.map(({ score }) => score));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
