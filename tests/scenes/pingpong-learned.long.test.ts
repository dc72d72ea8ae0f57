import {
  Engine,
  Random,
  readScene,
  replayRecording,
  saveRecording,
  Timeline,
  verifyRun,
} from "tickloom";
import { agentIo, createBatch } from "tickloom/io/environments";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import environment from "../../scenes/pingpong/environment.ts";
import {
  evolve,
  FIRST_TRAINING_SEED,
  GAMES_EACH,
  NETWORKS,
} from "../../scenes/pingpong/learned/evolve.ts";
import { Network, WEIGHTS } from "../../scenes/pingpong/learned/network.ts";
import { meanScore, play } from "../../scenes/pingpong/learned/play.ts";
import player from "../../scenes/pingpong/learned/player.json" with { type: "json" };
import { Match } from "../../scenes/pingpong/match.ts";

const scene = await readScene("scenes/pingpong/game.scene.json", nodeHost);
const network = new Network(player.weights);
const choose = (seen: Float32Array) => network.choose(seen);

test("the shipped player scores three times a random one, on seeds that nothing was chosen by", async () => {
  const seeds = Array.from({ length: 12 }, (_, index) => 5000 + index);
  expect(Math.max(...seeds)).toBeLessThan(FIRST_TRAINING_SEED);
  const batch = await createBatch(environment, scene, { worlds: seeds.length });
  const dice = new Random(2);
  const random = meanScore(await play(batch, seeds, () => dice.integer(0, 2)));
  expect(random).toBeGreaterThan(0);
  // Only its first minute counts, which keeps the test short.
  expect(meanScore(await play(batch, seeds, choose, 900))).toBeGreaterThan(3 * random);
});

test("training still begins as it did for the shipped player; if not, run npm run learn", async () => {
  const batch = await createBatch(environment, scene, { worlds: NETWORKS * GAMES_EACH });
  const { value: first } = await evolve(batch).next();
  expect(Math.round(first.meanScore)).toBe(player.curve[0]);
  expect(player.weights).toHaveLength(WEIGHTS);
});

test("in a live game it plays as in a batch, and a replay needs no network", async () => {
  const steps = 200;
  const batch = await createBatch(environment, scene);
  const [{ score }] = await play(batch, [7], choose, steps);
  const engine = new Engine(scene, { seed: 7, io: agentIo(environment, choose) });
  const timeline = new Timeline(engine);
  engine.step(1 + steps * environment.ticksPerStep);
  const replay = await replayRecording(saveRecording(timeline), { host: nodeHost });
  expect(replay.mismatch).toBeUndefined();
  expect(score).toBeGreaterThan(0);
  expect([engine, replay.engine].map(({ world }) => world.read(Match).score)).toEqual([
    score,
    score,
  ]);
});

test("its game keeps the state rule", async () => {
  const io = agentIo(environment, choose);
  const { engine, divergence } = await verifyRun(scene, { ticks: 400, io });
  expect(divergence?.message).toBeUndefined();
  expect(engine.world.read(Match).rings).toBeGreaterThan(0);
});
