import { addComponent, addEntity, createWorld, query, removeComponent, removeEntity } from "bitecs";
import { physics, samplePositions, startingBodies } from "./physics.ts";
import {
  CAPACITY,
  type Contender,
  entitiesOf,
  inTurn,
  NAMES,
  resultsOf,
  type Workload,
} from "./workloads.ts";

export function workload(name: Workload): Contender {
  const world = createWorld();
  const components = Object.fromEntries(
    NAMES.map((key) => [key, { value: new Int32Array(CAPACITY + 1) }]),
  );
  const { A, B, C, D, E, Data } = components;
  let sum = 0;
  const systems: Record<Workload, (() => void)[]> = {
    packed: [
      () => {
        const ids = query(world, [A]);
        for (let index = 0; index < ids.length; index++) A.value[ids[index]] *= 2;
      },
      () => {
        const ids = query(world, [B]);
        for (let index = 0; index < ids.length; index++) B.value[ids[index]] *= 2;
      },
      () => {
        const ids = query(world, [C]);
        for (let index = 0; index < ids.length; index++) C.value[ids[index]] *= 2;
      },
      () => {
        const ids = query(world, [D]);
        for (let index = 0; index < ids.length; index++) D.value[ids[index]] *= 2;
      },
      () => {
        const ids = query(world, [E]);
        for (let index = 0; index < ids.length; index++) E.value[ids[index]] *= 2;
      },
    ],
    simple: [
      () => {
        const ids = query(world, [A, B]);
        for (let index = 0; index < ids.length; index++) {
          const id = ids[index];
          const held = A.value[id];
          A.value[id] = B.value[id];
          B.value[id] = held;
        }
      },
      () => {
        const ids = query(world, [C, D]);
        for (let index = 0; index < ids.length; index++) {
          const id = ids[index];
          const held = C.value[id];
          C.value[id] = D.value[id];
          D.value[id] = held;
        }
      },
      () => {
        const ids = query(world, [C, E]);
        for (let index = 0; index < ids.length; index++) {
          const id = ids[index];
          const held = C.value[id];
          C.value[id] = E.value[id];
          E.value[id] = held;
        }
      },
    ],
    fragmented: [
      () => {
        const ids = query(world, [Data]);
        for (let index = 0; index < ids.length; index++) Data.value[ids[index]] *= 2;
      },
    ],
    cycle: [
      () => {
        for (const id of query(world, [A])) {
          for (let copy = 0; copy < 2; copy++) {
            const made = addEntity(world);
            addComponent(world, made, B);
            B.value[made] = A.value[id];
          }
        }
      },
      () => {
        sum = 0;
        for (const id of query(world, [B])) {
          sum += B.value[id];
          removeEntity(world, id);
        }
      },
    ],
    addRemove: [
      () => {
        for (const id of query(world, [A])) {
          addComponent(world, id, B);
          B.value[id] = A.value[id];
        }
      },
      () => {
        sum = 0;
        for (const id of query(world, [B])) {
          sum += B.value[id];
          removeComponent(world, id, B);
        }
      },
    ],
  };
  for (const values of entitiesOf(name)) {
    const id = addEntity(world);
    for (const key in values) {
      addComponent(world, id, components[key]);
      components[key].value[id] = values[key];
    }
  }
  return {
    tick: inTurn(systems[name]),
    results: () =>
      resultsOf(sum, (key) =>
        Array.from(query(world, [components[key]]), (id) => components[key].value[id]),
      ),
  };
}

export function bodies(count: number): Contender {
  const { moveInColumns } = physics();
  const world = createWorld();
  const [x, y, vx, vy, radius] = Array.from({ length: 5 }, () => new Float32Array(count + 1));
  const parts = [{ x, y }, { x: vx, y: vy }, { radius }];
  for (const body of startingBodies(count)) {
    const id = addEntity(world);
    for (const part of parts) addComponent(world, id, part);
    ({ x: x[id], y: y[id], vx: vx[id], vy: vy[id], radius: radius[id] } = body);
  }
  return {
    tick() {
      const ids = query(world, parts);
      for (let index = 0; index < ids.length; index++)
        moveInColumns(ids[index], x, y, vx, vy, radius);
    },
    results: () => samplePositions(count, (index) => ({ x: x[index + 1], y: y[index + 1] })),
  };
}
