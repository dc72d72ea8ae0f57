import * as bitecs from "bitecs";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Health = T.defineComponent("Health", { points: T.u16(100) });
const Target = T.defineComponent("Target", { of: T.entity() });
const Child = T.defineComponent("Child", { of: T.entity({ despawnWith: true }) });
const IsHot = T.defineComponent("IsHot");
const components = [Health, Target, Child, IsHot];
const open = (scene = {}) => bare({ components }, scene);
const healthy = (count: number, more = {}) => ({ count, components: { Health: {} }, ...more });

test("a reused id has default values, and references to its last owner read as none", async () => {
  const engine = await open();
  engine.edit((world) => {
    const b = world.spawn(Health({ points: 3 }));
    world.spawn(Target({ of: b }));
    world.despawn(b);
  });
  engine.edit((world) => expect(world.spawn(Health)).toBe(1));
  expect(engine.world.read(1, Health)).toEqual({ points: 100 });
  expect(engine.world.read(2, Target)).toEqual({ of: 0 });
});

test("a loop that despawns under a nested query visits everyone", async () => {
  const engine = await open({ entities: [healthy(100)] });
  const left: number[] = [];
  engine.edit((world) => {
    for (const id of world.query(Health)) {
      world.despawn(id);
      left.push(world.query(Health).length);
    }
  });
  expect(left).toEqual(Array.from({ length: 100 }, (_, visit) => 99 - visit));
  expect(engine.world.entityCount).toBe(0);
});

test("a tag removed and added again is listed once, and not in the opposite query", async () => {
  const engine = await open({ entities: [{ components: { Health: {}, IsHot: {} } }] });
  engine.edit((world) => {
    world.query(Health, T.Not(IsHot));
    world.remove(1, IsHot);
    world.add(1, IsHot);
    expect([...world.query(IsHot)]).toEqual([1]);
    expect([...world.query(Health, T.Not(IsHot))]).toEqual([]);
  });
});

test("a spawn past capacity names the limit and leaves the world intact", async () => {
  const engine = await open({ capacity: 5, entities: [healthy(5)] });
  const before = T.hashWorld(engine.world);
  engine.edit((world) => {
    expect(() => world.spawn(Health)).toThrow("capacity of 5 is full");
    expect(world.trySpawn(Health)).toBe(0);
  });
  expect(T.hashWorld(engine.world)).toBe(before);
});

test("a change from a promise between ticks is refused", async () => {
  let later: Promise<unknown>[] = [];
  const Key = T.defineEvent("Key");
  const sneak = T.defineSystem({
    name: "sneak",
    run(world) {
      const view = world.get(1, Health);
      const changes = [
        () => world.spawn(Health),
        () => world.despawn(1),
        () => world.add(1, IsHot),
        () => world.set(1, Health, { points: 1 }),
        () => Object.assign(view, { points: 1 }),
        () => world.random.float(),
        () => world.emit(Key),
        () => world.destroy(1),
      ];
      later = changes.map((change) => Promise.resolve().then(change));
    },
  });
  const engine = await bare(
    { components, events: [Key], update: [sneak] },
    { entities: [healthy(1)] },
  );
  engine.step();
  const before = T.hashWorld(engine.world);
  const results = await Promise.allSettled(later);
  expect(results.map(({ reason }) => /cannot change between ticks/.test(reason))).toEqual(
    Array(8).fill(true),
  );
  expect(T.hashWorld(engine.world)).toBe(before);
});

test("the despawned keep their id and values until the tick ends", async () => {
  const engine = await open({ entities: [{ components: { Health: { points: 7 } } }] });
  engine.edit((world) => {
    world.despawn(1);
    world.despawn(1);
    expect([world.alive(1), world.read(1, Health).points, world.spawn()]).toEqual([false, 7, 2]);
  });
  expect(() => engine.world.read(1, Health)).toThrow("entity 1 is not alive");
});

test("pools take aligned ranges from 4096, which plain ids flow around", async () => {
  const prefabs = { bullet: { components: { Health: {} } } };
  const entities = [
    { prefab: "bullet", count: 0, pool: 2 },
    healthy(3, { pool: true }),
    healthy(4096),
  ];
  const engine = await open({ prefabs, entities });
  expect([...engine.world.query(Health).slice(-5)]).toEqual([4095, 4128, 4129, 4130, 4160]);
  engine.edit((world) => {
    expect([world.spawn("bullet"), world.spawn("bullet"), world.spawn()]).toEqual([
      4096, 4097, 4161,
    ]);
    expect(() => world.spawn("bullet")).toThrow('Cannot spawn "bullet": its pool of 2 is full.');
    world.despawn(4096);
  });
  engine.edit((world) => expect(world.spawn("bullet")).toBe(4096));
  expect(bitecs.entityExists(engine.world, 4096)).toBe(false);
  expect(bitecs.entityExists(engine.world, 4161)).toBe(true);
});

test("a chain of dependents goes with its root, whatever their ids", async () => {
  const engine = await open({ capacity: 30_000 });
  engine.edit((world) => {
    const ids = Array.from({ length: 20_000 }, () => world.spawn(Child));
    for (const id of ids.slice(0, -1)) world.set(id, Child, { of: id + 1 });
    world.spawn(Child);
  });
  engine.edit((world) => world.despawn(20_000));
  expect([...engine.world.query(Child)]).toEqual([20_001]);
});

test("worlds side by side share definitions and nothing else", async () => {
  const [a, b] = [await open({ entities: [healthy(2)] }), await open({ entities: [healthy(1)] })];
  a.edit((world) => world.set(1, Health, { points: 1 }));
  b.edit((world) => world.add(1, IsHot));
  expect([a.world.read(1, Health).points, b.world.read(1, Health).points]).toEqual([1, 100]);
  expect([a.world.query(IsHot).length, b.world.query(IsHot).length]).toEqual([0, 1]);
});

test("an ordinary bitecs system reads and writes a Tickloom world", async () => {
  function burn(world) {
    const { points } = world.columns(Health);
    for (const eid of bitecs.query(world, [Health])) {
      if (bitecs.hasComponent(world, eid, IsHot)) points[eid] -= 10;
    }
  }
  const entities = [healthy(1), { components: { Health: {}, IsHot: {} } }];
  const engine = await bare({ components, update: [{ name: "burn", run: burn }] }, { entities });
  engine.step(3);
  expect([...engine.world.columns(Health).points.slice(1, 3)]).toEqual([100, 70]);
});

test("bitecs takes the very id that the engine chose, and its observers see final values", async () => {
  const engine = await open({
    prefabs: { orc: { components: { Health: {} } } },
    entities: [healthy(5)],
  });
  const seen: number[][] = [];
  const { world } = engine;
  bitecs.observe(world, bitecs.onAdd(Health), (id) =>
    seen.push([id, world.read(id, Health).points]),
  );
  // bitecs alone would reuse the last id freed, not the lowest.
  engine.edit(() => [2, 4].forEach(world.despawn, world));
  engine.edit(() => world.spawn("orc", Health({ points: 9 })));
  expect(seen).toEqual([[2, 9]]);
  expect(bitecs.getAllEntities(world).toSorted()).toEqual([1, 2, 3, 5]);
});

test("a component that no plugin lists, or a name defined twice, says how to mend it", async () => {
  const { world } = await open();
  expect(() => world.query(T.defineComponent("Stray"))).toThrow('"Stray" is not in this scene');
  await expect(bare({ components: [Health, T.defineComponent("Health")] })).rejects.toThrow(
    '"Health" is defined twice',
  );
});
