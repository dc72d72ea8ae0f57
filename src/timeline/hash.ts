import { type Bitset, lowestBit } from "../ecs/bitset.ts";
import { type Column, isList } from "../ecs/column.ts";
import { Alive } from "../ecs/core-components.ts";
import type { NumberArray } from "../ecs/fields.ts";
import type { ListStorage } from "../ecs/list-storage.ts";
import { targetOf } from "../ecs/references.ts";
import type { EcsState } from "../ecs/state.ts";
import type { Store } from "../ecs/store.ts";
import { CORE_PARTS } from "../runtime/state/core-parts.ts";
import { elementTypeOf } from "../runtime/state/state-data.ts";
import type { StatePart } from "../runtime/state/state-part.ts";
import type { World } from "../runtime/world.ts";
import type { Scene } from "../scene/scene.ts";
import { Hasher } from "./hasher.ts";

/**
 * Sixteen hexadecimal digits that are equal for equal live states, on any JavaScript engine.
 * A field at its default adds nothing, so a new field or resource leaves old hashes as they were.
 * Nor does anything that was defined with `presentation: true`.
 */
export function hashWorld(world: World): string {
  const hasher = new Hasher();
  for (const [part, digest] of hashParts(world)) hasher.text(part).text(digest);
  return hasher.digest();
}

/** What `hashWorld` is made of, under names such as `random`, `has Position` and `Position.x`. */
export function hashParts(world: World): Map<string, string> {
  const parts = new Map([["tables", hashTables(world.scene)]]);
  for (const part of CORE_PARTS) {
    const saved = part.save(world);
    if (saved !== undefined) parts.set(part.name, JSON.stringify(saved));
  }
  for (const part of world.scene.catalogue.stateParts) {
    const data = part.hashed(world);
    if (data !== undefined) parts.set(labelOf(part), hashData(new Hasher(), data).digest());
  }
  for (const store of byName(world.state.stores, ({ definition }) => definition.name)) {
    if (store.definition.presentation || store.members.isEmpty()) continue;
    hashStore(parts, store, world.state);
  }
  return parts;
}

/** The name that a plugin's part has among `hashParts`. */
export function labelOf({ name }: StatePart): string {
  return `part ${name}`;
}

/** Each value goes in with its kind and size, so that no two shapes of data give one stream. */
function hashData(hasher: Hasher, data: unknown): Hasher {
  if (typeof data === "number") return hasher.text("number").number(data);
  if (typeof data !== "object" || data === null) return hasher.text(JSON.stringify(data));
  const type = elementTypeOf(data);
  if (type) return hasher.text(type).array(data as NumberArray);
  if (Array.isArray(data)) return data.reduce(hashData, hasher.text("list").word(data.length));
  const entries = byName(Object.entries(data), ([key]) => key);
  return hashData(hasher.text("object"), entries);
}

const tableHashes = new WeakMap<Scene, string>();

export function hashTables(scene: Scene): string {
  let hash = tableHashes.get(scene);
  if (hash === undefined) {
    const hasher = new Hasher();
    for (const [table, rows] of byName([...scene.layout.tables], ([{ name }]) => name)) {
      if (table.presentation) continue;
      for (const name of rows.names)
        hasher.text(JSON.stringify([table.name, name, rows.get(name)]));
    }
    hash = hasher.digest();
    tableHashes.set(scene, hash);
  }
  return hash;
}

function hashStore(parts: Map<string, string>, store: Store, state: EcsState): void {
  const { definition, members } = store;
  if (definition.kind === "component") {
    const hasher = new Hasher();
    for (let word = members.firstWord; word < members.endWord; word++) {
      if (members.words[word] !== 0) hasher.word(word).word(members.words[word]);
    }
    parts.set(`has ${definition.name}`, hasher.digest());
  }
  // Serials only tell references apart, and references are hashed by their targets.
  if (definition === Alive) return;
  for (const column of byName(store.columns, ({ key }) => key)) {
    const hasher = new Hasher();
    const any = isList(column)
      ? hashLists(hasher, column)
      : hashValues(hasher, column, members, state);
    if (any) parts.set(column.label, hasher.digest());
  }
}

/** Whether any member's value differs from the default. */
function hashValues(hasher: Hasher, column: Column, members: Bitset, state: EcsState): boolean {
  const { data, width, field } = column;
  const { kind } = field.shape;
  const { words, firstWord, endWord } = members;
  const initial = field.type === "f32" ? Math.fround(Number(field.initial)) : column.initialCode;
  const isPlain = kind !== "text" && kind !== "entity";
  let any = false;
  for (let word = firstWord; word < endWord; word++) {
    if (isPlain && words[word] === -1) {
      const start = word * 32 * width;
      while (word + 1 < endWord && words[word + 1] === -1) word++;
      if (hasher.elements(data, start, (word + 1) * 32 * width, initial ?? 0)) any = true;
      continue;
    }
    for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
      const first = (word * 32 + lowestBit(bits)) * width;
      for (let index = first; index < first + width; index++) {
        const value = kind === "entity" ? targetOf(state.serials, data[index]) : data[index];
        if (kind === "text") {
          if (state.strings.list[value] === field.initial) continue;
          hasher.word(index).text(state.strings.list[value]);
        } else {
          if (Object.is(value, initial)) continue;
          hasher.word(index).number(value);
        }
        any = true;
      }
    }
  }
  return any;
}

/** Whether any member's list has elements. Where they lie in the heap does not count. */
function hashLists(hasher: Hasher, column: ListStorage): boolean {
  const { element, members } = column;
  const { kind } = element.field.shape;
  let any = false;
  members.forEachId((id) => {
    const codes = column.codesOf(id);
    if (codes.length === 0) return;
    hasher.word(id).word(codes.length);
    for (const code of codes) {
      if (kind === "text") hasher.text(element.decode(code) as string);
      else hasher.number(kind === "entity" ? (element.decode(code) as number) : code);
    }
    any = true;
  });
  return any;
}

function byName<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}
