import { Random } from "tickloom";
import type { Batch } from "tickloom/io/environments";
import { Network, WEIGHTS } from "./network.ts";
import { mean, meanScore, play } from "./play.ts";

/** Training uses seeds from here up. All below are left for testing, the scene's own among them. */
export const FIRST_TRAINING_SEED = 1_000_000;
export const NETWORKS = 48;
export const GAMES_EACH = 2;
const KEPT = 8;
/** 20 seconds of play. */
const STEPS = 300;
/** Staying in the game counts too, or an early network's lucky ring would outweigh a real return. */
const POINTS_A_STEP = 0.3;
/** Keeps the search from narrowing to nothing. */
const LEAST_SPREAD = 0.1;

export interface Generation {
  readonly weights: number[];
  /** Of all the networks that were tried. */
  readonly meanScore: number;
}

/**
 * The cross-entropy method: try networks that are scattered around a guess, and move the guess to the
 * middle of the best of them. The batch needs `NETWORKS * GAMES_EACH` worlds.
 */
export async function* evolve(batch: Batch): AsyncGenerator<Generation, never> {
  const random = new Random(1);
  // A sum of three has a bell's shape, and a standard deviation of 1.
  const noise = () => random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1);
  let weights = new Array<number>(WEIGHTS).fill(0);
  let spreads = new Array<number>(WEIGHTS).fill(1);

  for (let seed = FIRST_TRAINING_SEED; ; seed += GAMES_EACH) {
    const networks = Array.from(
      { length: NETWORKS },
      () => new Network(weights.map((weight, at) => weight + spreads[at] * noise())),
    );
    // Every network plays the same games, so that luck favours none.
    const seeds = Array.from({ length: batch.worlds }, (_, world) => seed + (world % GAMES_EACH));
    const networkOf = (world: number) => networks[Math.floor(world / GAMES_EACH)];
    const results = await play(batch, seeds, (seen, world) => networkOf(world).choose(seen), STEPS);

    const merits = results.map(({ score, steps }) => score + POINTS_A_STEP * steps);
    const meritOf = (index: number) =>
      mean(merits.slice(index * GAMES_EACH, (index + 1) * GAMES_EACH));
    const ranking = [...networks.keys()].sort((a, b) => meritOf(b) - meritOf(a));
    const best = ranking.slice(0, KEPT).map((index) => networks[index].weights);
    weights = weights.map((_, at) => mean(best.map((one) => one[at])));
    spreads = weights.map((middle, at) => {
      const variance = mean(best.map((one) => (one[at] - middle) * (one[at] - middle)));
      return Math.sqrt(variance + LEAST_SPREAD * LEAST_SPREAD);
    });
    yield { weights, meanScore: meanScore(results) };
  }
}
