import { Bitset } from "../../ecs/bitset.ts";
import { Alive } from "../../ecs/core-components.ts";
import { ARRAY_TYPES, type NumberArray, type NumberType } from "../../ecs/fields.ts";
import { RESOURCE_ID } from "../../ecs/store.ts";
import { type ColumnValues, takeColumn } from "./column-values.ts";
import { damaged } from "./container.ts";
import type { StoredField, StoredStore, StoredWorld } from "./schemas.ts";
import { decodeStateParts, type SavedStatePart, type Source } from "./state-parts.ts";

/** A file's world with its binary data taken apart, before it meets today's definitions. */
export interface SavedState extends Omit<StoredWorld, "parts" | "stateParts"> {
  stores: SavedStore[];
  stateParts: SavedStatePart[];
}

export interface SavedStore extends Omit<StoredStore, "fields"> {
  /** Its members, as the words of a bitset from `firstWord` on, and as a list. */
  readonly words: NumberArray;
  readonly ids: Uint32Array;
  readonly columns: readonly SavedColumn[];
}

export interface SavedColumn extends ColumnValues {
  readonly field: StoredField;
}

export function decodeState(file: string, stored: StoredWorld, binary: Uint8Array): SavedState {
  const { parts, stateParts = [], ...rest } = stored;
  if (new Set(parts.map(({ name }) => name)).size < parts.length) {
    throw damaged(file, "a component is stored twice.");
  }
  let offset = 0;
  const take = (type: NumberType, length: number) => {
    const Type = ARRAY_TYPES[type];
    const start = offset;
    offset += length * Type.BYTES_PER_ELEMENT;
    if (offset > binary.length) throw damaged(file, "its columns end early.");
    // A copy, since the bytes need not be aligned for their type.
    return new Type(binary.slice(start, offset).buffer);
  };
  const stores = parts.map((part) => decodeStore(part, { file, take }));
  return { ...rest, stores, stateParts: decodeStateParts(stateParts, { file, take }) };
}

/** The store whose members are the living, and whose one column holds their serials. */
export function livingIn({ stores }: SavedState): SavedStore | undefined {
  return stores.find(({ name }) => name === Alive.name);
}

function decodeStore({ fields, ...store }: StoredStore, { file, take }: Source): SavedStore {
  const { name, kind, firstWord, endWord } = store;
  if (firstWord >= endWord) throw damaged(file, `${name} has members beyond the scene's capacity.`);
  const words = take("i32", endWord - firstWord);
  const members = new Bitset(words.length * 32);
  members.words.set(words);
  members.widen(0, words.length);
  const ids = members.toIds().map((id) => id + firstWord * 32);
  if (kind === "resource" && (endWord > 1 || ids.length !== 1 || ids[0] !== RESOURCE_ID)) {
    throw damaged(file, `the resource ${name} is not stored once.`);
  }
  const columns = fields.map((field) => ({ field, ...takeColumn(field, ids.length, take) }));
  return { ...store, words, ids, columns };
}
