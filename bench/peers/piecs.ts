// Each loop is written out, as in a game: one shared function would hide its arrays from the compiler.
import { createEntitySystem, type System, World } from "piecs";
import { physics, samplePositions, startingBodies } from "./physics.ts";
import {
  CAPACITY,
  type Contender,
  entitiesOf,
  NAMES,
  resultsOf,
  type Workload,
} from "./workloads.ts";

export function workload(name: Workload): Contender {
  const world = new World();
  const components = Object.fromEntries(
    NAMES.map((key) => [key, { id: world.createComponentId(), value: new Int32Array(CAPACITY) }]),
  );
  const { A, B, C, D, E, Data } = components;
  const [withB, withA, withBoth] = [[B], [A], [A, B]].map((parts) => world.prefabricate(parts));
  let sum = 0;
  const systems: Record<Workload, System[]> = {
    packed: [
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) A.value[ids[index]] *= 2;
        },
        (query) => query.every(A),
      ),
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) B.value[ids[index]] *= 2;
        },
        (query) => query.every(B),
      ),
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) C.value[ids[index]] *= 2;
        },
        (query) => query.every(C),
      ),
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) D.value[ids[index]] *= 2;
        },
        (query) => query.every(D),
      ),
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) E.value[ids[index]] *= 2;
        },
        (query) => query.every(E),
      ),
    ],
    simple: [
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) {
            const id = ids[index];
            const held = A.value[id];
            A.value[id] = B.value[id];
            B.value[id] = held;
          }
        },
        (query) => query.every(A, B),
      ),
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) {
            const id = ids[index];
            const held = C.value[id];
            C.value[id] = D.value[id];
            D.value[id] = held;
          }
        },
        (query) => query.every(C, D),
      ),
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) {
            const id = ids[index];
            const held = C.value[id];
            C.value[id] = E.value[id];
            E.value[id] = held;
          }
        },
        (query) => query.every(C, E),
      ),
    ],
    fragmented: [
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) Data.value[ids[index]] *= 2;
        },
        (query) => query.every(Data),
      ),
    ],
    // A loop that takes entities out of its own list runs backward, as piecs advises.
    cycle: [
      createEntitySystem(
        (ids) => {
          for (let index = 0; index < ids.length; index++) {
            B.value[world.createEntity(withB)] = A.value[ids[index]];
            B.value[world.createEntity(withB)] = A.value[ids[index]];
          }
        },
        (query) => query.every(A),
      ),
      createEntitySystem(
        (ids) => {
          sum = 0;
          for (let index = ids.length - 1; index >= 0; index--) {
            sum += B.value[ids[index]];
            world.deleteEntity(ids[index]);
          }
        },
        (query) => query.every(B),
      ),
    ],
    addRemove: [
      createEntitySystem(
        (ids) => {
          for (let index = ids.length - 1; index >= 0; index--) {
            const id = ids[index];
            world.transformEntity(id, withBoth);
            B.value[id] = A.value[id];
          }
        },
        (query) => query.every(A).not(B),
      ),
      createEntitySystem(
        (ids) => {
          sum = 0;
          for (let index = ids.length - 1; index >= 0; index--) {
            sum += B.value[ids[index]];
            world.transformEntity(ids[index], withA);
          }
        },
        (query) => query.every(B),
      ),
    ],
  };
  for (const system of systems[name]) world.registerSystem(system);
  for (const values of entitiesOf(name)) {
    const id = world.createEntity(
      world.prefabricate(Object.keys(values).map((key) => components[key])),
    );
    for (const key in values) components[key].value[id] = values[key];
  }
  world.initialize();
  const everyId = Array.from({ length: CAPACITY }, (_, id) => id);
  return {
    tick: () => world.update(),
    results: () =>
      resultsOf(sum, (key) =>
        everyId
          .filter((id) => world.hasComponent(id, components[key]))
          .map((id) => components[key].value[id]),
      ),
  };
}

export function bodies(count: number): Contender {
  const { moveInColumns } = physics();
  const world = new World();
  const [x, y, vx, vy, radius] = Array.from({ length: 5 }, () => new Float32Array(count));
  const parts = Array.from({ length: 3 }, () => world.createComponentId());
  const prefab = world.prefabricate(parts);
  world.registerSystem(
    createEntitySystem(
      (ids) => {
        for (let index = 0; index < ids.length; index++)
          moveInColumns(ids[index], x, y, vx, vy, radius);
      },
      (query) => query.every(...parts),
    ),
  );
  world.initialize();
  for (const body of startingBodies(count)) {
    const id = world.createEntity(prefab);
    ({ x: x[id], y: y[id], vx: vx[id], vy: vy[id], radius: radius[id] } = body);
  }
  return {
    tick: () => world.update(),
    results: () => samplePositions(count, (id) => ({ x: x[id], y: y[id] })),
  };
}
