import { constant } from "../ir/ir.ts";
import { type At, refuse } from "../refusal.ts";
import type { FunctionSource } from "../source/constants.ts";
import { isFunction, namesIn, type Syntax } from "../source/scope.ts";
import { targetOf, walk } from "../source/walk.ts";
import { bind } from "./bindings.ts";
import { expression, perform } from "./expressions.ts";
import { atNode, type Call, type Frame, type Return } from "./frame.ts";
import { Slot } from "./slot.ts";
import { statements } from "./statements.ts";
import type { Locals, Unit } from "./unit.ts";
import {
  boolean,
  type Callable,
  callable,
  isRecord,
  NOTHING,
  type Place,
  type Value,
} from "./values.ts";

/** Statements in a system, with its helpers inlined. Ballistics has about a thousand. */
const LARGEST_SYSTEM = 20_000;

/** A function that is compiled into each place that calls it. `locals` are those that it can see. */
export function inline(unit: Unit, source: FunctionSource, locals?: Locals): Callable {
  return callable((args, at, isUnused) => {
    demandInlinable(unit, source, at);
    const { assigned, returnCount } = survey(source);
    const { list, tail } = partsOf(source);
    const returns = isUnused ? undefined : [];
    const call: Call = { source, assigned, label: Symbol(), returns, isRunning: true };
    const frame: Frame = { unit, call, locals: { places: new Map(), outer: locals }, targets: [] };

    unit.calls.push(source);
    const parameters = source.syntax.params.filter((one) => !namesIn(one).includes("this"));
    for (const [index, parameter] of parameters.entries()) {
      bind(frame, parameter, args[index] ?? NOTHING, "parameter");
    }
    let value: Value = NOTHING;
    if (tail && returnCount <= 1) {
      statements(frame, list.slice(0, -1));
      if (isUnused) perform(frame, tail);
      else value = expression(frame, tail);
    } else {
      const body = unit.code.capture(() => statements(frame, list));
      const result = resultOf(unit, returns ?? [], args);
      unit.code.push({ kind: "block", label: call.label, body });
      value = result(at);
    }
    unit.calls.pop();
    call.isRunning = false;
    if (value.kind === "function") {
      refuse(
        atNode(frame, source.syntax),
        "it has a helper that returns a function. Return a number or a record.",
      );
    }
    return value;
  });
}

/** A function's statements, and the expression that it ends by returning. */
function partsOf({ syntax: { body } }: FunctionSource): { list: Syntax[]; tail: Syntax | null } {
  if (body?.type !== "BlockStatement") return { list: [], tail: body };
  const last = body.body.at(-1);
  return { list: body.body, tail: last?.type === "ReturnStatement" ? last.argument : null };
}

/** Has each `return` store its value, and gives the way to read it after the call. */
function resultOf(unit: Unit, returns: readonly Return[], args: readonly Value[]): Place["get"] {
  const first = returns[0]?.value ?? NOTHING;
  const isOneThing = returns.every(({ value }) => value === first);
  if (isOneThing && first === NOTHING) return () => NOTHING;
  const slot = new Slot(unit, { mayBeEmpty: true });
  // A helper that changes a record and hands it back gives that very record.
  const isHandedBack = isOneThing && isRecord(first) && args.includes(first);
  for (const { value, at, jump, body } of returns) {
    if (value === NOTHING) {
      refuse(at, "it has a helper that returns a value only sometimes. Return one here too.");
    }
    const store = () => slot.set(isHandedBack ? boolean(constant(true)) : value, at);
    // Storing can add to the body too, so the jump is looked for afterwards.
    const storing = unit.code.capture(store);
    body.splice(body.indexOf(jump), 0, ...storing);
  }
  return (at) => {
    const stored = slot.get(at);
    return isHandedBack ? first : stored;
  };
}

function demandInlinable(unit: Unit, { syntax, name }: FunctionSource, at: At): void {
  if (syntax.async || syntax.generator) {
    refuse(at, `${name} is async or a generator. Use a plain function.`);
  }
  // A helper may take a function that calls it again, but not without end.
  if (unit.calls.filter((source) => source.syntax === syntax).length > 2) {
    refuse(at, `${name} calls itself. Write a loop instead.`);
  }
  if (unit.code.size > LARGEST_SYSTEM) {
    refuse(
      at,
      `with its helpers written out it has over ${LARGEST_SYSTEM} steps. Call large helpers from a loop, or split the system.`,
    );
  }
}

const surveys = new WeakMap<Syntax, { assigned: Set<string>; returnCount: number }>();

/** The names that a function or its inner functions assign to, and how many `return`s it has itself. */
function survey({ syntax, scope }: FunctionSource) {
  const known = surveys.get(syntax);
  if (known) return known;
  const found = { assigned: new Set<string>(), returnCount: 0 };
  walk(syntax, scope, (node) => {
    const target = targetOf(node);
    if (target?.type === "Identifier") found.assigned.add(target.name);
  });
  walk(syntax, scope, (node) => {
    if (node.type === "ReturnStatement") found.returnCount++;
    return node === syntax || !isFunction(node);
  });
  surveys.set(syntax, found);
  return found;
}
