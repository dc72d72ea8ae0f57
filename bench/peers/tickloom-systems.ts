import {
  defineComponent,
  defineKernel,
  defineResource,
  f64,
  i32,
  type System,
  type World,
} from "tickloom";
import doubleA from "./kernels/double-a.as.ts?kernel";
import doubleB from "./kernels/double-b.as.ts?kernel";
import doubleC from "./kernels/double-c.as.ts?kernel";
import doubleD from "./kernels/double-d.as.ts?kernel";
import doubleData from "./kernels/double-data.as.ts?kernel";
import doubleE from "./kernels/double-e.as.ts?kernel";
import swapAB from "./kernels/swap-ab.as.ts?kernel";
import swapCD from "./kernels/swap-cd.as.ts?kernel";
import swapCE from "./kernels/swap-ce.as.ts?kernel";
import { NAMES, type Workload } from "./workloads.ts";

export const COMPONENTS = Object.fromEntries(
  NAMES.map((name) => [name, defineComponent(name, { value: i32() })]),
);
export const Total = defineResource("Total", { sum: f64() });
const { A, B, C, D, E, Data } = COMPONENTS;

type Loop = (world: World) => void;

const LOOPS: Record<Workload, Loop[]> = {
  packed: [
    (world) => {
      const { value } = world.columns(A);
      const ids = world.query(A);
      for (let index = 0; index < ids.length; index++) value[ids[index]] *= 2;
    },
    (world) => {
      const { value } = world.columns(B);
      const ids = world.query(B);
      for (let index = 0; index < ids.length; index++) value[ids[index]] *= 2;
    },
    (world) => {
      const { value } = world.columns(C);
      const ids = world.query(C);
      for (let index = 0; index < ids.length; index++) value[ids[index]] *= 2;
    },
    (world) => {
      const { value } = world.columns(D);
      const ids = world.query(D);
      for (let index = 0; index < ids.length; index++) value[ids[index]] *= 2;
    },
    (world) => {
      const { value } = world.columns(E);
      const ids = world.query(E);
      for (let index = 0; index < ids.length; index++) value[ids[index]] *= 2;
    },
  ],
  simple: [
    (world) => {
      const one = world.columns(A).value;
      const other = world.columns(B).value;
      const ids = world.query(A, B);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        const held = one[id];
        one[id] = other[id];
        other[id] = held;
      }
    },
    (world) => {
      const one = world.columns(C).value;
      const other = world.columns(D).value;
      const ids = world.query(C, D);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        const held = one[id];
        one[id] = other[id];
        other[id] = held;
      }
    },
    (world) => {
      const one = world.columns(C).value;
      const other = world.columns(E).value;
      const ids = world.query(C, E);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        const held = one[id];
        one[id] = other[id];
        other[id] = held;
      }
    },
  ],
  fragmented: [
    (world) => {
      const { value } = world.columns(Data);
      const ids = world.query(Data);
      for (let index = 0; index < ids.length; index++) value[ids[index]] *= 2;
    },
  ],
  cycle: [
    (world) => {
      const from = world.columns(A).value;
      const to = world.columns(B).value;
      const ids = world.query(A);
      for (let index = 0; index < ids.length; index++) {
        to[world.spawn("b")] = from[ids[index]];
        to[world.spawn("b")] = from[ids[index]];
      }
    },
    (world) => {
      const { value } = world.columns(B);
      const ids = world.query(B);
      let sum = 0;
      for (let index = 0; index < ids.length; index++) {
        sum += value[ids[index]];
        world.despawn(ids[index]);
      }
      world.columns(Total).sum[0] = sum;
    },
  ],
  addRemove: [
    (world) => {
      const from = world.columns(A).value;
      const to = world.columns(B).value;
      const ids = world.query(A);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        world.add(id, B);
        to[id] = from[id];
      }
    },
    (world) => {
      const { value } = world.columns(B);
      const ids = world.query(B);
      let sum = 0;
      for (let index = 0; index < ids.length; index++) {
        sum += value[ids[index]];
        world.remove(ids[index], B);
      }
      world.columns(Total).sum[0] = sum;
    },
  ],
};

const OVER_RANGES: Partial<Record<Workload, Loop[]>> = {
  packed: [
    (world) => {
      const { value } = world.columns(A);
      for (const { start, end } of world.ranges(A)) {
        for (let id = start; id < end; id++) value[id] *= 2;
      }
    },
    (world) => {
      const { value } = world.columns(B);
      for (const { start, end } of world.ranges(B)) {
        for (let id = start; id < end; id++) value[id] *= 2;
      }
    },
    (world) => {
      const { value } = world.columns(C);
      for (const { start, end } of world.ranges(C)) {
        for (let id = start; id < end; id++) value[id] *= 2;
      }
    },
    (world) => {
      const { value } = world.columns(D);
      for (const { start, end } of world.ranges(D)) {
        for (let id = start; id < end; id++) value[id] *= 2;
      }
    },
    (world) => {
      const { value } = world.columns(E);
      for (const { start, end } of world.ranges(E)) {
        for (let id = start; id < end; id++) value[id] *= 2;
      }
    },
  ],
  simple: [
    (world) => {
      const one = world.columns(A).value;
      const other = world.columns(B).value;
      for (const { start, end } of world.ranges(A, B)) {
        for (let id = start; id < end; id++) {
          const held = one[id];
          one[id] = other[id];
          other[id] = held;
        }
      }
    },
    (world) => {
      const one = world.columns(C).value;
      const other = world.columns(D).value;
      for (const { start, end } of world.ranges(C, D)) {
        for (let id = start; id < end; id++) {
          const held = one[id];
          one[id] = other[id];
          other[id] = held;
        }
      }
    },
    (world) => {
      const one = world.columns(C).value;
      const other = world.columns(E).value;
      for (const { start, end } of world.ranges(C, E)) {
        for (let id = start; id < end; id++) {
          const held = one[id];
          one[id] = other[id];
          other[id] = held;
        }
      }
    },
  ],
  fragmented: [
    (world) => {
      const { value } = world.columns(Data);
      for (const { start, end } of world.ranges(Data)) {
        for (let id = start; id < end; id++) value[id] *= 2;
      }
    },
  ],
};

const CYCLE_IN_BATCHES: Loop[] = [
  (world) => {
    const from = world.columns(A).value;
    const to = world.columns(B).value;
    const ids = world.query(A);
    const made = world.spawnMany(2 * ids.length, "b");
    for (let index = 0; index < made.length; index++) to[made[index]] = from[ids[index >> 1]];
  },
  (world) => {
    const { value } = world.columns(B);
    const ids = world.query(B);
    let sum = 0;
    for (let index = 0; index < ids.length; index++) sum += value[ids[index]];
    world.despawnMany(ids);
    world.columns(Total).sum[0] = sum;
  },
];

const KERNELS = {
  packed: [
    [doubleA, A],
    [doubleB, B],
    [doubleC, C],
    [doubleD, D],
    [doubleE, E],
  ],
  simple: [
    [swapAB, A, B],
    [swapCD, C, D],
    [swapCE, C, E],
  ],
  fragmented: [[doubleData, Data]],
} as const;

export type Style = "systems" | "ranges" | "kernels" | "batches";

export function systemsOf(workload: Workload, style: Style): System[] {
  const loops =
    { batches: CYCLE_IN_BATCHES, ranges: OVER_RANGES[workload] }[style as string] ??
    LOOPS[workload];
  if (style !== "kernels") return loops.map((run, index) => ({ name: `system ${index}`, run }));
  return KERNELS[workload as keyof typeof KERNELS].map(([wasm, ...components], index) =>
    defineKernel({ name: `kernel ${index}`, wasm, components, twin: loops[index] }),
  );
}
