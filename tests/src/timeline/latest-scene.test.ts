import * as T from "tickloom";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { continueGame, Hero, quest } from "../../../docs/excerpts/patched.ts";
import { hostWith } from "../../support/play.ts";

const Guns = T.defineTable("Guns", z.object({ hit: z.number() }));
const Foe = T.defineComponent("Foe", { health: T.u8(), gun: T.row(Guns), aim: T.entity() });
const Rules = T.defineResource("Rules", { wave: T.u8(), boss: T.entity() });
const breed = T.defineSystem({
  name: "breed",
  run(world) {
    if (world.tick % 5 === 0) world.spawn("orc");
  },
});
const game = T.definePlugin({
  name: "game",
  components: [Foe],
  resources: [Rules],
  tables: [Guns],
  update: [breed],
});

const foe = (health: number, gun?: string) => ({ components: { Foe: { health, gun } } });
const FIRST = {
  plugins: ["game"],
  tables: { Guns: { bow: { hit: 1 }, sling: { hit: 1 } } },
  prefabs: { orc: foe(10, "bow"), bat: foe(1, "sling") },
  entities: [
    { name: "king", ...foe(5) },
    { prefab: "orc", count: 2, pool: 8 },
    { prefab: "bat", count: 2, pool: 8, components: { Foe: { aim: "king" } } },
  ],
};
const hostOf = (changes = {}) => ({
  ...hostWith({ "a.json": { ...FIRST, ...changes } }),
  plugins: { game },
});
const foesIn = ({ world }) => Array.from(world.query(Foe), (id) => [id, world.read(id, Foe)]);

async function patched(changes: object, before = {}) {
  const old = await T.createEngine("a.json", { host: hostOf(before) });
  old.step(3);
  const [save, host] = [T.saveGame(old), hostOf(changes)];
  return { old, save, host, ...(await T.openGame(save, { host, latestScene: true })) };
}

function spawned(engine: T.Engine, prefab: string, count = 1) {
  let id = 0;
  engine.edit((world) => {
    for (let left = count; left > 0; left--) id = world.spawn(prefab);
  });
  return engine.world.read(id, Foe);
}

test("under an unchanged scene, the state is the one that was saved", async () => {
  const { old, engine, unplaced } = await patched({});
  expect([T.hashWorld(engine.world), unplaced]).toEqual([T.hashWorld(old.world), []]);
});

test("spawns follow today's prefabs only when that is asked for", async () => {
  const { old, save, host, engine } = await patched({
    prefabs: { ...FIRST.prefabs, orc: foe(20), elf: foe(3) },
  });
  expect(foesIn(engine)).toEqual(foesIn(old));
  expect([spawned(engine, "orc").health, spawned(engine, "elf").health]).toEqual([20, 3]);
  expect(spawned((await T.openGame(save, { host })).engine, "orc").health).toBe(10);
});

test("rows are found by name, and what is gone is named", async () => {
  const { engine, unplaced } = await patched({
    tickRate: 30,
    tables: { Guns: { axe: { hit: 3 }, bow: { hit: 2 } } },
    prefabs: { orc: foe(10, "bow") },
    entities: FIRST.entities.slice(0, 2),
  });
  expect(foesIn(engine).map(([, { gun }]) => gun)).toEqual([null, "bow", "bow", null, null]);
  expect(engine.world.table(Guns).get("bow")).toEqual({ hit: 2 });
  expect(unplaced).toEqual([
    "the prefab bat",
    "the row sling of the table Guns",
    "the tick rate of 60, which is now 30",
    "the places in today's pools of 4 saved entities, which live on beside them",
    'the value "sling" of Foe.gun',
  ]);
});

test("a resource keeps what was saved, and takes from the scene what was not", async () => {
  const resources = { Rules: { wave: 9, boss: "king" } };
  expect((await patched({ resources })).engine.world.read(Rules)).toEqual({ wave: 9, boss: 1 });
  const { engine } = await patched({ resources }, { resources: { Rules: { wave: 2 } } });
  expect(engine.world.read(Rules)).toEqual({ wave: 2, boss: 0 });
});

const pools = (orcs: number, bats: number) => [
  { prefab: "orc", count: 0, pool: orcs },
  { prefab: "bat", count: 0, pool: bats },
];

describe.each([
  ["a larger last pool", { entities: pools(8, 100) }, 98, 0],
  ["a larger first pool", { entities: pools(100, 8) }, 8, 1],
  ["a pool too small for the saved", { entities: pools(8, 1) }, 1, 1],
  ["pools in another order", { entities: pools(8, 8).reverse() }, 8, 1],
  ["no pools", { entities: [], capacity: 50 }, 49, 1],
  ["no room outside pools", { entities: pools(8, 8), capacity: 16 }, 6, 1],
  [
    "a pool where plain entities were",
    { entities: pools(8, 8) },
    8,
    1,
    { entities: [{ count: 5000, ...foe(1) }] },
  ],
])("with %s", (_, changes, bats, lines, before?) => {
  test("every entity keeps its id, and today's room is there", async () => {
    const { old, engine, unplaced } = await patched(changes, before);
    expect(foesIn(engine)).toEqual(foesIn(old));
    expect(unplaced).toHaveLength(lines);
    spawned(engine, "bat", bats);
    expect(() => spawned(engine, "bat")).toThrow();
  });

  test("the run rewinds, replays and is saved again without growing", async () => {
    const { engine, host } = await patched(changes, before);
    const timeline = new T.Timeline(engine);
    engine.step(12);
    const hash = T.hashWorld(engine.world);
    timeline.seek(4);
    engine.step(11);
    const replay = await T.replayRecording(T.saveRecording(timeline), { host });
    const again = (await T.openGame(T.saveGame(engine), { host, latestScene: true })).engine;
    const hashes = [engine, replay.engine, again].map(({ world }) => T.hashWorld(world));
    expect([hashes, replay.mismatch]).toEqual([[hash, hash, hash], undefined]);
    expect(again.world.capacity).toBeLessThanOrEqual(engine.world.capacity);
  });
});

test("a scene that was data, or has moved, is named by the caller", async () => {
  const host = hostOf({ prefabs: { ...FIRST.prefabs, orc: foe(20) } });
  const engine = await T.createEngine(FIRST, { host });
  const save = T.saveGame(engine);
  await expect(T.loadGame(engine, save, { latestScene: true })).rejects.toThrow(
    'pass it as "latestScene"',
  );
  await T.loadGame(engine, save, { latestScene: "a.json" });
  expect(spawned(engine, "orc").health).toBe(20);
});

test("a save cannot have a file outside the project read", async () => {
  const host = { ...hostWith({ "../a.json": FIRST }), plugins: { game } };
  const save = T.saveGame(await T.createEngine("../a.json", { host }));
  await expect(T.openGame(save, { host, latestScene: true })).rejects.toThrow(
    "outside the project",
  );
});

test("the manual's game goes on from a save of its first version", async () => {
  const calling = T.oneOf(T.defineEnum(["knight", "wizard"]));
  const First = T.defineComponent("Hero", { gold: T.u32(), health: T.u8(100), calling });
  const play = (plugin, hero) => {
    const files = hostWith({
      "a.json": { plugins: ["quest"], entities: [{ components: { Hero: hero } }] },
    });
    return T.createEngine("a.json", { host: { ...files, plugins: { quest: plugin } } });
  };
  const old = await play(T.definePlugin({ name: "quest", components: [First] }), {
    gold: 7,
    health: 25,
    calling: "wizard",
  });
  const engine = await play(quest, {});
  const warn = vi.spyOn(console, "warn");
  await continueGame(engine, T.saveGame(old));
  expect(engine.world.read(1, Hero)).toEqual({ coins: 7, health: 0.25, calling: "mage" });
  expect(warn).not.toHaveBeenCalled();
});
