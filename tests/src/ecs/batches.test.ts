import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Spark = T.defineComponent("Spark", {
  heat: T.f32(),
  size: T.u16(4),
  label: T.text(),
  source: T.entity(),
  trail: T.array(T.i16(), 3),
});
const Trail = T.defineComponent("Trail", { of: T.entity({ despawnWith: true }) });
const spark = {
  heat: { between: [1, 9] },
  size: { between: [1, 50] },
  label: "hot",
  source: "fire",
};

const sparks = (parts: Partial<T.Plugin> = {}) =>
  bare(
    { components: [Spark, Trail], ...parts },
    {
      prefabs: { spark: { components: { Spark: spark } }, ember: { extends: "spark" } },
      entities: [{ name: "fire" }, { prefab: "spark", count: 70, pool: 200 }],
    },
  );

test.each<[string, T.Recipe]>([
  ["a pooled prefab that draws", ["spark"]],
  ["a prefab with overrides", ["spark", Spark({ heat: 3, trail: [1, 2] }), Trail({ of: 1 })]],
  ["an unpooled prefab", ["ember", Spark({ label: "dim" })]],
  ["parts alone", [Spark({ size: 9 }), Trail]],
])("a batch of %s gives the same world as one at a time", async (_, recipe) => {
  const [batched, single] = [await sparks(), await sparks()];
  for (let round = 2; round < 6; round++) {
    const doomed = single.world.query(Spark).filter((id) => id % round !== 0);
    batched.edit((world) => {
      world.spawnMany(50, ...recipe);
      world.despawnMany(doomed);
    });
    single.edit((world) => {
      for (let made = 0; made < 50; made++) world.spawn(...recipe);
      for (const id of doomed) world.despawn(id);
    });
    expect(T.hashWorld(batched.world)).toBe(T.hashWorld(single.world));
  }
});

test("a batch that does not fit makes nothing, and trySpawnMany makes what fits", async () => {
  (await sparks()).edit((world) => {
    expect(() => world.spawnMany(131, "spark")).toThrow(
      'Cannot spawn "spark" 131 times: its pool of 200 has room for 130. Raise "pool" in the scene, or use trySpawnMany.',
    );
    expect(() => world.spawnMany(5, "spark", Spark({ trail: [1, 2, 3, 4] }))).toThrow(
      "Spark.trail",
    );
    expect(world.query(Spark)).toHaveLength(70);
    expect(world.trySpawnMany(1e12, "spark")).toHaveLength(130);
    expect(world.trySpawnMany(1, "spark")).toHaveLength(0);
  });
});

test.each([-1, 1.5, Number.NaN, Infinity])("a batch of %d is refused", async (count) => {
  const engine = await sparks();
  expect(() => engine.edit((world) => world.spawnMany(count, "spark"))).toThrow("a whole number");
});

test("batches are refused between ticks", async () => {
  const { world } = await sparks();
  expect(() => world.spawnMany(1, "spark")).toThrow("between ticks");
  expect(() => world.trySpawnMany(1, "spark")).toThrow("between ticks");
  expect(() => world.despawnMany(world.query(Spark))).toThrow("between ticks");
});

test("a batch's ids, and a query's ranges, outlast later changes in the same system", async () => {
  (await sparks()).edit((world) => {
    const before = world.ranges(Spark);
    const first = world.spawnMany(2, "spark");
    world.spawnMany(2, "spark");
    world.despawn(4100);
    expect(world.ranges(Spark)).toEqual([
      { start: 4096, end: 4100 },
      { start: 4101, end: 4170 },
    ]);
    expect(before).toEqual([{ start: 4096, end: 4166 }]);
    expect([...first]).toEqual([4166, 4167]);
  });
});

test("hooks, dependents and trackers hear of each member of a batch", async () => {
  const ended: number[] = [];
  const Fuse = T.defineBehaviour("Fuse", { onDeinit: (_, id) => void ended.push(id) });
  const engine = await sparks({ components: [Spark, Trail, Fuse] });
  engine.edit((world) => {
    world.spawnMany(2, "spark", Fuse);
    world.spawn(Trail({ of: 4096 }));
  });
  engine.step();
  const changes = engine.world.track(Spark);
  const heard = new Set<number>();
  const reader = { readAll() {}, readOne: (id: number) => heard.add(id) };
  engine.edit((world) => {
    changes.catchUp(reader);
    world.despawnMany([4167, 4096, 4097, 4166, 4167]);
    world.spawnMany(2, "spark");
    changes.catchUp(reader);
  });
  expect(ended).toEqual([4167, 4166]);
  expect([...heard].sort()).toEqual([4096, 4097, 4166, 4167, 4168, 4169]);
  expect(engine.world.query(Trail)).toHaveLength(0);
});
