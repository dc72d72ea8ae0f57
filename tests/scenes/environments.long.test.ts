import { type Engine, Random, readScene, replayRecording, resolvePath } from "tickloom";
import { Cell, Tunnel, Wall } from "tickloom/components/grid";
import {
  Ambusher,
  Edible,
  Ghost,
  Hunter,
  Lives,
  MazeRules,
  Shy,
  Walker,
  Wanderer,
} from "tickloom/components/maze";
import { type Batch, createBatch, type Environment } from "tickloom/io/environments";
import { nodeHost } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import battle from "../../scenes/battle/environment.ts";
import football from "../../scenes/football/environment.ts";
import maze from "../../scenes/maze/environment.ts";
import { play } from "../support/play.ts";

const GAMES = { maze, football, battle };
type Policy = (seen: Float32Array, allowed: number[]) => number[];

async function open(name: keyof typeof GAMES, worlds = 1) {
  const path = resolvePath(`scenes/${name}/environment.ts`, GAMES[name].scene);
  return createBatch(GAMES[name], await readScene(path, nodeHost), { worlds, seed: 11 });
}

const rowOf = (array: Float32Array | Uint8Array, size: number, row: number) =>
  array.slice(row * size, (row + 1) * size);

function randomPolicy({ spaces: { actions } }: Environment): Policy {
  const random = new Random(3);
  if ("choices" in actions) return (_, allowed) => [random.pick(allowed)];
  return () => actions.low.map((low, at) => random.between(low, actions.high[at]));
}

/** Plays a batch of one world to the end of an episode, and gives each agent's total reward. */
async function playEpisode(batch: Batch, policy: Policy) {
  const { agents, observationSize, observationLow, observationHigh, maskSize } = batch.spaces;
  const totals = new Array(agents).fill(0);
  do {
    const actions = totals.flatMap((_, row) => {
      const seen = rowOf(batch.observations, observationSize, row) as Float32Array;
      const stray = seen.findIndex((it, at) => it < observationLow[at] || it > observationHigh[at]);
      if (stray >= 0) throw new Error(`[${stray}] is ${seen[stray]}, which is out of bounds.`);
      const mask = rowOf(batch.masks, maskSize, row);
      const allowed = [...mask.keys()].filter((choice) => mask[choice]);
      return policy(seen, allowed);
    });
    await batch.step(actions);
    for (const row of totals.keys()) totals[row] += batch.rewards[row];
  } while (!batch.terminated[0] && !batch.truncated[0]);
  return totals;
}

async function meanReward(name: keyof typeof GAMES, episodes: number, policy: Policy) {
  const batch = await open(name);
  let sum = 0;
  for (let episode = 0; episode < episodes; episode++) sum += (await playEpisode(batch, policy))[0];
  return sum / episodes;
}

const bestBy = (allowed: number[], worth: (choice: number) => number) => [
  allowed.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best)),
];

test.each(["maze", "football", "battle"] as const)(
  "an episode of %s replays as a recording, to the state that its agents last saw",
  async (name) => {
    const batch = await open(name);
    const { agents, observationSize } = batch.spaces;
    const totals = await playEpisode(batch, randomPolicy(GAMES[name]));
    expect(batch.terminated[0]).toBe(1);
    expect(totals[0]).not.toBe(0);

    const { engine, mismatch } = await replayRecording(await batch.recording(0), {
      host: nodeHost,
    });
    expect(mismatch).toBeUndefined();
    const { scene, sceneToWatch = scene } = GAMES[name];
    expect(engine.world.scene.path).toBe(resolvePath(`scenes/${name}/`, sceneToWatch));
    for (let row = 0; row < agents; row++) {
      const seen = new Float32Array(observationSize);
      GAMES[name].observe(engine.world, seen, row + 1);
      expect(seen).toEqual(rowOf(batch.finalObservations, observationSize, row));
    }
  },
);

describe("the maze", () => {
  test("a step is one cell, and the mask and the senses follow the hedges", async () => {
    const batch = await open("maze");
    // Up, right, down and left.
    expect([...batch.masks]).toEqual([1, 1, 1, 1]);
    // To the right: a way, food in the next cell, and a power dot 12 cells off.
    expect([...batch.observations.slice(5, 10)]).toEqual([1, 1, Math.fround(1 / 12), 0, 0]);
    await batch.step([1]);
    expect([batch.rewards[0], ...batch.masks]).toEqual([10, 0, 1, 0, 1]);
  });

  const wary: Policy = (seen, allowed) =>
    bestBy(allowed, (way) => seen[5 * way + 1] + seen[5 * way + 2] - 3 * seen[5 * way + 3] ** 2);

  test("the scene to train in has the map and the rules of the one that people play", async () => {
    const [bare, drawn] = await Promise.all(
      ["training", "classic"].map((name) => play(`scenes/maze/${name}.scene.json`)),
    );
    const rulesOf = ({ world }: Engine) => [
      { ...world.read(MazeRules), keepsBestAtOnce: undefined },
      ...[Cell, Wall, Tunnel, Edible, Walker, Lives, Ghost, Hunter, Ambusher, Wanderer, Shy].map(
        (component) => Array.from(world.query(component), (id) => [id, world.read(id, component)]),
      ),
    ];
    expect(rulesOf(bare)).toEqual(rulesOf(drawn));
  });

  test("its senses are enough to play well by", async () => {
    expect(await meanReward("maze", 3, wary)).toBeGreaterThan(700);
    expect(await meanReward("maze", 3, randomPolicy(maze))).toBeLessThan(100);
  });
});

describe("football", () => {
  test("every agent runs toward the goal that it attacks with the same action", async () => {
    const batch = await open("football");
    const seenBy = (row: number) => rowOf(batch.observations, batch.spaces.observationSize, row);
    const rows = [0, 1, 2, 3];
    const retreat = rows.flatMap(() => [-1, 0, 0, 0]);
    // Until the whistle, which is when nobody is stopped.
    do await batch.step(retreat);
    while (rows.some((row) => seenBy(row)[7] === 1));
    const before = rows.map((row) => seenBy(row)[0]);
    await batch.step(rows.flatMap(() => [1, 0, 0, 0]));
    expect(rows.map((row) => Math.sign(seenBy(row)[0] - before[row]))).toEqual([1, 1, 1, 1]);
    expect(rows.map((row) => seenBy(row)[8] * seenBy(0)[8])).toEqual([1, -1, 1, -1]);
  });

  test("a side that plays beats one that stands, and its gain is the other's loss", async () => {
    let row = 0;
    const westPlays: Policy = ([x, y, ballX, ballY, , , hasBall]) => {
      if (row++ % 2 === 1) return [0, 0, 0, 0];
      if (hasBall) return [1, -Math.sign(y) / 2, 0, x > 0.6 ? 1 : 0];
      return [Math.sign(ballX), Math.sign(ballY), 0, 0];
    };
    const [west, ...others] = await playEpisode(await open("football"), westPlays);
    expect(west).toBeGreaterThan(0);
    expect(others).toEqual([-west, west, -west]);
  });
});

describe("the battle", () => {
  test("the mask leaves only switches to the living once a creature has fainted", async () => {
    const batch = await open("battle");
    expect([...batch.masks]).toEqual([1, 1, 1, 1, 0, 1, 1, 1, 1, 1]);
    const health = () => batch.observations[2];
    while (health() > 0) await batch.step([batch.masks.indexOf(1)]);
    expect([...batch.masks]).toEqual([0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);
    await batch.step([5]);
    expect([...batch.masks.slice(4, 7)]).toEqual([0, 0, 1]);
  });

  test("its observation is enough to play far better than at random", async () => {
    const hardest: Policy = (seen, allowed) =>
      bestBy(allowed, (choice) => (choice < 4 ? 1 + seen[22 + 5 * choice] : seen[32 + 3 * choice]));
    const random = await meanReward("battle", 20, randomPolicy(battle));
    expect(await meanReward("battle", 20, hardest)).toBeGreaterThan(random + 0.8);
  });
});
