import { type At, refuse } from "../refusal.ts";
import type { FunctionSource } from "../source/constants.ts";
import { isFunction, type Syntax } from "../source/scope.ts";
import { targetOf, walk } from "../source/walk.ts";
import { bind } from "./bindings.ts";
import { expression, perform } from "./expressions.ts";
import { atNode, type Call, type Frame } from "./frame.ts";
import { Slot } from "./slot.ts";
import { block, statements } from "./statements.ts";
import type { Locals, Unit } from "./unit.ts";
import { type Callable, callable, NOTHING, type Value } from "./values.ts";

/** Statements in a system, with its helpers inlined. Ballistics has about a thousand. */
const LARGEST_SYSTEM = 20_000;

/** A function that is compiled into each place that calls it. `locals` are those that it can see. */
export function inline(unit: Unit, source: FunctionSource, locals?: Locals): Callable {
  return callable((args, at, isUnused) => {
    demandInlinable(unit, source, at);
    const { assigned, returns } = survey(source);
    const { body } = source.syntax;
    const list: readonly Syntax[] = body?.type === "BlockStatement" ? body.body : [];
    const last = list.at(-1);
    const tail =
      body?.type === "BlockStatement"
        ? last?.type === "ReturnStatement"
          ? last.argument
          : null
        : body;
    const endsOnce = tail && returns <= 1;
    const result = isUnused || endsOnce ? undefined : new Slot(unit, { mayBeEmpty: true });
    const call: Call = {
      source,
      assigned,
      label: Symbol(),
      result,
      births: unit.births,
      isRunning: true,
    };
    const frame: Frame = { unit, call, locals: { places: new Map(), outer: locals }, targets: [] };

    unit.calls.push(source);
    for (const [index, parameter] of source.syntax.params.entries()) {
      bind(frame, parameter, args[index] ?? NOTHING, { kind: "parameter" });
    }
    let value: Value = NOTHING;
    if (endsOnce) {
      statements(frame, list.slice(0, -1));
      if (isUnused) perform(frame, tail);
      else value = expression(frame, tail);
    } else {
      block(frame, () => statements(frame, list), "block", call.label);
      value = result?.get(at) ?? NOTHING;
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

const surveys = new WeakMap<Syntax, { assigned: Set<string>; returns: number }>();

/** The names that a function or its inner functions assign to, and how many `return`s it has itself. */
function survey({ syntax, scope }: FunctionSource) {
  const known = surveys.get(syntax);
  if (known) return known;
  const found = { assigned: new Set<string>(), returns: 0 };
  walk(syntax, scope, (node) => {
    const target = targetOf(node);
    if (target?.type === "Identifier") found.assigned.add(target.name);
  });
  walk(syntax, scope, (node) => {
    if (node.type === "ReturnStatement") found.returns++;
    return node === syntax || !isFunction(node);
  });
  surveys.set(syntax, found);
  return found;
}
