import type { Json } from "../json.ts";
import type { World } from "../world.ts";
import type { SavedList } from "./list.ts";
import type { Part } from "./part.ts";
import type { SavedTimers } from "./timers.ts";

const BYTES_PER_ENTRY = 100;
const BYTES_PER_NUMBER = 8;

const tick: Part<number> = {
  name: "tick",
  save: (world) => world.clock,
  restore(world, saved) {
    world.clock = saved;
  },
  carryOver(from, to) {
    to.clock = from.clock;
  },
};

const random: Part<number[]> = {
  name: "random",
  save: (world) => [...world.random.state],
  restore: (world, saved) => world.random.state.set(saved),
  carryOver: (from, to) => to.random.state.set(from.random.state),
};

const storage: Part<[key: string, value: Json][]> = {
  name: "storage",
  save: (world) => sortedEntries(world.storage.values),
  restore(world, saved) {
    world.storage.values = new Map(saved);
  },
  byteLength: (saved) => saved.length * BYTES_PER_ENTRY,
  carryOver(from, to) {
    to.storage.values = from.storage.values;
    for (const change of from.storage.changes) to.storage.changes.push(change);
  },
};

const controls: Part<[control: string, level: number][]> = {
  name: "controls",
  save: (world) => sortedEntries(world.input.levels),
  restore: (world, saved) => world.input.load(new Map(saved)),
  carryOver: (from, to) => to.input.carryOver(from.input),
};

const timers: Part<SavedTimers> = {
  name: "timers",
  save: (world) => world.timers.save(),
  restore: (world, saved) => world.timers.load(saved),
  byteLength: (saved) => saved.pending.length * BYTES_PER_ENTRY,
};

const waiting: Part<boolean> = {
  name: "waiting",
  save: (world) => world.waiting,
  restore(world, saved) {
    world.waiting = saved;
  },
};

const ending: Part<World["ending"] | null> = {
  name: "ending",
  save: (world) => world.ending ?? null,
  restore(world, saved) {
    world.ending = saved ?? undefined;
  },
};

/** Those that hold something, by name. */
const lists: Part<Record<string, SavedList> | undefined> = {
  name: "lists",
  save(world) {
    const filled: [string, SavedList][] = [];
    for (const [{ name }, items] of world.lists) {
      if (items.length > 0) filled.push([name, items.save()]);
    }
    return filled.length > 0 ? Object.fromEntries(sortedEntries(filled)) : undefined;
  },
  restore(world, saved) {
    for (const [{ name }, items] of world.lists) items.load(saved?.[name] ?? {});
  },
  byteLength: (saved = {}) =>
    Object.values(saved)
      .flatMap((list) => Object.values(list))
      .reduce((sum, values) => sum + values.length * BYTES_PER_NUMBER, 0),
};

/**
 * The parts that every world has. Each saves JSON data, and equal states give equal text. Stored
 * hashes fix their names, their order and that text, so new state goes in a `defineStatePart`.
 */
export const CORE_PARTS: readonly Part[] = [
  tick,
  random,
  storage,
  controls,
  timers,
  waiting,
  ending,
  lists,
];

function sortedEntries<Value>(entries: Iterable<[string, Value]>): [string, Value][] {
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}
