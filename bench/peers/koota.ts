// Queries are made once and loops use `useStores`, which koota advises where speed matters.
import { createQuery, createWorld, type Entity, trait } from "koota";
import { physics, samplePositions, startingBodies, type Vector } from "./physics.ts";
import {
  type Contender,
  entitiesOf,
  inTurn,
  NAMES,
  resultsOf,
  type Workload,
} from "./workloads.ts";

export function workload(name: Workload): Contender {
  const world = createWorld();
  const traits = Object.fromEntries(NAMES.map((key) => [key, trait({ value: 0 })]));
  const { A, B, C, D, E, Data } = traits;
  let sum = 0;

  function double(Value: typeof A) {
    const holders = createQuery(Value);
    return () =>
      world.query(holders).useStores(([{ value }], entities) => {
        for (let index = 0; index < entities.length; index++) value[entities[index].id()] <<= 1;
      });
  }

  function swap(One: typeof A, Other: typeof A) {
    const holders = createQuery(One, Other);
    return () =>
      world.query(holders).useStores(([{ value: one }, { value: other }], entities) => {
        for (let index = 0; index < entities.length; index++) {
          const id = entities[index].id();
          const held = one[id];
          one[id] = other[id];
          other[id] = held;
        }
      });
  }

  function each(Value: typeof A, visit: (entity: Entity, value: number) => void) {
    const holders = createQuery(Value);
    return () =>
      world.query(holders).useStores(([{ value }], entities) => {
        sum = 0;
        for (const entity of entities) {
          sum += value[entity.id()];
          visit(entity, value[entity.id()]);
        }
      });
  }

  const systems: Record<Workload, () => (() => void)[]> = {
    packed: () => [A, B, C, D, E].map(double),
    simple: () => [swap(A, B), swap(C, D), swap(C, E)],
    fragmented: () => [double(Data)],
    cycle: () => [
      each(A, (_, value) => {
        world.spawn(B({ value }));
        world.spawn(B({ value }));
      }),
      each(B, (entity) => entity.destroy()),
    ],
    addRemove: () => [
      each(A, (entity, value) => entity.add(B({ value }))),
      each(B, (entity) => entity.remove(B)),
    ],
  };
  for (const values of entitiesOf(name)) {
    world.spawn(...Object.entries(values).map(([key, value]) => traits[key]({ value })));
  }
  return {
    tick: inTurn(systems[name]()),
    results: () =>
      resultsOf(sum, (key) =>
        world.query(traits[key]).map((entity) => entity.get(traits[key])?.value ?? Number.NaN),
      ),
  };
}

export function bodies(count: number): Contender {
  const { moveInColumns } = physics();
  const world = createWorld();
  const Position = trait({ x: 0, y: 0 });
  const Velocity = trait({ x: 0, y: 0 });
  const Ballistic = trait({ radius: 0 });
  const moving = createQuery(Position, Velocity, Ballistic);
  const made = Array.from(startingBodies(count), ({ x, y, vx, vy, radius }) =>
    world.spawn(Position({ x, y }), Velocity({ x: vx, y: vy }), Ballistic({ radius })),
  );
  return {
    tick: () =>
      void world.query(moving).useStores(([{ x, y }, { x: vx, y: vy }, { radius }], entities) => {
        for (let index = 0; index < entities.length; index++) {
          moveInColumns(entities[index].id(), x, y, vx, vy, radius);
        }
      }),
    results: () => samplePositions(count, (index) => made[index].get(Position) as Vector),
  };
}
