import fc from "fast-check";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Follows = T.defineComponent("Follows", { leader: T.entity() });
const NAMES = ["a", "b", "c"];
const CROWD = 40_000;

const CHANGES: ((world: T.World, id: number, value: string) => unknown)[] = [
  (world, _, value) => world.spawn(T.Name({ value })),
  (world, _, value) => world.spawnMany(3, T.Name({ value })),
  (world, _, value) => world.trySpawnMany(2, "pooled", T.Name({ value })),
  (world, id) => world.despawn(id),
  (world, _, value) => world.despawn(world.named(value)),
  (world, id) => world.remove(id, T.Name),
  (world, id, value) => world.alive(id) && world.add(id, T.Name, { value }),
  (world, id, value) => world.has(id, T.Name) && Object.assign(world.get(id, T.Name), { value }),
];

test("a name finds the lowest living id that has it, whatever has happened", async () => {
  const change = fc.tuple(
    fc.constantFrom(...CHANGES),
    fc.integer({ min: 1, max: 12 }),
    fc.constantFrom(...NAMES),
    fc.constantFrom(...NAMES),
  );
  const ticks = fc.array(fc.array(change, { maxLength: 30, size: "max" }), { maxLength: 6 });
  const scene = { prefabs: { pooled: {} }, entities: [{ prefab: "pooled", count: 0, pool: 9 }] };
  const property = fc.asyncProperty(ticks, async (ticks) => {
    const engine = await bare({}, scene);
    const start = new T.Snapshot(engine.world);
    for (const [tick, changes] of ticks.entries()) {
      if (tick === 4) T.restore(engine, start);
      engine.edit((world) => {
        for (const [apply, id, value, wanted] of changes) {
          apply(world, id, value);
          const first = world.find(T.Name).find((at) => world.read(at, T.Name).value === wanted);
          expect(world.named(wanted)).toBe(first ?? 0);
        }
      });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a name moved through its column is found from the next step on", async () => {
  const engine = await bare({}, { entities: [{ name: "a" }, { name: "b" }] });
  expect(engine.find("a")).toBe(1);
  engine.edit((world) => world.columns(T.Name).value.subarray(1, 3).reverse());
  expect(engine.find("a")).toBe(2);
});

// At this size, a search that cost a look at every name would take many minutes.
test("searches between spawns and despawns do not go through every name", async () => {
  const engine = await bare(
    { components: [Follows] },
    {
      capacity: 2 * CROWD,
      prefabs: { fan: { components: { Follows: { leader: "n7" } } } },
      entities: Array.from({ length: CROWD }, (_, index) => ({ name: `n${index}` })),
    },
  );
  engine.edit((world) => {
    for (let index = 0; index < CROWD; index++) world.spawn("fan", T.Name({ value: "fan" }));
    expect(world.read(2 * CROWD, Follows).leader).toBe(8);
    for (let index = 0; index < CROWD; index++) world.despawn(world.named(`n${index}`));
    for (let index = 1; index < CROWD; index++) world.despawn(world.named("fan"));
  });
  expect([engine.world.entityCount, engine.find("fan")]).toEqual([1, 2 * CROWD]);
});
