import { World } from "miniplex";
import { physics, samplePositions, startingBodies, type Vector } from "./physics.ts";
import { type Contender, entitiesOf, inTurn, resultsOf, type Workload } from "./workloads.ts";

type Entity = Record<string, number>;

/** Each query is made once, and walked with `for…of`, which is safe against removals. */
const each = (query: Iterable<Entity>, system: (entities: Iterable<Entity>) => void) => () =>
  system(query);

export function workload(name: Workload): Contender {
  const world = new World<Entity>();
  let sum = 0;
  const systems: Record<Workload, () => (() => void)[]> = {
    packed: () => [
      each(world.with("A"), (entities) => {
        for (const entity of entities) entity.A <<= 1;
      }),
      each(world.with("B"), (entities) => {
        for (const entity of entities) entity.B <<= 1;
      }),
      each(world.with("C"), (entities) => {
        for (const entity of entities) entity.C <<= 1;
      }),
      each(world.with("D"), (entities) => {
        for (const entity of entities) entity.D <<= 1;
      }),
      each(world.with("E"), (entities) => {
        for (const entity of entities) entity.E <<= 1;
      }),
    ],
    simple: () => [
      each(world.with("A", "B"), (entities) => {
        for (const entity of entities) {
          const held = entity.A;
          entity.A = entity.B;
          entity.B = held;
        }
      }),
      each(world.with("C", "D"), (entities) => {
        for (const entity of entities) {
          const held = entity.C;
          entity.C = entity.D;
          entity.D = held;
        }
      }),
      each(world.with("C", "E"), (entities) => {
        for (const entity of entities) {
          const held = entity.C;
          entity.C = entity.E;
          entity.E = held;
        }
      }),
    ],
    fragmented: () => [
      each(world.with("Data"), (entities) => {
        for (const entity of entities) entity.Data <<= 1;
      }),
    ],
    cycle: () => [
      each(world.with("A"), (entities) => {
        for (const { A } of entities) {
          world.add({ B: A });
          world.add({ B: A });
        }
      }),
      each(world.with("B"), (entities) => {
        sum = 0;
        for (const entity of entities) {
          sum += entity.B;
          world.remove(entity);
        }
      }),
    ],
    addRemove: () => [
      each(world.with("A"), (entities) => {
        for (const entity of entities) world.addComponent(entity, "B", entity.A);
      }),
      each(world.with("B"), (entities) => {
        sum = 0;
        for (const entity of entities) {
          sum += entity.B;
          world.removeComponent(entity, "B");
        }
      }),
    ],
  };
  for (const values of entitiesOf(name)) world.add(values);
  return {
    tick: inTurn(systems[name]()),
    results: () => resultsOf(sum, (key) => world.entities.flatMap((entity) => entity[key] ?? [])),
  };
}

/** A literal would share its shape with every other `{ x, y }` in the process, and box its numbers. */
class Pair {
  declare x: number;
  declare y: number;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}

export function bodies(count: number): Contender {
  const { moveInObjects } = physics();
  const world = new World<{ position: Vector; velocity: Vector; radius: number }>();
  const moving = world.with("position", "velocity", "radius");
  for (const { x, y, vx, vy, radius } of startingBodies(count)) {
    world.add({ position: new Pair(x, y), velocity: new Pair(vx, vy), radius });
  }
  return {
    tick() {
      for (const { position, velocity, radius } of moving)
        moveInObjects(position, velocity, radius);
    },
    results: () => samplePositions(count, (index) => world.entities[index].position),
  };
}
