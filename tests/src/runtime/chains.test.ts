import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Child = T.defineComponent("Child", { of: T.entity({ despawnWith: true }) });

/** Links with the ids 1 to `length`, each of which knows the next. */
async function chainOf(length: number, onDeinit: T.Hook, pool = false) {
  const Link = T.defineBehaviour("Link", { fields: { next: T.entity() }, onDeinit });
  const engine = await bare(
    { components: [Link, Child] },
    { capacity: 2 * length + 9, entities: [{ count: length, pool, components: { Link: {} } }] },
  );
  const ids = [...engine.find(Link)];
  engine.edit((world) => {
    for (const [at, id] of ids.entries()) world.set(id, Link, { next: ids[at + 1] ?? 0 });
  });
  return { engine, Link, ids };
}

test.each<[string, (world: T.World, id: number, Link: T.Component) => void]>([
  ["despawn", (world, id) => world.despawn(id)],
  ["despawnMany", (world, id) => world.despawnMany([id])],
  ["remove", (world, id, Link) => world.remove(id, Link)],
])(
  "a chain of onDeinit and %s ends within the call, each hook on a living entity",
  async (_, end) => {
    const living: number[] = [];
    const { engine, Link, ids } = await chainOf(5000, ({ world }, id, { next }) => {
      if (world.alive(id)) living.push(id);
      end(world, next, Link);
    });
    engine.edit((world) => {
      end(world, 1, Link);
      expect(world.query(Link).length).toBe(0);
    });
    expect(living).toEqual(ids);
  },
);

test("only past 512 nested hooks does a despawn wait for the hook to return", async () => {
  const waited: number[] = [];
  const { engine } = await chainOf(515, ({ world }, id, { next }) => {
    world.despawn(next);
    if (world.alive(next)) waited.push(id);
  });
  engine.edit((world) => world.despawn(1));
  expect(waited).toEqual([512, 513, 514]);
});

test("a hook that throws deep in a chain leaves no despawn pending", async () => {
  const { engine } = await chainOf(700, ({ world }, id, { next }) => {
    if (id < 650) world.despawn(next);
    if (id === 600) throw new Error("snapped");
  });
  engine.edit((world) => {
    expect(() => world.despawn(1)).toThrow("snapped");
    world.despawn(700);
    expect([world.alive(601), world.alive(700)]).toEqual([true, false]);
  });
});

// At this length, a look at every child in each round would take many minutes.
test("a chain of destroys of any length takes its children along", async () => {
  const hook: T.Hook = (engine, _, { next }) => engine.destroy(next);
  const { engine, ids } = await chainOf(101_000, hook, true);
  engine.edit((world) => {
    for (const of of ids) world.spawn(Child({ of }));
  });
  engine.edit((world) => world.destroy(ids[0]));
  expect(engine.world.entityCount).toBe(0);
});

test.each<[string, (world: T.World, child: number, of: number) => void]>([
  ["set", (world, child, of) => world.set(child, Child, { of })],
  ["a column", (world, child, of) => world.columns(Child).of.set(child, of)],
])("children that hooks pass on by %s go with their last parent", async (_, pass) => {
  const [doomed, saved, survivor] = [5, 6, 7];
  const { engine } = await chainOf(4, ({ world }, id, { next }) => {
    world.destroy(next);
    if (id === 2) pass(world, doomed, 3);
    if (id === 2) pass(world, saved, survivor);
  });
  engine.edit((world) => [world.spawn(Child), world.spawn(Child({ of: 3 })), world.spawn()]);
  engine.edit((world) => world.destroy(1));
  expect([...engine.world.query()]).toEqual([saved, survivor]);
});

test("hooks that disable without end are stopped", async () => {
  const Stubborn = T.defineBehaviour("Stubborn", {
    onDisabled({ world }, id) {
      world.remove(id, T.Disabled);
      world.disable(id);
    },
  });
  const entities = [{ pool: true, components: { Stubborn: {} } }];
  const engine = await bare({ components: [Stubborn] }, { entities });
  expect(() => engine.edit((world) => world.disable(4096))).toThrow("another 100000 times");
});
