import type * as Becsy from "@lastolivegames/becsy";
// @ts-expect-error The build that becsy advises for production, without its checks, has no types.
import * as unchecked from "@lastolivegames/becsy/lib/perf.js";
import { physics, samplePositions, startingBodies } from "./physics.ts";
import {
  CAPACITY,
  type Contender,
  entitiesOf,
  NAMES,
  resultsOf,
  type Workload,
} from "./workloads.ts";

const { System, Type, World }: typeof Becsy = unchecked;
type Valued = Becsy.ComponentType<{ value: number }>;
type Run = (entities: readonly Becsy.Entity[], system: Becsy.System) => void;

function component<Fields>(name: string, schema: Record<keyof Fields, Becsy.Type<number>>) {
  return Object.assign({ [name]: class {} }[name], {
    schema,
  }) as object as Becsy.ComponentType<Fields>;
}

/** Becsy orders systems by what they write, so each of these states its place instead. */
function systemsInOrder(
  written: readonly Becsy.ComponentType<unknown>[],
  loops: readonly [terms: Becsy.ComponentType<unknown>[], run: Run][],
) {
  const systems: Becsy.SystemType<Becsy.System>[] = [];
  for (const [terms, run] of loops) {
    const earlier = systems.slice();
    class Loop extends System {
      readonly order = this.schedule((order) => order.after(...earlier));
      readonly matches = this.query(
        (query) => query.current.with(...terms).using(...written).write,
      );
      override execute(): void {
        run(this.matches.current, this);
      }
    }
    systems.push(Object.defineProperty(Loop, "name", { value: `Loop${systems.length}` }));
  }
  return systems;
}

export async function workload(name: Workload): Promise<Contender> {
  const types: Record<string, Valued> = Object.fromEntries(
    NAMES.map((key) => [key, component<{ value: number }>(key, { value: Type.int32 })]),
  );
  const { A, B, C, D, E, Data } = types;
  let sum = 0;
  const loops: Record<Workload, [Valued[], Run][]> = {
    packed: [
      [
        [A],
        (entities) => {
          for (const entity of entities) entity.write(A).value *= 2;
        },
      ],
      [
        [B],
        (entities) => {
          for (const entity of entities) entity.write(B).value *= 2;
        },
      ],
      [
        [C],
        (entities) => {
          for (const entity of entities) entity.write(C).value *= 2;
        },
      ],
      [
        [D],
        (entities) => {
          for (const entity of entities) entity.write(D).value *= 2;
        },
      ],
      [
        [E],
        (entities) => {
          for (const entity of entities) entity.write(E).value *= 2;
        },
      ],
    ],
    simple: [
      [A, B],
      [C, D],
      [C, E],
    ].map(([One, Other]) => [
      [One, Other],
      (entities) => {
        for (const entity of entities) {
          const one = entity.write(One);
          const other = entity.write(Other);
          const held = one.value;
          one.value = other.value;
          other.value = held;
        }
      },
    ]),
    fragmented: [
      [
        [Data],
        (entities) => {
          for (const entity of entities) entity.write(Data).value *= 2;
        },
      ],
    ],
    cycle: [
      [
        [A],
        (entities, system) => {
          for (const entity of entities) {
            const { value } = entity.read(A);
            system.createEntity(B, { value });
            system.createEntity(B, { value });
          }
        },
      ],
      [
        [B],
        (entities) => {
          sum = 0;
          for (const entity of entities) {
            sum += entity.read(B).value;
            entity.delete();
          }
        },
      ],
    ],
    addRemove: [
      [
        [A],
        (entities) => {
          for (const entity of entities) entity.add(B, { value: entity.read(A).value });
        },
      ],
      [
        [B],
        (entities) => {
          sum = 0;
          for (const entity of entities) {
            sum += entity.read(B).value;
            entity.remove(B);
          }
        },
      ],
    ],
  };
  const all = Object.values(types);
  // The deleted keep their ids and components for two frames.
  const room = 4 * CAPACITY;
  const world = await World.create({
    defs: [all, systemsInOrder(all, loops[name])],
    maxEntities: room,
    maxLimboComponents: room,
    maxShapeChangesPerFrame: room,
  });
  const made: Becsy.Entity[] = [];
  world.build((system) => {
    for (const values of entitiesOf(name)) {
      const parts = Object.entries(values).flatMap(([key, value]) => [types[key], { value }]);
      made.push(system.createEntity(...parts).hold());
    }
  });
  return {
    tick: () => world.execute(),
    results: () =>
      resultsOf(sum, (key) =>
        made
          .filter((entity) => entity.has(types[key]))
          .map((entity) => entity.read(types[key]).value),
      ),
  };
}

export async function bodies(count: number): Promise<Contender> {
  const { moveInObjects } = physics();
  const pair = () => ({ x: Type.float32, y: Type.float32 });
  const Position = component<{ x: number; y: number }>("Position", pair());
  const Velocity = component<{ x: number; y: number }>("Velocity", pair());
  const Ballistic = component<{ radius: number }>("Ballistic", { radius: Type.float32 });
  const parts = [Position, Velocity, Ballistic];
  const move: Run = (entities) => {
    for (const entity of entities) {
      moveInObjects(entity.write(Position), entity.write(Velocity), entity.read(Ballistic).radius);
    }
  };
  const world = await World.create({
    defs: [parts, systemsInOrder(parts, [[parts, move]])],
    maxEntities: count,
    maxShapeChangesPerFrame: 4 * count,
    defaultComponentStorage: "sparse",
  });
  const made: Becsy.Entity[] = [];
  world.build((system) => {
    for (const { x, y, vx, vy, radius } of startingBodies(count)) {
      const values = [Position, { x, y }, Velocity, { x: vx, y: vy }, Ballistic, { radius }];
      made.push(system.createEntity(...values).hold());
    }
  });
  return {
    tick: () => world.execute(),
    results: () => samplePositions(count, (index) => made[index].read(Position)),
  };
}
