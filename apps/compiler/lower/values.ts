// What an expression is while it is compiled. Only scalars exist when the code runs.
import type { Fields } from "tickloom";
import type { Node } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";

export interface Scalar {
  /** A `name` is a string, held as its place among the manifest's names. */
  readonly kind: "number" | "boolean" | "name";
  readonly node: Node;
  /** Set for a string that is known now. */
  readonly text?: string;
}

/** A record, a component, an array: anything with members. */
export interface Structure {
  readonly kind: "object";
  /** For messages. */
  readonly label: string;
  readonly keys: readonly string[];
  member(key: string, at: At): Place | undefined;
  readonly elements?: Elements;
  /** For a record that the function made: how many were made before it. */
  readonly birth?: number;
  readonly isConstant?: boolean;
  /** Set for the record of a `let`, whose members the next assignment overwrites. */
  readonly heldBy?: { readonly isRunning: boolean };
  /** For a prepared value, which is a number unless it is used as an array. */
  asNumber?(): Node;
}

export interface Elements {
  length(): Node;
  /** The index has been checked. */
  at(index: Node, at: At): Place;
}

export interface Callable {
  readonly kind: "function";
  /** With `isUnused`, a helper need not return a value. */
  call(args: readonly Value[], at: At, isUnused?: boolean): Value;
}

export interface Definition {
  readonly kind: "component" | "event" | "resource" | "list";
  readonly name: string;
  readonly fields: Fields;
  /** As in `Position({ x: 3 })`. */
  readonly values?: Value;
}

export const NOTHING = { kind: "nothing" } as const;

export type Value = Scalar | Structure | Callable | Definition | typeof NOTHING;

/** A variable or a member. */
export interface Place {
  get(at: At): Value;
  /** A record born after `since` is new: nothing else can reach it. */
  set(value: Value, at: At, since?: number): void;
}

const KINDS: Record<Value["kind"], string> = {
  number: "a number",
  boolean: "true or false",
  name: "a string",
  object: "an object",
  function: "a function",
  component: "a component",
  event: "an event",
  resource: "a resource",
  list: "a list",
  nothing: "undefined",
};

export function describe({ kind }: Pick<Value, "kind">): string {
  return KINDS[kind];
}

export function number(node: Node): Scalar {
  return { kind: "number", node };
}

export function boolean(node: Node): Scalar {
  return { kind: "boolean", node };
}

export function callable(call: Callable["call"]): Callable {
  return { kind: "function", call };
}

/** The value as a scalar, if it can be one. */
export function scalarOf(value: Value): Scalar | undefined {
  if (value.kind === "object") return value.asNumber && number(value.asNumber());
  return "node" in value ? value : undefined;
}

export function demand(kind: Scalar["kind"], value: Value = NOTHING, at: At): Node {
  const scalar = scalarOf(value);
  if (scalar?.kind === kind) return scalar.node;
  const advice = value.kind === "boolean" ? "Write flag ? 1 : 0." : "Make the types agree.";
  return refuse(
    at,
    `${written(at)} has ${describe(value)} where ${KINDS[kind]} is needed. ${advice}`,
  );
}

export function readOnly(get: (at: At) => Value, advice: string): Place {
  return {
    get,
    set: (_, at) => refuse(at, `it changes ${written(at)}, which is read-only. ${advice}`),
  };
}
