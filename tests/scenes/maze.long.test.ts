import { definePlugin, Engine, readScene, verifyRun } from "tickloom";
import { Cell } from "tickloom/components/grid";
import {
  Autopilot,
  Caught,
  Ghost,
  GhostEaten,
  Level,
  Lives,
  Score,
  Win,
} from "tickloom/components/maze";
import { nodeHost } from "tickloom/io/node";
import { gridOf } from "tickloom/systems/grid";
import { type Outcome, pathOf, Start } from "tickloom/systems/maze";
import { expect, test } from "vitest";
import { gardenLook } from "../../scenes/maze/look/index.ts";
import { play } from "../support/play.ts";

const read = (name: string) => readScene(`scenes/maze/${name}.scene.json`, nodeHost);

test("over 100 seeds autoplay always ends, and both outcomes occur", async () => {
  // Its steps are whole ticks at this rate too. The benchmark plays all 100 at the scene's own.
  const scene = await (await read("autoplay")).with({ tickRate: 20 });
  const tally = { Win: 0, GameOver: 0 };
  for (let seed = 1; seed <= 100; seed++) {
    const engine = new Engine(scene, { seed });
    engine.step(5 * 60 * scene.tickRate);
    expect(engine.status, `seed ${seed}`).toBe("stopped");
    tally[(engine.outcome as Outcome).state]++;
  }
  expect(Math.min(tally.Win, tally.GameOver)).toBeGreaterThan(5);
});

test("autoplay rewinds bit for bit while its paths are being drawn", async () => {
  const io = { onTickEnd: ({ world }: Engine) => void pathOf(world, world.named("moon")) };
  const scene = await (await read("autoplay")).with({ tickRate: 5 });
  const { engine, divergence } = await verifyRun(scene, { ticks: 60, io });
  expect(divergence?.message).toBeUndefined();
  const unwatched = new Engine(scene);
  unwatched.step(60);
  const cells = ({ world }: Engine) => [...world.query(Ghost)].map((id) => world.read(id, Cell));
  expect(cells(engine)).toEqual(cells(unwatched));
});

test("the look takes no entity and no random number while the game is played", async () => {
  const scene = await (await read("autoplay")).with({ tickRate: 20 });
  const unseen = definePlugin({ ...gardenLook, setup: [], late: [], present: [], watchers: [] });
  const [dressed, bare] = [scene, await scene.with({ plugins: [unseen, "tweens"] })].map((it) => {
    const engine = new Engine(it);
    const { world } = engine;
    const { lastSerial } = world.state;
    const heard = new Set<string>();
    for (const event of [Caught, GhostEaten]) engine.watch(event, () => heard.add(event.name));
    engine.step(5 * 60 * it.tickRate);
    const spawned = world.state.lastSerial - lastSerial;
    return { outcome: engine.outcome, tick: world.tick, spawned, heard: heard.size };
  });
  expect(dressed).toEqual(bare);
  expect(dressed).toMatchObject({ spawned: 0, heard: 2 });
});

test("the classic game runs through four levels, carrying score and lives", async () => {
  const engine = await play("scenes/maze/classic.scene.json");
  const scores = [0];
  engine.watch(Win, ({ score }) => scores.push(score));
  engine.send(Start);
  let lives = 3;
  for (const number of [1, 2, 3, 4]) {
    const { world } = engine;
    const wick = world.named("wick");
    expect([
      world.resource(Level).number,
      world.read(wick, Score).points,
      world.read(wick, Lives).count,
    ]).toEqual([number, scores.at(-1), lives]);
    engine.edit(() => {
      world.add(wick, Autopilot);
      world.set(wick, Lives, { count: 50 });
    });
    while (engine.world === world && engine.status === "running") await engine.advance(1);
    lives = world.read(wick, Lives).count;
  }
  expect(engine.outcome).toEqual({ state: "Win", level: 4, score: scores[4], lives });
});

test("the horde is 100,000 pooled ghosts, which set out along the paths", async () => {
  const scene = await read("horde");
  const pooled = scene.data.entities.filter(({ pool, components }) => pool && components?.Ghost);
  expect(pooled.reduce((sum, { count = 1 }) => sum + count, 0)).toBe(100_000);
  const engine = new Engine(scene);
  engine.step(60);
  const map = gridOf(engine.world);
  const { column, row } = engine.world.columns(Cell);
  const ghosts = [...engine.world.query(Ghost)];
  expect(ghosts.filter((id) => map.isOpen(column[id], row[id])).length).toBe(100_000);
  expect(new Set(ghosts.map((id) => map.indexOf(column[id], row[id]))).size).toBeGreaterThan(100);
});

test.each([
  [{ width: 8 }, "labyrinth.width: expected an odd number"],
  [{ scatter: { nest: 99 } }, "labyrinth.scatter.nest: the paths have room for only 6."],
])("a labyrinth with %j is refused", async (change, problem) => {
  const labyrinth = {
    width: 5,
    height: 5,
    seed: 1,
    loops: 0,
    wall: "nest",
    start: "nest",
    scatter: {},
    ...change,
  };
  const plugins = ["./scenes/maze/labyrinth.ts"];
  await expect(play({ plugins, prefabs: { nest: {} }, labyrinth, entities: [] })).rejects.toThrow(
    problem,
  );
});
