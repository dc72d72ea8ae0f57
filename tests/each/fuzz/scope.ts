// What a program can name at one place in its text.
import type { Component, Field, Fields } from "tickloom";
import type { Type } from "./code.ts";
import type { Dice } from "./dice.ts";
import { Side } from "./schema.ts";

/** A variable, a field or a constant. Reading it changes nothing. */
export interface Place {
  readonly text: string;
  readonly type: Type;
  readonly isWritable?: boolean;
  readonly isEntity?: boolean;
}

export interface Indexed extends Place {
  /** Absent if it is known only when the system runs, and may then be 0. */
  readonly length?: number;
  /** What follows the index, such as `.x` in a table of records. */
  readonly member?: string;
  /** An index outside it is not an error in the uncompiled function. */
  readonly isConstant?: boolean;
}

export interface RecordName {
  readonly text: string;
  readonly kind: "const" | "let" | "parameter";
}

/** Every record has these members. */
export const MEMBERS = { x: "float", y: "float", n: "whole", on: "bool" } as const;

/** `same` is the record that the helper was given first. */
export type Result = Type | "record" | "same" | "nothing";

export interface Helper {
  readonly name: string;
  /** `nums` is the entity's component. */
  readonly parameters: readonly (Type | "record" | "nums")[];
  readonly result: Result;
}

/** A statement that `break` can leave. */
export interface Target {
  readonly kind: "loop" | "switch" | "block";
  readonly label: string;
}

export interface Neighbourhood {
  /** The text of the option. */
  readonly option: string;
  readonly components: Readonly<Record<string, Component>>;
}

export interface Scope {
  /** Set if the program may loop over its neighbours. */
  readonly neighbourhood?: Neighbourhood;
  readonly dice: Dice;
  readonly locals: Place[];
  readonly records: RecordName[];
  readonly helpers: Helper[];
  readonly outer: readonly Place[];
  readonly arrays: readonly Indexed[];
  readonly targets: readonly Target[];
  readonly result: Result;
  /** The record that a helper with the result `same` gives back. */
  readonly given?: string;
  /** Whether the arguments of `run` are in reach. */
  readonly isInRun: boolean;
}

/** The scope of a block inside this one. */
export function inside(scope: Scope, changes: Partial<Scope> = {}): Scope {
  const { locals, records, helpers } = scope;
  return {
    ...scope,
    locals: [...locals],
    records: [...records],
    helpers: [...helpers],
    ...changes,
  };
}

export function addRecord(scope: Scope, record: RecordName): void {
  scope.records.push(record);
  for (const [key, type] of Object.entries(MEMBERS)) {
    scope.locals.push({ text: `${record.text}.${key}`, type, isWritable: true });
  }
}

export function typeOf({ shape, type }: Field): Type {
  if (shape.kind === "bool") return "bool";
  if (shape.kind === "enum")
    return shape.names.length === Object.keys(Side).length ? "side" : "mood";
  return shape.kind === "number" && type.startsWith("f") ? "float" : "whole";
}

export function fieldsOf(
  owner: string,
  { fields }: { fields: Fields },
  isWritable = false,
): Indexed[] {
  return Object.entries(fields).map(([key, field]) => ({
    text: `${owner}.${key}`,
    type: typeOf(field),
    length: field.length,
    isEntity: field.shape.kind === "entity",
    isWritable,
  }));
}
