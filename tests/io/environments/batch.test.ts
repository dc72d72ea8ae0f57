import {
  createEngine,
  definePlugin,
  defineSystem,
  Engine,
  hashWorld,
  Random,
  readScene,
  replayRecording,
  Timeline,
} from "tickloom";
import { agentIo, createBatch, defineEnvironment } from "tickloom/io/environments";
import { nodeHost } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import pingpong from "../../../scenes/pingpong/environment.ts";
import { Match } from "../../../scenes/pingpong/match.ts";
import { LEAP, RACE, Race, RUN, race, raceBatch, SCENE, STAND } from "./race.ts";

const withSystem = (run) => ({
  ...SCENE,
  plugins: [race, definePlugin({ name: "more", late: [defineSystem({ name: "more", run })] })],
});

describe("a step", () => {
  test("gives each agent of each world its own observation, reward and mask", async () => {
    const batch = await raceBatch({ ticksPerStep: 2 }, { worlds: 2 });
    await batch.step([RUN, STAND, STAND, LEAP]);
    expect([...batch.rewards]).toEqual([2, 0, 0, 3]);
    expect([...batch.observations].filter((_, at) => at % 3 === 0)).toEqual([2, 0, 0, 3]);
    expect([...batch.masks]).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0]);
    batch.actions.set([STAND, RUN, STAND, STAND]);
    await batch.step();
    expect([...batch.rewards]).toEqual([0, 2, 0, 0]);
  });

  test("that ends a world starts its next episode, and keeps the last observation", async () => {
    const batch = await raceBatch({ ticksPerStep: 20 }, { worlds: 2, seed: 7 });
    const goal = batch.observations[1];
    await batch.step([RUN, STAND, STAND, STAND]);
    expect([[...batch.terminated], [...batch.truncated]]).toEqual([
      [1, 0],
      [0, 0],
    ]);
    expect(batch.rewards[0]).toBe(goal);
    expect([...batch.finalObservations.subarray(0, 3)]).toEqual([goal, goal, goal]);
    expect([...batch.seeds]).toEqual([9, 8]);
    const fresh = await raceBatch({}, { seed: 9 });
    expect(batch.observations.subarray(0, 6)).toEqual(fresh.observations);
    await batch.step([STAND, STAND, STAND, STAND]);
    expect([batch.terminated[0], batch.rewards[0]]).toEqual([0, 0]);
  });

  test("at maxSteps is truncated, unless it ends the game too", async () => {
    const batch = await raceBatch({ ticksPerStep: 20, maxSteps: 1 }, { worlds: 2 });
    await batch.step([RUN, STAND, STAND, STAND]);
    expect([[...batch.terminated], [...batch.truncated]]).toEqual([
      [1, 0],
      [0, 1],
    ]);
  });

  test("in which the world stops is terminated", async () => {
    const batch = await raceBatch(
      {},
      {},
      withSystem((world) => world.stop()),
    );
    await batch.step();
    expect(batch.terminated[0]).toBe(1);
  });

  test("runs on until the environment is ready, as does a reset after `begin`", async () => {
    const batch = await raceBatch({
      begin: (agent) => agent.player === 2 && agent.tap("run"),
      isReady: (world) => world.tick % 3 === 0,
    });
    expect([batch.observations[2], batch.observations[3]]).toEqual([3, 1]);
    await batch.step([STAND, STAND]);
    expect([batch.observations[2], batch.rewards[1]]).toEqual([6, 0]);
  });

  test("stops short when the world waits for input", async () => {
    const batch = await raceBatch(
      { ticksPerStep: 9 },
      {},
      withSystem((world) => world.waitForInput()),
    );
    await batch.step([RUN, STAND]);
    expect(batch.observations[2]).toBe(1);
  });

  test("waits for a scene that has to be read, and the next episode starts on the first", async () => {
    const next = { ...SCENE, resources: { Race: { x1: -50 } } };
    const scene = withSystem((world) => world.tick === 2 && world.loadScene(next));
    const batch = await raceBatch({ ticksPerStep: 5, maxSteps: 1 }, {}, scene);
    for (const _ of ["read", "kept"]) {
      await batch.step([RUN, STAND]);
      expect([batch.finalObservations[0], batch.finalObservations[2]]).toEqual([-47, 5]);
      expect([batch.observations[0], batch.observations[2]]).toEqual([0, 0]);
    }
  });
});

test("reset takes a first seed, a seed for each world, or none", async () => {
  const batch = await raceBatch({}, { worlds: 2 });
  await batch.reset(2 ** 32 - 1);
  expect([...batch.seeds]).toEqual([2 ** 32 - 1, 0]);
  await batch.reset([40, 10]);
  await batch.reset();
  expect([...batch.seeds]).toEqual([42, 12]);
  await expect(batch.reset([1])).rejects.toThrow("Give one seed, or 2");
  await expect(batch.reset(0.5)).rejects.toThrow("A seed is a whole number from 0 to 4294967295");
});

describe("a wrong action is refused, and no world moves", () => {
  test.each([
    [
      [RUN, RUN, RUN, NaN],
      "World 1, player 2: the action is NaN. Give a whole number from 0 to 2.",
    ],
    [[RUN, RUN, 3, RUN], "World 1, player 1: the action is 3. Give"],
    [[RUN, RUN, -1, RUN], "the action is -1. Give"],
    [[RUN, 0.5, RUN, RUN], "the action is 0.5. Give"],
    [[LEAP, RUN, RUN, RUN], "World 0, player 1: the action is 2, which its mask forbids."],
    [[RUN], "A step takes a flat list of 4 numbers, not 1."],
  ])("%j", async (actions, message) => {
    const batch = await raceBatch({}, { worlds: 2 });
    await batch.step([LEAP, STAND, STAND, STAND]);
    await expect(batch.step(actions)).rejects.toThrow(message);
    await batch.step([STAND, STAND, STAND, STAND]);
    expect(batch.observations[2]).toBe(2);
  });

  test("in one part of several", async () => {
    const mask = (_, allowed) => allowed.set([0], 3);
    const batch = await raceBatch({ agents: 1, actions: { choices: [2, 3] }, mask });
    await batch.step([1, 2]);
    await expect(batch.step([1, 1])).rejects.toThrow(
      "World 0: the action's [1] is 1, which its mask",
    );
  });

  test("beyond a continuous range, whose ends count though 32 bits round them", async () => {
    const batch = await raceBatch({
      actions: { low: [-0.1], high: [0.1] },
      mask: undefined,
      act: (agent, [level]) => agent.set("run", level),
    });
    await batch.step([0.1, -0.1]);
    expect(batch.rewards).toEqual(Float32Array.of(0.1, -0.1));
    await expect(batch.step([0.25, 0])).rejects.toThrow("is 0.25. Give a number from -0.1 to 0.1.");
    await expect(batch.step([NaN, 0])).rejects.toThrow("is NaN");
  });
});

test.each([
  [{ observe: undefined }, "observe: expected a function"],
  [{ maxStep: 3 }, 'Did you mean "maxSteps"?'],
  [{ ticksPerStep: 0 }, "ticksPerStep"],
  [{ agents: 9 }, "agents"],
  [{ actions: 3 }, "actions"],
  [{ actions: { choices: [2, 0] } }, "actions.choices"],
  [{ actions: { low: [0], high: [1] } }, 'a "mask" needs actions with "choices"'],
  [{ actions: { low: [2], high: [1] }, mask: undefined }, "low[0], 2, is above high, 1."],
  [{ observation: { size: 3, low: [0] } }, '"low" and "high" need 3 numbers each, not 1 and 3.'],
])("the definition %j is refused", (changes, message) => {
  expect(() => defineEnvironment({ ...RACE, ...changes })).toThrow(message);
});

test.each([
  [
    { observe: (_, into) => into.fill(NaN, 1) },
    'World 0, with seed 0: "observe" wrote NaN at [1].',
  ],
  [{ score() {} }, '"score" gave undefined.'],
  [{ mask: (_, allowed) => allowed.fill(0) }, '"mask" left player 1 none of the choices'],
  [{ agents: 3 }, "An agent cannot be player 3"],
  [{ begin() {}, isOver: () => true }, "The episode was over before its first step."],
  [{ observe: (world) => world.random.float() }, "The world cannot change between ticks"],
])("a mistake in a definition's function is named: %#", async (changes, message) => {
  await expect(raceBatch(changes)).rejects.toThrow(message);
});

test("an error in the game names its world and seed, and ends the batch", async () => {
  const scene = withSystem((world) => {
    if (world.read(Race).x1 > 0) throw new Error("Tripped.");
  });
  const batch = await raceBatch({}, { worlds: 2, seed: 4 }, scene);
  await expect(batch.step([STAND, STAND, RUN, STAND])).rejects.toThrow(
    /^World 1, with seed 5: .*Tripped/,
  );
  await expect(batch.reset()).rejects.toThrow("Tripped");
});

test("calls cannot overlap, or follow close", async () => {
  const batch = await raceBatch();
  const first = batch.step();
  await expect(batch.step()).rejects.toThrow("The batch is busy.");
  await first;
  await batch.close();
  await expect(batch.step()).rejects.toThrow("The batch is closed.");
});

describe("ping-pong", () => {
  const SCENE_FILE = "scenes/pingpong/game.scene.json";

  test("a later episode's recording replays to the world that the batch ended on", async () => {
    let last: unknown;
    const score = (world) => {
      if (pingpong.isOver(world)) last = [hashWorld(world), world.tick];
      return pingpong.score(world, 1);
    };
    const environment = defineEnvironment({ ...pingpong, score });
    const batch = await createBatch(environment, await readScene(SCENE_FILE, nodeHost));
    const random = new Random(1);
    for (let episode = 0; episode < 2; episode++) {
      do await batch.step([random.integer(0, 2)]);
      while (!batch.terminated[0] && !batch.truncated[0]);
    }
    const { engine, mismatch } = await replayRecording(await batch.recording(0), {
      host: nodeHost,
    });
    expect(mismatch).toBeUndefined();
    expect([hashWorld(engine.world), engine.tick]).toEqual(last);

    await batch.step([0]);
    expect((await replayRecording(await batch.recording(0), { host: nodeHost })).engine.tick).toBe(
      5,
    );
  });

  test("a policy plays a live game as it plays a batch, and starts again when it is over", async () => {
    const policy = (seen) => (seen[5] > 1 ? 0 : seen[4] > 0 ? 2 : 1);
    const scene = await readScene(SCENE_FILE, nodeHost);
    const batch = await createBatch(pingpong, scene, { seed: 3 });
    do await batch.step([policy(batch.observations)]);
    while (!batch.terminated[0] && !batch.truncated[0]);
    const played = (await replayRecording(await batch.recording(0), { host: nodeHost })).engine;

    const live = new Engine(scene, { seed: 3, io: agentIo(pingpong, policy) });
    live.step(played.tick);
    expect(hashWorld(live.world)).toBe(hashWorld(played.world));
    live.step(40);
    expect(live.world.read(Match).phase).toBe("playing");
  });
});

test("a policy leaves a rewound game's future alone, and its wrong action is an error", async () => {
  let action = RUN;
  const io = agentIo(defineEnvironment(RACE), () => action, { player: 2 });
  const engine = await createEngine(SCENE, { io });
  const timeline = new Timeline(engine);
  engine.step(4);
  timeline.seek(0);
  action = LEAP;
  engine.step(4);
  expect(engine.world.read(Race)).toMatchObject({ x1: 0, x2: 4, leapt2: 0 });
  action = 7;
  expect(() => engine.step()).toThrow("The policy of player 2: the action is 7.");
});
