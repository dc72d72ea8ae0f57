import { frozenJson } from "../../runtime/json.ts";
import { isObject } from "../../scene/problems.ts";
import type { StoredScene } from "../files/schemas.ts";
import { type Edits, nameTaken } from "./edits.ts";

type Written = Record<string, unknown>;

/** Edits the scene in a file, so that its prefabs and tables keep step with the state. */
export function sceneEditor(data: StoredScene["data"]): Edits {
  const { resources, tables, prefabs, entities } = data as Record<
    "resources" | "tables" | "prefabs",
    Written
  > & { entities: unknown[] };
  // Found afresh for each call, since the one before may have replaced a prefab.
  const entries = () => withChildren([...Object.values(prefabs), ...entities]);
  const allOf = (key: string) =>
    entries()
      .map((entry) => entry[key])
      .filter(isObject);
  const holders = () => [resources, ...allOf("components")];
  const under = (name: string, all: Written[]) =>
    all.map((held) => own(held, name)).filter(isObject);
  const valuesOf = (owner: string) => [
    ...under(owner, holders()),
    // A relation's fields are written under each target.
    ...under(owner, allOf("relations")).flatMap((targets) =>
      Object.values(targets).filter(isObject),
    ),
  ];
  return {
    rename(from, to) {
      for (const held of [...holders(), ...allOf("relations"), tables]) moveKey(held, from, to);
    },
    remove(name) {
      for (const held of [...holders(), ...allOf("relations"), tables]) delete held[name];
    },
    renameField(owner, from, to) {
      for (const values of valuesOf(owner)) moveKey(values, from, to);
    },
    removeField(owner, field) {
      for (const values of valuesOf(owner)) delete values[field];
    },
    convertField(owner, field, convert) {
      for (const values of valuesOf(owner)) {
        if (!Object.hasOwn(values, field)) continue;
        values[field] = convertWritten(values[field], convert as (value: unknown) => unknown);
      }
    },
    renamePrefab(from, to) {
      moveKey(prefabs, from, to);
      for (const entry of entries()) {
        for (const key of ["prefab", "extends"]) if (entry[key] === from) entry[key] = to;
      }
    },
    convertPrefab(name, convert) {
      const prefab = own(prefabs, name);
      if (!isObject(prefab)) return;
      prefabs[name] = thawed(convert(prefab as never), `The prefab "${name}"`);
      if (!isObject(prefabs[name])) throw new Error(`convertPrefab must give "${name}" back.`);
    },
    removePrefab(name) {
      const gone = new Set<unknown>([name]);
      // The loop meets those that it adds.
      for (const base of gone) {
        for (const [key, prefab] of Object.entries(prefabs)) {
          if (isObject(prefab) && prefab.extends === base) gone.add(key);
        }
        delete prefabs[base as string];
      }
      const isGone = (entry: unknown): entry is Written =>
        isObject(entry) && gone.has(entry.prefab);
      for (const children of allOf("children")) {
        for (const key of Object.keys(children)) if (isGone(children[key])) delete children[key];
      }
      for (const entry of entities.filter(isGone)) vacate(entry);
    },
    convertTable(name, convert) {
      const rows = own(tables, name);
      if (!isObject(rows)) return;
      tables[name] = thawed(convert(rows as never), `The table "${name}"`);
      if (!isObject(tables[name])) throw new Error(`convertTable must give the rows of "${name}".`);
    },
    addRows(name, rows) {
      const had = own(tables, name) as Written | undefined;
      tables[name] = thawed({ ...rows, ...had }, `The table "${name}"`);
    },
  };
}

/** A checked copy, which the next call may edit. */
function thawed(value: unknown, what: string): unknown {
  return JSON.parse(JSON.stringify(frozenJson(value, what)));
}

function withChildren(roots: readonly unknown[]): Written[] {
  const entries = roots.filter(isObject);
  // The loop meets those that it adds.
  for (const { children } of entries) {
    if (!isObject(children)) continue;
    for (const child of Object.values(children)) if (isObject(child)) entries.push(child);
  }
  return entries;
}

/** Makes an entry spawn nothing. Its pool stays, so that those after it keep their ids. */
function vacate(entry: Written): void {
  const pool = entry.pool === true ? (entry.count ?? 1) : entry.pool;
  for (const key of Object.keys(entry)) delete entry[key];
  Object.assign(entry, { count: 0 }, pool ? { pool } : {});
}

/** Converts a constant, each element of an array, or each constant of a draw. */
function convertWritten(written: unknown, convert: (value: unknown) => unknown): unknown {
  if (Array.isArray(written)) return written.map((element) => convertWritten(element, convert));
  if (!isObject(written)) return convert(written);
  const draws = Object.entries(written).map(([draw, constants]) => {
    const converted = convertWritten(constants, convert);
    const ends = draw === "between" && Array.isArray(converted) ? converted : [];
    if (typeof ends[0] === "number" && ends[0] > ends[1]) ends.reverse();
    return [draw, converted];
  });
  return Object.fromEntries(draws);
}

function own(object: Written, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Keeps the order of keys, in which a scene's random values are drawn. */
function moveKey(object: Written, from: string, to: string): void {
  if (!Object.hasOwn(object, from) || from === to) return;
  if (Object.hasOwn(object, to)) throw nameTaken(from, to);
  const entries = Object.entries(object);
  for (const [key] of entries) delete object[key];
  for (const [key, value] of entries) object[key === from ? to : key] = value;
}
