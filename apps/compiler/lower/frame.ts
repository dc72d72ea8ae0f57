import type { Label, Statement } from "../ir/ir.ts";
import { type At, refuse } from "../refusal.ts";
import type { FunctionSource } from "../source/constants.ts";
import type { Syntax } from "../source/scope.ts";
import type { Locals, Unit } from "./unit.ts";
import type { Place, Value } from "./values.ts";

/** One inlined call of a function. */
export interface Call {
  readonly source: FunctionSource;
  /** The names that something in the function assigns to. */
  readonly assigned: ReadonlySet<string>;
  /** What `return` breaks to. */
  readonly label: Label;
  /** Absent if the call's value is not used. */
  readonly returns: Return[] | undefined;
  isRunning: boolean;
}

/** One `return`, whose value is stored once all of them are known. */
export interface Return {
  readonly value: Value;
  readonly at: At;
  /** The statement that leaves, and the body that it is in. */
  readonly jump: Statement;
  readonly body: Statement[];
}

/** A loop, a switch or a labelled block. */
export interface JumpTarget {
  readonly name?: string;
  /** Whether a `break` with no name leaves it. */
  readonly takesBreak: boolean;
  readonly exit: Label;
  readonly next?: Label;
}

/** Where in the source the compiler is. */
export interface Frame {
  readonly unit: Unit;
  readonly call: Call;
  readonly locals: Locals;
  /** The innermost first. */
  readonly targets: readonly JumpTarget[];
}

export function atNode({ call }: Frame, node: Syntax): At {
  return { text: call.source.scope.text, node };
}

export function localNamed(frame: Frame, name: string): Place | undefined {
  for (let locals: Locals | undefined = frame.locals; locals; locals = locals.outer) {
    const place = locals.places.get(name);
    if (place) return place;
  }
  return undefined;
}

export function inBlock(frame: Frame, target?: JumpTarget): Frame {
  const targets = target ? [target, ...frame.targets] : frame.targets;
  return { ...frame, locals: { places: new Map(), outer: frame.locals }, targets };
}

const OR_SYSTEM = "or use defineSystem.";
const UNSUPPORTED: Readonly<Partial<Record<Syntax["type"], string>>> = {
  ArrayExpression: `it creates an array. Keep the values in local variables, ${OR_SYSTEM}`,
  NewExpression: `it creates an object with "new". Use a record such as { x, y }, ${OR_SYSTEM}`,
  TemplateLiteral: `it builds a string. Emit an event and build it in a watcher, ${OR_SYSTEM}`,
  ThisExpression: 'it uses "this". Pass what it needs as an argument.',
  ChainExpression: 'it uses "?.", and nothing here can be undefined. Use ".".',
  RestElement: 'it gathers values with "...". Name each of them.',
  SpreadElement: 'it spreads arguments with "...". Pass each of them.',
  ThrowStatement: `it throws. Emit an event instead, ${OR_SYSTEM}`,
  TryStatement: `it uses "try". Test for the case with "if", ${OR_SYSTEM}`,
  ForInStatement: 'it loops with "for…in". Count with a for loop, or name each member.',
  ClassDeclaration: "it declares a class. Use a record and plain functions.",
};

export function unsupported(frame: Frame, node: Syntax): never {
  const construct = node.type.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const problem =
    UNSUPPORTED[node.type] ??
    `it has a construct outside the language: ${construct}. Use plain arithmetic, ${OR_SYSTEM}`;
  return refuse(atNode(frame, node), problem);
}
