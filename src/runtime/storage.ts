import { type $ZodType, safeParse } from "zod/v4/core";
import { describeIssue, zodMessages } from "../text/zod-messages.ts";
import { frozenJson, type Json } from "./json.ts";

/** Names a value that outlives scenes. */
export interface StorageKey<Value = unknown> {
  readonly name: string;
  readonly schema: $ZodType<Value>;
  readonly persistent: boolean;
}

export interface KeyOptions {
  /** IO keeps the value between visits. */
  readonly persistent?: boolean;
}

/** `schema` is a zod schema of JSON data. It gives the key its type and screens what IO kept. */
export function defineKey<Value>(
  name: string,
  schema: $ZodType<Value>,
  options: KeyOptions = {},
): StorageKey<Value> {
  return { name, schema, persistent: options.persistent ?? false };
}

/** A change that IO should keep. */
export interface StorageChange {
  readonly key: string;
  /** Undefined when the key was unset. */
  readonly value: Json | undefined;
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

  set<Value>(key: StorageKey<Value>, value: NoInfer<Value>): void {
    const { data, error } = safeParse(key.schema, value, zodMessages);
    if (error) throw new Error(`Storage key "${key.name}": ${describeIssue(error.issues[0])}`);
    this.#write(key, frozenJson(data, `The value for "${key.name}"`));
  }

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
    this.changes.push({ key: key.name, value, ...(lost && { unreadable: old }) });
  }
}

function fits(key: StorageKey, value: Json): boolean {
  return safeParse(key.schema, value).success;
}
