import * as bitecs from "bitecs";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Thing = T.defineComponent("Thing", { friend: T.entity() });
const IsMarked = T.defineComponent("IsMarked");
const entities = [
  { count: 4, components: { Thing: {} } },
  { count: 4, pool: true, components: { Thing: {} } },
];
const open = () => bare({ components: [Thing, IsMarked] }, { entities });

test("a game that never calls bitecs has no registry", async () => {
  const engine = await open();
  const snapshot = new T.Snapshot(engine.world);
  engine.edit((world) => [world.spawn(Thing), world.despawn(1), world.query(T.Not(IsMarked))]);
  T.restore(engine, snapshot);
  T.saveGame(engine);
  expect(engine.world.state.registry).toBeUndefined();
});

test("bitecs finds the world as it is at the first call, even in mid-tick, and follows it", async () => {
  const engine = await open();
  const log: number[] = [];
  engine.edit((world) => {
    world.despawnMany([2, 4096]);
    world.add(3, IsMarked);
    world.remove(4, Thing);
    expect([...bitecs.query(world, [Thing])]).toEqual([1, 3]);
    expect(bitecs.getAllEntities(world)).toEqual([1, 3, 4]);
    expect(bitecs.hasComponent(world, 3, IsMarked)).toBe(true);
    bitecs.observe(world, bitecs.onAdd(Thing), (id) => log.push(id));
    bitecs.observe(world, bitecs.onRemove(Thing), (id) => log.push(-id));
    world.spawnMany(2, Thing);
    world.despawnMany([1, 5]);
  });
  expect(log).toEqual([5, 6, -1, -5]);
});

test("an observer that a rewind calls finds the whole world restored", async () => {
  const engine = await open();
  const { world } = engine;
  engine.edit(() => world.set(1, Thing, { friend: 2 }));
  const snapshot = new T.Snapshot(world);
  engine.edit(() => world.despawn(2));
  expect(world.referrers(2, Thing, "friend")).toEqual([]);
  const seen: number[][] = [];
  bitecs.observe(world, bitecs.onAdd(Thing), (id) =>
    seen.push(world.referrers(id, Thing, "friend")),
  );
  T.restore(engine, snapshot);
  expect(seen).toEqual([[1]]);
});
