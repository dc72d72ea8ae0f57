import * as T from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { bare } from "../../support/bare.ts";
import { hostWith } from "../../support/play.ts";

const system = (name: string, run: (world: T.World) => unknown): T.System => ({ name, run });

test("a phase runs behaviours, then plugins in scene order with requirements first", async () => {
  const log: string[] = [];
  const logs = (name: string) => [system(name, () => log.push(name))];
  const Logger = T.defineBehaviour("Logger", {
    onInit: () => log.push("onInit"),
    onUpdate: () => log.push("onUpdate"),
  });
  const base = T.definePlugin({ name: "base", update: logs("base") });
  const never = { ...logs("never")[0], when: () => false };
  const game = T.definePlugin({
    name: "game",
    requires: [base],
    update: [...logs("game"), never],
    late: logs("late"),
  });
  const other = T.definePlugin({
    name: "other",
    components: [Logger],
    setup: logs("setup"),
    early: logs("early"),
    update: logs("other"),
  });
  const engine = await T.createEngine({
    plugins: [game, other, base],
    entities: [{ components: { Logger: {} } }],
  });
  engine.step();
  expect(log).toEqual(["setup", "onInit", "early", "onUpdate", "base", "game", "other", "late"]);
});

test("run resolves with the outcome given to stop, and IO hears of the stop once", async () => {
  const log: string[] = [];
  const clock = headlessIo();
  const io = [
    clock,
    { onEngineStop: () => log.push("first") },
    { onEngineStop: () => log.push("second") },
  ];
  const quit = system("quit", (world) => world.tick === 30 && world.stop({ winner: "west" }));
  const engine = await bare({ update: [quit] }, {}, { io });
  const outcome = engine.run();
  clock.advance(2000);
  engine.stop("again");
  expect(await outcome).toEqual({ winner: "west" });
  expect([engine.tick, engine.status, engine.step(), log]).toEqual([
    30,
    "stopped",
    0,
    ["first", "second"],
  ]);
});

test("a stop from outside ends a run that waits, with onDeinit", async () => {
  let ended = 0;
  const Idle = T.defineBehaviour("Idle", {
    onUpdate: ({ world }) => world.waitForInput(),
    onDeinit: () => ended++,
  });
  const engine = await bare({ components: [Idle] }, { entities: [{ components: { Idle: {} } }] });
  const outcome = engine.run();
  await engine.advance(5);
  engine.stop("quit");
  expect([await outcome, engine.tick, ended]).toEqual(["quit", 1, 1]);
});

test("an edit ends a wait, so that systems see what it changed", async () => {
  const Idle = T.defineBehaviour("Idle", { onUpdate: ({ world }) => world.waitForInput() });
  const engine = await bare({ components: [Idle] }, { entities: [{ components: { Idle: {} } }] });
  expect([engine.step(5), engine.status]).toEqual([1, "waiting"]);
  engine.edit((world) => world.spawn());
  expect([engine.status, engine.step(5), engine.status]).toEqual(["running", 1, "waiting"]);
});

test("a hook that throws stops the engine cleanly, and the error says where", async () => {
  const ended: number[] = [];
  let stops = 0;
  const Fragile = T.defineBehaviour("Fragile", {
    onUpdate(engine, id) {
      if (engine.tick === 3 && id === 2) throw new RangeError("broke");
    },
    onDeinit(_, id) {
      ended.push(id);
      if (id === 1) throw new Error("broke again");
    },
  });
  const entities = ["a", "b", "c"].map((name) => ({ name, components: { Fragile: {} } }));
  const engine = await bare(
    { components: [Fragile] },
    { entities },
    { io: { onEngineStop: () => stops++ } },
  );
  const error = await engine.run().catch((thrown) => thrown);
  expect(error.message).toBe('Fragile.onUpdate failed on entity 2 ("b") at tick 3: broke');
  expect(error).toMatchObject({
    system: "Fragile.onUpdate",
    entity: 2,
    tick: 3,
    cause: new RangeError("broke"),
  });
  expect([engine.status, ended, stops, engine.step()]).toEqual(["failed", [1, 2, 3], 1, 0]);
});

test("a system that throws is named", async () => {
  const engine = await bare({ late: [system("tidy", (world) => world.spawn("ghost"))] });
  expect(() => engine.step()).toThrow(
    'tidy failed at tick 1: Cannot spawn: unknown prefab "ghost"',
  );
});

test("find takes a component or a name, and includes the disabled", async () => {
  const Lamp = T.defineBehaviour("Lamp", {});
  const entities = [
    { components: { Lamp: {} } },
    { name: "dark", enabled: false, components: { Lamp: {} } },
  ];
  const engine = await bare({ components: [Lamp] }, { entities, tickRate: 50 });
  expect([[...engine.find(Lamp)], [...engine.world.query(Lamp)]]).toEqual([[1, 2], [1]]);
  expect([engine.find("dark"), engine.find("nobody")]).toEqual([2, 0]);
  expect([engine.deltaTime, engine.deltaTimeNanos]).toEqual([0.02, 20_000_000]);
});

test("hooks of a prefab spawned with an override fire once and see final values", async () => {
  const seen: object[] = [];
  const Orc = T.defineBehaviour("Orc", {
    fields: { speed: T.u8(1), rage: T.u8() },
    onInit: (_, __, { speed, rage }) => seen.push({ speed, rage }),
  });
  const engine = await bare(
    { components: [Orc] },
    { prefabs: { orc: { components: { Orc: { speed: 2, rage: 3 } } } } },
  );
  engine.edit((world) => [world.create("orc", Orc({ rage: 9 })), world.create("orc")]);
  engine.step(2);
  expect(seen).toEqual([
    { speed: 2, rage: 9 },
    { speed: 2, rage: 3 },
  ]);
});

const Visits = T.defineKey("visits", z.number());
const Spot = T.defineComponent("Spot", { x: T.f32() });
const Door = T.defineBehaviour("Door", {
  fields: { to: T.text() },
  onStart: ({ storage }) => storage.set(Visits, (storage.getOption(Visits) ?? 0) + 1),
  onUpdate: (engine, _, { to }) => engine.loadScene(to),
});
const room = (to: string) => ({
  plugins: ["rooms"],
  entities: [{ components: { Door: { to }, Spot: { x: { between: [0, 100] } } } }],
});
const rooms = (files: Record<string, object>) => ({
  ...hostWith(files),
  plugins: { rooms: T.definePlugin({ name: "rooms", components: [Door, Spot] }) },
});

test("scenes load again and again, by paths from each other; storage and the tick carry over", async () => {
  const host = rooms({
    "game/hall.json": room("./cellar/pit.json"),
    "game/cellar/pit.json": room("../hall.json"),
  });
  const engine = await T.createEngine("game/hall.json", { host });
  const spot = engine.world.read(1, Spot);
  expect([engine.step(5), engine.status]).toEqual([1, "loading"]);
  await engine.advance(5);
  expect([engine.tick, engine.storage.get(Visits), engine.world.scene.path]).toEqual([
    6,
    7,
    "game/hall.json",
  ]);
  expect(engine.world.read(1, Spot)).toEqual(spot);
});

test("a scene that cannot be loaded fails the run with its problems", async () => {
  const engine = await T.createEngine("hall.json", {
    host: rooms({ "hall.json": room("./gone.json") }),
  });
  await expect(engine.run()).rejects.toThrow("gone.json: cannot be read");
  expect(engine.status).toBe("failed");
});

test("a stop while a scene is fetched cancels the load", async () => {
  const host = rooms({ "hall.json": room("./pit.json"), "pit.json": room("./hall.json") });
  const engine = await T.createEngine("hall.json", { host });
  engine.step();
  engine.stop();
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect([engine.status, engine.world.scene.path]).toEqual(["stopped", "hall.json"]);
});
