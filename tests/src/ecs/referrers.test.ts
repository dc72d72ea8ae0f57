import fc from "fast-check";
import * as T from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";
import { childrenOf } from "tickloom/systems/hierarchy";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";
import { play } from "../../support/play.ts";

const Aim = T.defineComponent("Aim", { at: T.entity(), next: T.entity(), range: T.f32() });
const Squad = T.defineComponent("Squad", { members: T.array(T.entity(), 2) });
const Rider = T.defineComponent("Rider", { on: T.entity({ despawnWith: true }) });
const components = [Aim, Squad, Rider];

const IDS = [1, 2, 3, 4, 5, 6, 7, 8];
const MOVES: Record<string, (world: T.World, id: number, other: number) => unknown> = {
  spawn: (world, _, at) => world.trySpawn(Aim({ at })),
  batch: (world, id, at) => world.trySpawnMany(2, Aim({ at }), Squad({ members: [id, at] })),
  create: (world, _, at) => world.trySpawn(Aim({ at }), T.Disabled),
  despawn: (world, id) => world.despawn(id),
  despawnMany: (world, id, other) => world.despawnMany([id, other]),
  add: (world, id, at) => world.alive(id) && world.add(id, Aim, { at }),
  ride: (world, id, on) => world.alive(id) && world.add(id, Rider, { on }),
  remove: (world, id) => world.remove(id, Aim),
  column: (world, id, at) => world.columns(Aim).at.set(id, at),
  element: (world, id, at) => world.columns(Squad).members.set(2 * id + (at % 2), at),
};

test("through any changes and rewinds, referrers are those that a scan finds", async () => {
  function check(world: T.World): void {
    const living = IDS.filter((id) => world.alive(id));
    const holding = (component: T.Component) => living.filter((id) => world.has(id, component));
    expect(IDS.map((target) => world.referrers(target, Aim, "at"))).toEqual(
      IDS.map((target) => holding(Aim).filter((id) => world.read(id, Aim).at === target)),
    );
    expect(IDS.map((target) => world.referrers(target, Squad, "members"))).toEqual(
      IDS.map((to) => holding(Squad).filter((id) => world.read(id, Squad).members.includes(to))),
    );
  }
  let act = (_: T.World) => {};
  const update = [T.defineSystem({ name: "act", run: (world) => act(world) })];
  const entities = [{ count: 4, components: { Aim: {} } }];
  const engine = await bare({ components, update }, { capacity: 8, entities });
  const start = new T.Snapshot(engine.world);

  const id = fc.constantFrom(...IDS);
  const move = fc.tuple(fc.constantFrom(...Object.keys(MOVES)), id, id, fc.boolean());
  const tick = fc.tuple(fc.array(move, { maxLength: 6 }), fc.option(fc.nat()));
  const property = fc.property(fc.array(tick, { minLength: 5, maxLength: 10 }), (ticks) => {
    const snapshots = [start];
    T.restore(engine, start);
    for (const [moves, rewindTo] of ticks) {
      act = (world) => {
        for (const [name, id, other, asks] of moves) {
          MOVES[name](world, id, other);
          if (asks) check(world);
        }
      };
      engine.step();
      const { world } = engine;
      const orphans = world.find(Rider).filter((id) => isLapsed(world, id));
      expect([...orphans]).toEqual([]);
      snapshots.push(new T.Snapshot(world));
      if (rewindTo !== null) T.restore(engine, snapshots[rewindTo % snapshots.length]);
      check(world);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

function isLapsed(world: T.World, rider: number): boolean {
  const hasReference = world.state.store(Rider).column("on").data[rider] !== 0;
  return hasReference && world.read(rider, Rider).on === 0;
}

test("referrers follow a per-entity system, a rewind and a load", async () => {
  const retarget = T.defineEach({
    name: "retarget",
    components: { aim: Aim },
    run({ aim }) {
      aim.at = aim.next;
    },
  });
  const engine = await bare({ components, update: [retarget] });
  engine.edit((world) => [world.spawn(), world.spawn(), world.spawn(Aim({ at: 1, next: 2 }))]);
  const aimedAt = () => [1, 2].map((target) => engine.world.referrers(target, Aim, "at"));
  const before = new T.Snapshot(engine.world);
  expect(aimedAt()).toEqual([[3], []]);
  engine.step();
  expect(aimedAt()).toEqual([[], [3]]);
  const save = T.saveGame(engine);
  T.restore(engine, before);
  expect(aimedAt()).toEqual([[3], []]);
  await T.loadGame(engine, save);
  expect(aimedAt()).toEqual([[], [3]]);
});

test("children are listed while their parent lives, disabled and new ones too", async () => {
  const engine = await play({ entities: [{ components: { Position: {} } }] });
  engine.edit((world) => {
    world.spawn(Position, Parent({ entity: 1 }), T.Disabled);
    world.create(Position, Parent({ entity: 1 }));
    world.spawn(Position, Parent({ entity: 2 }));
    expect([childrenOf(world, 1), childrenOf(world, 2)]).toEqual([[2, 3], [4]]);
    world.despawn(1);
    expect([1, 0, -1, 0.5, 1e9].flatMap((id) => childrenOf(world, id))).toEqual([]);
  });
});

test("only an entity field has referrers", async () => {
  const { world } = await bare({ components });
  expect(() => world.referrers(1, Aim, "range")).toThrow("Aim.range has no referrers");
  expect(() => world.referrers(1, Aim, "att" as "at")).toThrow('Did you mean "at"');
});

// At this size, a look at every rider in each tick would take minutes.
test("neither a question nor a death looks at every holder", async () => {
  const count = 300_000;
  const fell = T.defineSystem({
    name: "fell",
    run(world) {
      const { on } = world.columns(Rider);
      const [first, second] = [world.tick, world.tick + count];
      on.set(second, first);
      if (world.referrers(first, Rider, "on")[0] === second) world.despawn(first);
    },
  });
  const entities = [{ count: 2 * count, components: { Rider: {} } }];
  const engine = await bare({ components, update: [fell] }, { entities });
  engine.step(30_000);
  expect(engine.world.entityCount).toBe(2 * (count - 30_000));
});
