import type { Json } from "../json.ts";
import type { World } from "../world.ts";
import type { SavedList } from "./list.ts";
import type { SavedTimers } from "./timers.ts";

/** A world's state outside its columns and strings, as JSON data. Equal states give equal text. */
export type Globals = {
  readonly tick: number;
  readonly random: readonly number[];
  readonly storage: readonly (readonly [key: string, value: Json])[];
  readonly controls: readonly (readonly [control: string, level: number])[];
  readonly timers: SavedTimers;
  readonly waiting: boolean;
  readonly ending: { readonly outcome: Json } | null;
  /** Those that hold something, by name. Left out if none does. */
  readonly lists?: { readonly [name: string]: SavedList };
};

export function saveGlobals(world: World): Globals {
  return {
    tick: world.tick,
    random: [...world.random.state],
    storage: sortedEntries(world.storage.values),
    controls: sortedEntries(world.input.levels),
    timers: world.timers.save(),
    waiting: world.waiting,
    ending: world.ending ?? null,
    ...saveLists(world),
  };
}

export function loadGlobals(world: World, globals: Globals): void {
  world.clock = globals.tick;
  world.random.state.set(globals.random);
  world.storage.values = new Map(globals.storage);
  world.input.load(new Map(globals.controls));
  world.timers.load(globals.timers);
  world.waiting = globals.waiting;
  world.ending = globals.ending ?? undefined;
  for (const [{ name }, items] of world.lists) items.load(globals.lists?.[name] ?? {});
}

/** Passes on what outlives a scene. Held keys stay held, or the next scene would see them pressed. */
export function carryOver(from: World, to: World): void {
  to.clock = from.clock;
  to.random.state.set(from.random.state);
  to.storage.values = from.storage.values;
  to.input.load(from.input.levels);
  for (const change of from.storage.changes) to.storage.changes.push(change);
  for (const event of from.events) to.events.push(event);
}

function saveLists(world: World): Pick<Globals, "lists"> {
  const filled = [...world.lists].filter(([, items]) => items.length > 0);
  if (filled.length === 0) return {};
  const saved = new Map(filled.map(([{ name }, items]) => [name, items.save()]));
  return { lists: Object.fromEntries(sortedEntries(saved)) };
}

function sortedEntries<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
