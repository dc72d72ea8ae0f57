// What one way of running a program leaves behind.
import { inspect, isDeepStrictEqual } from "node:util";
import { messageOf, type System, type World } from "tickloom";
import { sweep } from "../../../src/ecs/sweep.ts";
import { hashParts } from "../../../src/timeline/hash.ts";
import { COLUMNS, type Start } from "./start.ts";

export interface Outcome {
  readonly error: string | undefined;
  readonly events: readonly object[];
  readonly hash: ReadonlyMap<string, string>;
  /** Unlike the hash, these cover the lanes of entities that are no members, which must be left alone. */
  readonly values: Start["values"];
}

export function outcomeOf(system: System, world: World, start: Start, ticks: number): Outcome {
  world.writable = true;
  start.apply(world);
  let error: string | undefined;
  try {
    for (let tick = 0; tick < ticks; tick++, world.clock++) {
      system.run(world);
      sweep(world.state);
    }
  } catch (thrown) {
    error = messageOf(thrown);
  }
  const events = world.events.keepAll().map(({ tick, values }) => ({ tick, ...values }));
  return { error, events, hash: hashParts(world), values: start.valuesIn(world) };
}

export function differenceOf(expected: Outcome, actual: Outcome, start: Start): string | undefined {
  const differ = (what: string, wanted: unknown, got: unknown) =>
    `${what} is ${inspect(got)}, not ${inspect(wanted)}.`;
  if (expected.error !== actual.error) return differ("The error", expected.error, actual.error);
  // A tick that fails leaves a state that nobody uses.
  if (expected.error) return undefined;
  for (const [index, { label, width }] of COLUMNS.entries()) {
    const [wanted, got] = [expected.values[index], actual.values[index]];
    const at = firstDifference(wanted, got);
    if (at < 0) continue;
    const row = Math.floor(at / width);
    const inputs = COLUMNS.flatMap((column, from) =>
      column.label.startsWith("Nums") ? `${column.label} ${inspect(start.values[from][row])}` : [],
    );
    return `${differ(`${label} of entity ${start.ids[row]}`, wanted[at], got[at])} It began with ${inputs.join(", ")}.`;
  }
  for (let index = 0; index < Math.max(expected.events.length, actual.events.length); index++) {
    const [wanted, got] = [expected.events[index], actual.events[index]];
    if (!isDeepStrictEqual(wanted, got)) return differ(`Event ${index}`, wanted, got);
  }
  const parts = [...expected.hash.keys(), ...actual.hash.keys()];
  const part = parts.find((name) => expected.hash.get(name) !== actual.hash.get(name));
  return part && differ(`The hash of "${part}"`, expected.hash.get(part), actual.hash.get(part));
}

/** How many different numbers it wrote, NaN aside. */
export function numbersWritten({ values }: Outcome, start: Start): number {
  const written = new Set<number>();
  for (const [index, after] of values.entries()) {
    const before = start.values[index];
    for (
      let at = firstDifference(before, after);
      at >= 0;
      at = firstDifference(before, after, at + 1)
    ) {
      written.add(after[at]);
    }
  }
  written.delete(Number.NaN);
  return written.size;
}

const { is } = Object;

function firstDifference(a: Float64Array, b: Float64Array, from = 0): number {
  for (let at = from; at < a.length; at++) if (!is(a[at], b[at])) return at;
  return -1;
}
