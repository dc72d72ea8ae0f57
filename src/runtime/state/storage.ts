import { type $ZodType, safeParse } from "zod/v4/core";
import { describeIssue, zodMessages } from "../../text/zod-messages.ts";
import { frozenJson, type Json } from "../json.ts";

/** Names a value that outlives scenes. */
export interface StorageKey<Value = unknown> {
  readonly name: string;
  readonly schema: $ZodType<Value>;
  readonly persistent: boolean;
  merge?(kept: Value, value: Value): Value;
}

export interface KeyOptions<Value = unknown> {
  /** IO keeps the value between visits. */
  readonly persistent?: boolean;
  /**
   * What IO is to keep when the game sets `value` and it has `kept` already, such as `Math.max` for a
   * best score. `kept` may come from another tab, or from before a rewind. Merging a value in twice
   * must give the same as merging it once.
   */
  merge?(kept: Value, value: Value): Value;
}

/** `schema` is a zod schema of JSON data. It gives the key its type and screens what IO kept. */
export function defineKey<Value>(
  name: string,
  schema: $ZodType<Value>,
  { persistent = false, merge }: KeyOptions<NoInfer<Value>> = {},
): StorageKey<Value> {
  if (merge && !persistent) {
    throw new Error(`Storage key "${name}": only a kept value is merged. Add persistent: true.`);
  }
  return { name, schema, persistent, ...(merge && { merge }) };
}

/** A change that IO should keep. */
export interface StorageChange {
  readonly key: string;
  /** Undefined when the key was unset. */
  readonly value: Json | undefined;
  /** What the world held until now. If IO has something else, the world has never seen that. */
  readonly previous?: Json;
  /**
   * For a key that merges: what to keep in place of `value`, given what is kept now. Undefined if the
   * key's schema does not accept `kept`.
   */
  merge?(kept: Json, value: Json): Json | undefined;
  /** What was kept under this key before, if the key's schema does not accept it. */
  readonly unreadable?: Json;
}

/** Values that outlive scenes. They are frozen: to change one, `set` it again. */
export class Storage {
  /** @internal */
  values: Map<string, Json>;
  /** @internal To persistent keys, in this tick. */
  readonly changes: StorageChange[] = [];
  readonly #beforeWrite: () => void;

  /** @internal */
  constructor(beforeWrite: () => void) {
    this.values = new Map();
    this.#beforeWrite = beforeWrite;
  }

  /** The key's value. An error where `getOption` would give undefined. */
  get<Value>(key: StorageKey<Value>): Value {
    const value = this.getOption(key);
    if (value !== undefined) return value;
    throw new Error(`Storage has nothing under "${key.name}". Set it first, or use getOption.`);
  }

  /** Undefined if the key is not set, or was kept with a value that its schema does not accept. */
  getOption<Value>(key: StorageKey<Value>): Value | undefined {
    const value = this.values.get(key.name);
    return value !== undefined && fits(key, value) ? (value as Value) : undefined;
  }

  /** Keeps a frozen copy of `value`. An error if the key's schema does not accept it. */
  set<Value>(key: StorageKey<Value>, value: NoInfer<Value>): void {
    this.#write(key, checked(key, value, `Storage key "${key.name}"`));
  }

  /** Removes the key's value. If the key is persistent, IO is told to drop it too. */
  unset(key: StorageKey): void {
    this.#write(key, undefined);
  }

  #write(key: StorageKey, value: Json | undefined): void {
    this.#beforeWrite();
    const old = this.values.get(key.name);
    if (old === value) return;
    if (value === undefined) this.values.delete(key.name);
    else this.values.set(key.name, value);
    if (!key.persistent) return;
    const lost = old !== undefined && !fits(key, old);
    this.changes.push({
      key: key.name,
      value,
      previous: old,
      ...(key.merge && { merge: (kept, value) => merged(key, kept, value) }),
      ...(lost && { unreadable: old }),
    });
  }
}

function merged(key: StorageKey, kept: Json, value: Json): Json | undefined {
  if (!fits(key, kept)) return undefined;
  return checked(key, key.merge?.(kept, value), `The merge of storage key "${key.name}"`);
}

function checked(key: StorageKey, value: unknown, source: string): Json {
  const { data, error } = safeParse(key.schema, value, zodMessages);
  if (error) throw new Error(`${source}: ${describeIssue(error.issues[0])}`);
  return frozenJson(data, `The value for "${key.name}"`);
}

function fits(key: StorageKey, value: Json): boolean {
  return safeParse(key.schema, value).success;
}
