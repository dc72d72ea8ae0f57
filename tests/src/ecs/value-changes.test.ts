import fc from "fast-check";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Spot = T.defineComponent("Spot", {
  x: T.f32(),
  size: T.u8(),
  trail: T.array(T.i16(), 3),
  label: T.text(),
});
const IsHidden = T.defineComponent("IsHidden");
const components = [Spot, IsHidden];
const VISIBLE = T.Not(IsHidden);

/** An engine whose ticks run whatever is given to `tick`. */
async function stage(count: number) {
  let act = (_: T.World): unknown => undefined;
  const update = [T.defineSystem({ name: "act", run: (world) => void act(world) })];
  const entities = [{ count, components: { Spot: {} } }];
  const engine = await bare({ components, update }, { entities });
  function tick(action: typeof act): void {
    act = action;
    engine.step();
  }
  return { engine, world: engine.world, tick };
}

const MOVES: Record<string, (world: T.World, id: number, value: number) => unknown> = {
  spawn: (world, _, x) => world.spawn(Spot({ x })),
  batch: (world, _, size) => world.spawnMany(3, Spot({ size })),
  despawn: (world, id) => world.despawnMany([id]),
  add: (world, id, x) => world.alive(id) && world.add(id, Spot, { x }),
  remove: (world, id) => world.remove(id, Spot),
  hide: (world, id) => world.alive(id) && world.add(id, IsHidden),
  disable: (world, id) => world.disable(id),
  float: (world, id, x) => world.columns(Spot).x.fill(x || Number.NaN, id, id + 1),
  byte: (world, id, size) => world.columns(Spot).size.fill(size, id, id + 1),
  element: (world, id, at) => world.columns(Spot).trail.fill(at, 3 * id + at, 3 * id + at + 1),
};

test("a cache that takes in only what is listed stays right through writes and rewinds", async () => {
  const move = fc.tuple(
    fc.constantFrom(...Object.keys(MOVES)),
    fc.integer({ min: 1, max: 45 }),
    fc.nat(2),
  );
  const step = fc.tuple(fc.array(move), fc.option(fc.nat(), { freq: 2 }), fc.boolean());
  const property = fc.asyncProperty(fc.array(step, { minLength: 4 }), async (steps) => {
    const { engine, world, tick } = await stage(40);
    const changes = world.trackValues([[Spot, "x", "size", "trail"]], VISIBLE);
    const describe = (id: number) => [world.serials[id], world.read(id, Spot)];
    const known = new Map<number, unknown>();
    const snapshots = [new T.Snapshot(world)];
    for (const [moves, rewindTo, looks] of steps) {
      tick(() => moves.map(([name, id, value]) => MOVES[name](world, id, value)));
      snapshots.push(new T.Snapshot(world));
      if (rewindTo !== null) T.restore(engine, snapshots[rewindTo % snapshots.length]);
      if (!looks) continue;
      changes.catchUp((id, matches) => (matches ? known.set(id, describe(id)) : known.delete(id)));
      const ids = [...world.query(Spot, VISIBLE)];
      expect(known).toEqual(new Map(ids.map((id) => [id, describe(id)])));
      const copied = ids.map((id) => changes.copyOf(Spot, "x")[id]);
      expect(copied).toEqual(ids.map((id) => world.read(id, Spot).x));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a rewind lists only what it changed", async () => {
  const { engine, world, tick } = await stage(1000);
  const changes = world.trackValues([[Spot, "x"]]);
  function listed(): number[] {
    const ids: number[] = [];
    changes.catchUp((id, matches) => ids.push(matches ? id : -id));
    return ids.sort((a, b) => a - b);
  }
  expect(listed()).toHaveLength(1000);
  const before = new T.Snapshot(world);
  tick(() => [world.columns(Spot).x.fill(1, 500, 501), world.despawn(7), world.despawn(9)]);
  tick(() => world.spawn(Spot));
  expect(listed()).toEqual([-9, 7, 500]);
  T.restore(engine, before);
  expect(listed()).toEqual([7, 9, 500]);
  expect(listed()).toEqual([]);
});

test("a rewind drops a cache unless it says that it survives one", async () => {
  const { engine, world } = await stage(3);
  const plain = T.defineCache("plain", () => ({}));
  const kept = T.defineCache("kept", (world) => world.track(Spot), { survivesRewind: true });
  const [first, changes] = [world.cache(plain), world.cache(kept)];
  const read: (number | "all")[] = [];
  const reader = { readAll: () => read.push("all"), readOne: (id: number) => read.push(id) };
  changes.catchUp(reader);
  T.restore(engine, new T.Snapshot(world));
  expect(world.cache(plain)).not.toBe(first);
  expect(world.cache(kept)).toBe(changes);
  changes.catchUp(reader);
  engine.edit(() => {
    changes.catchUp(reader);
    world.despawn(2);
    changes.catchUp(reader);
  });
  expect(read).toEqual(["all", "all", "all", 2]);
});

test("what cannot be tracked is refused by name", async () => {
  const { world } = await stage(1);
  expect(() => world.trackValues([])).toThrow("needs a component");
  expect(() => world.trackValues([[Spot, "label"]])).toThrow("Spot.label, which is text");
  expect(() => world.trackValues([[Spot, "sise"]])).toThrow('Did you mean "size"');
  expect(() => world.trackValues([[Spot]]).copyOf(Spot, "x")).toThrow("Spot.x is not tracked");
});
