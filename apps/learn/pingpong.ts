import { Random } from "tickloom";
import type { Batch } from "tickloom/io/environments";
import { writeFileAtomically } from "../../io/node/files.ts";
import { evolve, GAMES_EACH, NETWORKS } from "../../scenes/pingpong/learned/evolve.ts";
import { Network } from "../../scenes/pingpong/learned/network.ts";
import { meanScore, play } from "../../scenes/pingpong/learned/play.ts";

const GENERATIONS = 40;
const FILE = "scenes/pingpong/learned/player.json";

const seconds = () => `${(performance.now() / 1000).toFixed(1)} s`;

export async function learn(open: (worlds: number) => Promise<Batch>): Promise<void> {
  const batch = await open(NETWORKS * GAMES_EACH);
  let weights: number[] = [];
  const curve: number[] = [];
  for await (const generation of evolve(batch)) {
    weights = generation.weights.map((weight) => Number(weight.toFixed(3)));
    curve.push(Math.round(generation.meanScore));
    console.log(`Generation ${curve.length}: a mean score of ${curve.at(-1)}, after ${seconds()}`);
    if (curve.length === GENERATIONS) break;
  }

  // Whole games, on seeds that training never saw.
  const seeds = Array.from({ length: batch.worlds }, (_, world) => 1 + world);
  const network = new Network(weights);
  const dice = new Random(1);
  const learned = Math.round(meanScore(await play(batch, seeds, (seen) => network.choose(seen))));
  const random = Math.round(meanScore(await play(batch, seeds, () => dice.integer(0, 2))));
  await batch.close();
  console.log(`On ${seeds.length} new games it scores ${learned}, and a random player ${random}.`);

  const player = { version: 1, scores: { learned, random }, curve, weights };
  await writeFileAtomically(FILE, `${JSON.stringify(player, undefined, 2)}\n`);
  console.log(`Wrote ${FILE}, after ${seconds()}.`);
}
