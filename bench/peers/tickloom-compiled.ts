// The three iteration workloads as compiled systems. Their fields are whole numbers, which
// `precision: "f32"` leaves exact, so the two precisions do the same work.
import { defineEach, type System } from "tickloom";
import { COMPONENTS } from "./tickloom-systems.ts";
import type { Workload } from "./workloads.ts";

type Holder = { value: number };

const { A, B, C, D, E, Data } = COMPONENTS;

function double({ one }: { one: Holder }): void {
  one.value *= 2;
}

function swap({ one, other }: { one: Holder; other: Holder }): void {
  const held = one.value;
  one.value = other.value;
  other.value = held;
}

export const COMPILED: Record<"f64" | "f32", Partial<Record<Workload, System[]>>> = {
  f64: {
    packed: [
      defineEach({ name: "A", components: { one: A }, run: double }),
      defineEach({ name: "B", components: { one: B }, run: double }),
      defineEach({ name: "C", components: { one: C }, run: double }),
      defineEach({ name: "D", components: { one: D }, run: double }),
      defineEach({ name: "E", components: { one: E }, run: double }),
    ],
    simple: [
      defineEach({ name: "AB", components: { one: A, other: B }, run: swap }),
      defineEach({ name: "CD", components: { one: C, other: D }, run: swap }),
      defineEach({ name: "CE", components: { one: C, other: E }, run: swap }),
    ],
    fragmented: [defineEach({ name: "Data", components: { one: Data }, run: double })],
  },
  f32: {
    packed: [
      defineEach({ name: "A", components: { one: A }, precision: "f32", run: double }),
      defineEach({ name: "B", components: { one: B }, precision: "f32", run: double }),
      defineEach({ name: "C", components: { one: C }, precision: "f32", run: double }),
      defineEach({ name: "D", components: { one: D }, precision: "f32", run: double }),
      defineEach({ name: "E", components: { one: E }, precision: "f32", run: double }),
    ],
    simple: [
      defineEach({ name: "AB", components: { one: A, other: B }, precision: "f32", run: swap }),
      defineEach({ name: "CD", components: { one: C, other: D }, precision: "f32", run: swap }),
      defineEach({ name: "CE", components: { one: C, other: E }, precision: "f32", run: swap }),
    ],
    fragmented: [
      defineEach({ name: "Data", components: { one: Data }, precision: "f32", run: double }),
    ],
  },
};
