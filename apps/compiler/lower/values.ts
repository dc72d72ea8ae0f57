// What an expression is while it is compiled. Only scalars exist when the code runs.
import type { Label, Node } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import type { Defined } from "../source/constants.ts";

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
  /** For `neighbours`: writes a loop, and has `visit` write its body. */
  scan?(visit: (element: Structure, exit: Label) => void, at: At): void;
  /** For a neighbour, which never changes: the numbers that a variable holds in its place. */
  readonly handle?: Handle;
  /** For a constant: the member whose key is known only when the code runs. */
  pick?(key: Scalar, at: At): Value;
  /** Set for the record of a `let`, whose members the next assignment overwrites. */
  readonly heldBy?: { readonly isRunning: boolean };
  /** For a prepared value, which is a number unless it is used as an array. */
  asNumber?(): Node;
}

export interface Handle {
  readonly nodes: readonly Node[];
  /** What other such numbers stand for. */
  open(nodes: readonly Node[]): Structure;
}

export interface Elements {
  length(): Node;
  /** Set for an array of the engine's own, whose indexes are not checked. */
  readonly isTrusted?: boolean;
  /** The index has been checked. */
  at(index: Node, at: At): Place;
}

export interface Callable {
  readonly kind: "function";
  /** With `isUnused`, a helper need not return a value. */
  call(args: readonly Value[], at: At, isUnused?: boolean): Value;
}

export interface Definition extends Defined {
  /** As in `Position({ x: 3 })`. */
  readonly values?: Value;
}

export const NOTHING = { kind: "nothing" } as const;

export type Value = Scalar | Structure | Callable | Definition | typeof NOTHING;

/** A variable or a member. */
export interface Place {
  get(at: At): Value;
  set(value: Value, at: At): void;
  /** For a variable: says that it will be given this, so that a loop can read it above that place. */
  expect?(handle: Handle): void;
  /** For a variable that may hold nothing yet, which counts as false. */
  test?(at: At, truthOf: (value: Value) => Node): Node;
}

const KINDS: Record<Value["kind"], string> = {
  number: "a number",
  boolean: "true or false",
  name: "a string",
  object: "a record",
  function: "a function",
  component: "a component",
  event: "an event",
  resource: "a resource",
  list: "a list",
  nothing: "undefined",
};

export function describe(value: Pick<Value, "kind">): string {
  if ("asNumber" in value) return 'a value from "prepare"';
  if ("handle" in value) return "a neighbour";
  if ("scan" in value) return "the neighbours";
  return "elements" in value ? "an array" : KINDS[value.kind];
}

export function isRecord(value: Value): value is Structure & { readonly elements: undefined } {
  return value.kind === "object" && !value.elements && !value.scan;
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

export const STATE_ADVICE =
  "State outside the world would not rewind. Keep it in a component or a resource.";

export function readOnly(get: (at: At) => Value, advice: string): Place {
  return {
    get,
    set: (_, at) => refuse(at, `it changes ${written(at)}, which is read-only. ${advice}`),
  };
}
