import * as T from "tickloom";
import { expect, test } from "vitest";

const Puff = T.defineComponent("Puff", { size: T.u8() });
const Mark = T.defineComponent("Mark", {
  pair: T.array(T.u8(), 2),
  marks: T.list(T.u8()),
  next: T.entity(),
});
const Wind = T.defineResource("Wind", { speed: T.u8() });

function hostOf(...steps: ((save: T.SaveEditor) => void)[]) {
  const migrations = steps.map((migrate, index) => ({ version: index + 2, migrate }));
  const parts = { components: [Puff, Mark], resources: [Wind] };
  return { plugins: { game: T.definePlugin({ name: "game", ...parts, migrations }) } };
}

const saveOf = async (scene) =>
  T.saveGame(await T.createEngine({ plugins: ["game"], ...scene }, { host: hostOf() }));

test("despawn drops the entities that pass, and the rest keep their values", async () => {
  const entities = [1, 2, 3].map((size) => ({
    name: `puff ${size}`,
    components: {
      Puff: { size },
      Mark: { pair: [size, 9], marks: new Array(size).fill(size), next: `puff ${(size % 3) + 1}` },
    },
  }));
  const host = hostOf(
    (save) => save.despawn("Puff", ({ size }: { size: number }) => size === 2),
    (save) => save.convertField("Puff", "size", (size: number) => size * 10),
  );
  const { engine, unplaced } = await T.openGame(await saveOf({ entities }), { host });
  const { world } = engine;
  expect([unplaced, world.entityCount, world.alive(2)]).toEqual([[], 2, false]);
  expect([1, 3].map((id) => ({ ...world.read(id, Puff), ...world.read(id, Mark) }))).toEqual([
    { size: 10, pair: [1, 9], marks: [1], next: 0 },
    { size: 30, pair: [3, 9], marks: [3, 3, 3], next: 1 },
  ]);
});

test("despawn refuses what is no component, and passes over what the save lacks", async () => {
  const bytes = await saveOf({ resources: { Wind: { speed: 1 } }, entities: [{}] });
  const open = (name: string) => T.openGame(bytes, { host: hostOf((save) => save.despawn(name)) });
  await expect(open("Wind")).rejects.toThrow('despawn takes a component, which "Wind" is not.');
  expect((await open("Puff")).engine.world.entityCount).toBe(1);
});

const dropSmoke = hostOf((save) => {
  save.despawn("Puff");
  save.removePrefab("smoke");
});
const stone = { components: { Mark: {} } };
const smoky = {
  prefabs: {
    soot: { extends: "smoke" },
    smoke: { components: { Puff: {} } },
    chimney: { children: { top: { prefab: "soot" } } },
    stone,
  },
  entities: [
    { prefab: "soot", count: 40, pool: true },
    { prefab: "stone", count: 1, pool: 2 },
  ],
};

test.each([
  ["its own scene", undefined],
  [
    "today's, which leaves the pool empty",
    {
      plugins: ["game"],
      prefabs: { chimney: { children: { top: {} } }, stone },
      entities: [{ count: 0, pool: 40 }, smoky.entities[1]],
    },
  ],
])(
  "a removed prefab takes its heirs along, and later pools stay, in %s",
  async (_, latestScene) => {
    const options = { host: dropSmoke, latestScene };
    const { engine, unplaced } = await T.openGame(await saveOf(smoky), options);
    const { world } = engine;
    expect([unplaced, [...world.scene.prefabs.keys()]]).toEqual([[], ["chimney", "stone"]]);
    engine.edit(() => world.spawn("stone"));
    expect([...world.query(Mark)]).toEqual([4160, 4161]);
    expect(world.entityCount).toBe(2);
  },
);

test("entities in a pool that today's scene has no room for can be despawned", async () => {
  const bytes = await saveOf({
    ...smoky,
    entities: [{}, { prefab: "soot", count: 9000, pool: true }],
  });
  const latestScene = {
    plugins: ["game"],
    prefabs: { chimney: {}, stone },
    capacity: 10,
    entities: [],
  };
  const { engine } = await T.openGame(bytes, { host: dropSmoke, latestScene });
  expect(engine.world.entityCount).toBe(1);
});
