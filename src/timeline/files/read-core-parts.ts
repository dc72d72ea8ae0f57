import type { Fields } from "../../ecs/fields.ts";
import { ID_LIMIT, targetOf } from "../../ecs/references.ts";
import { frozenJson, type Json, type JsonObject } from "../../runtime/json.ts";
import { CORE_PARTS } from "../../runtime/state/core-parts.ts";
import { asJson, NO_FIELD, type SavedList } from "../../runtime/state/list.ts";
import type { SavedParts } from "../../runtime/state/part.ts";
import type { Timer } from "../../runtime/state/timers.ts";
import type { World } from "../../runtime/world.ts";
import { Conversion } from "./conversion.ts";
import type { SavedState } from "./saved-state.ts";
import type { StoredField } from "./schemas.ts";

/** What the core parts saved, with lists and timers as today's definitions hold them. */
export function readCoreParts(stored: SavedState, world: World, unplaced: string[]): SavedParts {
  const { globals } = stored;
  const timers = { ...globals.timers, pending: readTimers(stored, world, unplaced) };
  const lists = readLists(stored, world, unplaced);
  const byName = frozenJson({ ...globals, timers, lists }, "A save", Infinity) as JsonObject;
  return CORE_PARTS.map(({ name }) => byName[name]);
}

function readLists({ globals, listFields }: SavedState, world: World, unplaced: string[]) {
  const { state, scene } = world;
  const lists = new Map<string, SavedList>();
  for (const [name, columns] of Object.entries(globals.lists ?? {})) {
    const fields = scene.catalogue.lists.get(name)?.fields;
    if (!fields) {
      unplaced.push(`the list ${name}`);
      continue;
    }
    const { length } = Object.values(columns)[0] ?? [];
    const list = new Map<string, SavedList[string]>([[NO_FIELD, new Array(length).fill(0)]]);
    for (const [key, values] of Object.entries(columns)) {
      if (key === NO_FIELD) continue;
      const was = fieldIn(listFields, name, key) ?? guessListField(key, values, fields, world);
      const conversion = Conversion.of(name, was, fields, state, unplaced);
      if (!conversion) continue;
      const initial = Number(conversion.field.initial);
      list.set(
        key,
        values.map((value) => asJson(conversion.convert(Number(value)) ?? initial)),
      );
    }
    lists.set(name, Object.fromEntries(list));
  }
  return Object.fromEntries(lists);
}

function readTimers({ globals, eventFields }: SavedState, world: World, unplaced: string[]) {
  const { state, scene } = world;
  const { pending } = globals.timers;
  const conversions = new Map<string, Map<string, Conversion | undefined>>();
  for (const [event, valuesByKey] of valuesByEvent(pending)) {
    const fields = scene.catalogue.events.get(event)?.fields;
    if (!fields) {
      unplaced.push(`timers of the event ${event}`);
      continue;
    }
    const ofEvent = new Map<string, Conversion | undefined>();
    for (const [key, values] of valuesByKey) {
      const was = fieldIn(eventFields, event, key);
      // `world.after` takes keys that its event lacks, and such a one has lost no place.
      if (eventFields && !was && !Object.hasOwn(fields, key)) continue;
      const known = was ?? guessEventField(key, values, fields, world);
      ofEvent.set(key, Conversion.of(event, known, fields, state, unplaced));
    }
    conversions.set(event, ofEvent);
  }
  return pending.flatMap((timer) => {
    const ofEvent = conversions.get(timer.event);
    return ofEvent ? { ...timer, values: convertValues(timer.values, ofEvent) } : [];
  });
}

/** By event and then by key, every value that some timer has. */
function valuesByEvent(timers: readonly Timer[]): Map<string, Map<string, unknown[]>> {
  const byEvent = new Map<string, Map<string, unknown[]>>();
  for (const { event, values } of timers) {
    const byKey = byEvent.get(event) ?? new Map<string, unknown[]>();
    byEvent.set(event, byKey);
    for (const [key, value] of Object.entries(values)) {
      if (!byKey.get(key)?.push(value)) byKey.set(key, [value]);
    }
  }
  return byEvent;
}

/** A value that is left out arrives as the event's default. */
function convertValues(
  values: JsonObject,
  conversions: ReadonlyMap<string, Conversion | undefined>,
): JsonObject {
  const entries = Object.entries(values).map(([key, value]) => {
    if (!conversions.has(key)) return [key, value];
    const conversion = conversions.get(key);
    return [key, conversion && convertValue(value, conversion)];
  });
  return Object.fromEntries(entries);
}

function convertValue(value: Json | undefined, conversion: Conversion): unknown {
  const { field, width, isUnchanged } = conversion;
  const isArray = field.length !== undefined;
  if (isUnchanged && Array.isArray(value) === isArray) return value;
  const elements = (Array.isArray(value) ? value.slice(0, width) : [value]).map((element) =>
    conversion.convert(element),
  );
  if (!isArray) return elements[0];
  return elements.map((element) => (element === undefined ? field.initial : element));
}

export function fieldIn(stored: SavedState["listFields"], owner: string, key: string) {
  return stored?.find(({ name }) => name === owner)?.fields.find((field) => field.key === key);
}

/** For a file that does not describe its lists: as today, unless the values show otherwise. */
function guessListField(
  key: string,
  values: readonly unknown[],
  fields: Fields,
  world: World,
): StoredField {
  const isEntity =
    fields[key]?.shape?.kind === "entity" &&
    values.every((id) => id === 0 || (Number.isInteger(id) && world.alive(id as number)));
  return { key, kind: isEntity ? "entity" : "number", type: "f64", width: 1 };
}

/** Likewise for its timers, in which an entity is a reference and so stands out from a number. */
function guessEventField(
  key: string,
  values: readonly unknown[],
  fields: Fields,
  { state }: World,
): StoredField {
  const { shape, type = "f64" } = fields[key] ?? {};
  const numbers = values.flat().filter((value) => typeof value === "number" && value !== 0);
  const isReference = (value: unknown) => Number.isInteger(value) && Number(value) >= ID_LIMIT;
  const isLiving = (value: unknown) => targetOf(state.serials, value as number) !== 0;
  let kind: string = shape?.kind ?? "number";
  if (!numbers.every(isReference)) kind = "number";
  else if (numbers.some(isLiving)) kind = "entity";
  const width = values.reduce<number>((most, value) => Math.max(most, [value].flat().length), 1);
  // With no names, so that each value is looked up among today's.
  return { key, kind, type, width, names: [] };
}
