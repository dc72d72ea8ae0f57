import * as T from "tickloom";
import { ballistics } from "tickloom/systems/ballistics";
import { expect, test } from "vitest";
import { Explored, fog } from "../../docs/examples/fog.ts";

const host = { plugins: { fog, ballistics } };
const scout = { Scout: {}, Position: {}, Velocity: { x: 60 }, Ballistic: {} };
const SCENE = { plugins: ["ballistics", "fog"], entities: [{ components: scout }] };

const cellsOf = (engine: T.Engine) => [...engine.world.part(Explored).cells];

test("the fog passes verify", async () => {
  const { engine, divergence } = await T.verifyRun(await T.readScene(SCENE, host), { ticks: 60 });
  expect(divergence).toBeUndefined();
  expect(cellsOf(engine).length).toBeGreaterThan(5);
});

test("a rewind covers up what was explored since", async () => {
  const engine = await T.createEngine(SCENE, { host });
  const timeline = new T.Timeline(engine);
  engine.step(60);
  const isExplored = (x: number) => engine.world.part(Explored).has(x, 0);
  expect([isExplored(15), isExplored(45)]).toEqual([true, true]);
  timeline.seek(25);
  expect([isExplored(15), isExplored(45)]).toEqual([true, false]);
});

test("a save and a replay of the fog go on as the first run did", async () => {
  const engine = await T.createEngine(SCENE, { host });
  engine.step(30);
  const { engine: opened, unplaced } = await T.openGame(T.saveGame(engine), { host });
  const timeline = new T.Timeline(engine);
  engine.step(30);
  opened.step(30);
  const replay = await T.replayRecording(T.saveRecording(timeline), { host });
  expect([unplaced, replay.mismatch]).toEqual([[], undefined]);
  for (const other of [opened, replay.engine]) {
    expect(cellsOf(other)).toEqual(cellsOf(engine));
    expect(T.hashWorld(other.world)).toBe(T.hashWorld(engine.world));
  }
});
