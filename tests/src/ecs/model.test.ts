import * as bitecs from "bitecs";
import fc from "fast-check";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const A = T.defineComponent("A", { n: T.u8(1) });
const B = T.defineComponent("B", { n: T.u8(2) });
const C = T.defineComponent("C", { n: T.u8(3) });
const Link = T.defineComponent("Link", { to: T.entity() });
const POOL = { start: 4096, size: 40 };
const CAPACITY = 110;

type Entity = { id: number; alive: boolean; values: Map<T.Component, number>; link?: Entity };

/** The rules of a world, with no thought for speed. */
class Model {
  entities = new Map<number, Entity>();

  living() {
    return [...this.entities.values()].filter(({ alive }) => alive).sort((a, b) => a.id - b.id);
  }

  spawn(pooled: boolean) {
    const [start, size] = pooled ? [POOL.start, POOL.size] : [1, CAPACITY - POOL.size];
    let id = start;
    while (this.entities.has(id)) id++;
    if (id >= start + size) return 0;
    this.entities.set(id, { id, alive: true, values: new Map(pooled ? [[A, 1]] : []) });
    return id;
  }

  endTick() {
    this.entities = new Map(this.living().map((entity) => [entity.id, entity]));
  }
}

const QUERIES: [T.QueryTerm[], (has: (component: T.Component) => boolean) => boolean][] = [
  [[A], (has) => has(A)],
  [[A, B], (has) => has(A) && has(B)],
  [[A, T.Not(B)], (has) => has(A) && !has(B)],
  [[T.Not(A, C)], (has) => !has(A) && !has(C)],
  [[T.Or(B, C)], (has) => has(B) || has(C)],
  [[A, T.Or(B, C), T.Not(Link)], (has) => has(A) && (has(B) || has(C)) && !has(Link)],
];

const step = fc.record({
  action: fc.constantFrom(
    "spawn",
    "pool",
    "despawn",
    "spawnMany",
    "despawnMany",
    "add",
    "add",
    "remove",
    "link",
    "hide",
    "check",
  ),
  who: fc.nat(),
  other: fc.nat(),
  component: fc.constantFrom(A, B, C),
  times: fc.integer({ min: 1, max: 12 }),
});

function apply(world: T.World, model: Model, { action, who, other, component }) {
  if (action === "spawn") return expect(world.trySpawn()).toBe(model.spawn(false));
  if (action === "pool") return expect(world.trySpawn("member")).toBe(model.spawn(true));
  if (action === "spawnMany") return spawnMany(world, model, who % 2 === 0, other % 45, component);
  const living = model.living();
  const entity = living[who % living.length];
  if (!entity) return;
  const { id, values } = entity;
  if (action === "despawn") {
    world.despawn(id);
    entity.alive = false;
  } else if (action === "despawnMany") {
    // In no order, with repeats, and with ids that are dead or were never used.
    const ids = Array.from({ length: other % 9 }, (_, at) => id + (((at * other) % 7) - 1));
    world.despawnMany(ids);
    for (const victim of living) victim.alive = !ids.includes(victim.id);
  } else if (action === "add") {
    const n = other % 2 ? other % 256 : undefined;
    world.add(id, component, { n });
    values.set(component, n ?? values.get(component) ?? component.fields.n.initial);
  } else if (action === "remove") {
    world.remove(id, component);
    values.delete(component);
  } else if (action === "link") {
    entity.link = living[other % living.length];
    world.add(id, Link, { to: entity.link.id });
    values.set(Link, 0);
  } else if (values.delete(T.Disabled)) world.remove(id, T.Disabled);
  else {
    world.add(id, T.Disabled);
    values.set(T.Disabled, 0);
  }
}

function spawnMany(world: T.World, model: Model, pooled: boolean, count: number, part: typeof A) {
  const ids = Array.from({ length: count }, () => model.spawn(pooled)).filter((id) => id !== 0);
  for (const id of ids) model.entities.get(id)?.values.set(part, count);
  const recipe: T.Recipe = pooled ? ["member", part({ n: count })] : [part({ n: count })];
  expect([...world.trySpawnMany(count, ...recipe)]).toEqual(ids);
}

function rangesOf(ids: number[]) {
  const ends = ids.filter((id) => !ids.includes(id + 1)).map((last) => last + 1);
  return ids.filter((id) => !ids.includes(id - 1)).map((start, at) => ({ start, end: ends[at] }));
}

function compare(world: T.World, model: Model) {
  const living = model.living();
  expect(world.entityCount).toBe(living.length);
  for (const [terms, matches] of QUERIES) {
    const ids = living
      .filter(
        ({ values }) => !values.has(T.Disabled) && matches((component) => values.has(component)),
      )
      .map(({ id }) => id);
    expect([...world.query(...terms)]).toEqual(ids);
    expect(world.ranges(...terms)).toEqual(rangesOf(ids));
    const witness = [...bitecs.query(world, terms)].filter(
      (id) => !bitecs.hasComponent(world, id, T.Disabled),
    );
    expect(witness.sort((a, b) => a - b)).toEqual(ids.filter((id) => id < POOL.start));
  }
  const valuesIn = (id: number) =>
    [A, B, C].map((c) => (world.has(id, c) ? world.read(id, c).n : undefined));
  const linkIn = (id: number) => (world.has(id, Link) ? world.read(id, Link).to : 0);
  expect(living.map(({ id }) => [valuesIn(id), linkIn(id)])).toEqual(
    living.map(({ values, link }) => [
      [A, B, C].map((c) => values.get(c)),
      link?.alive ? link.id : 0,
    ]),
  );
}

test("a world agrees with a simple model, and with bitecs's own queries", async () => {
  const { world: first } = await bare(
    { components: [A, B, C, Link] },
    {
      capacity: CAPACITY,
      prefabs: { member: { components: { A: {} } } },
      entities: [{ prefab: "member", count: 0, pool: POOL.size }],
    },
  );
  const ticks = fc.array(fc.array(step, { maxLength: 15, size: "max" }), {
    maxLength: 10,
    size: "max",
  });
  const property = fc.property(ticks, (plan) => {
    const engine = new T.Engine(first.scene);
    const model = new Model();
    for (const steps of plan) {
      engine.edit((world) => {
        for (const { times, who, ...rest } of steps) {
          if (rest.action === "check") compare(world, model);
          else
            for (let time = 0; time < times; time++)
              apply(world, model, { ...rest, who: who + time });
        }
      });
      model.endTick();
      compare(engine.world, model);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
