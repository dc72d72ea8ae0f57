// From syntax to the intermediate form. Whatever is outside the language is refused here.
import { type Body, constant, type Variable } from "../ir/ir.ts";
import type { At } from "../refusal.ts";
import type { FunctionSource } from "../source/constants.ts";
import { contextArgument, entityArgument, preparedArgument } from "./arguments.ts";
import { arrayOf } from "./members.ts";
import { type Neighbourhood, type NeighbourSource, neighboursOf } from "./neighbours.ts";
import { Slot } from "./slot.ts";
import { type Setting, Unit } from "./unit.ts";
import { callable, type Definition, demand, number, type Value } from "./values.ts";

/** What a call of `defineEach` says. */
export interface SystemSource {
  readonly run: FunctionSource;
  /** Components, resources and lists, under their keys. */
  readonly definitions: ReadonlyMap<string, Definition>;
  readonly precision: string;
  readonly neighbours: NeighbourSource | undefined;
}

/** One of the engine's functions of numbers. */
export interface Routine {
  readonly parameters: readonly Variable[];
  readonly body: Body;
  readonly result: Variable;
}

export function lowerSystem(
  setting: Setting,
  { run, definitions, precision }: SystemSource,
  neighbourhood: Neighbourhood | undefined,
): Body {
  const unit = new Unit(setting);
  const args = [
    entityArgument(unit, definitions),
    contextArgument(unit, precision, neighboursOf(unit, neighbourhood)),
    preparedArgument(unit),
  ];
  setting.inline(unit, run).call(args, atStartOf(run), true);
  unit.copies.check();
  return unit.code.body;
}

export function lowerRoutine(setting: Setting, source: FunctionSource): Routine {
  const unit = new Unit(setting);
  const { code } = unit;
  const at = atStartOf(source);
  const bits = (op: "highWord" | "fromHighWord") =>
    callable(([value], from) => number(code.op(op, demand("number", value, from))));
  function scratch(): Value {
    const slot = new Slot(unit);
    slot.set(number(constant(0)), at);
    return arrayOf("scratch", { length: () => constant(1), at: () => slot });
  }
  unit.primitives = new Map([
    ["highWord", bits("highWord")],
    ["fromHighWord", bits("fromHighWord")],
    ["REST", scratch()],
    ["LOG_REST", scratch()],
    // A lane with so large an angle has been left to the scalar body.
    ["takeManyTurns", callable(() => number(constant(0)))],
  ]);
  const parameters = source.syntax.params.map((): Variable => ({ type: "number" }));
  const args = parameters.map((parameter) => number(code.read(parameter)));
  const value = demand("number", setting.inline(unit, source).call(args, at), at);
  const result: Variable = { type: "number", isResult: true };
  code.push({ kind: "declare", variable: result, value });
  return { parameters, body: code.body, result };
}

export function atStartOf({ scope, syntax }: FunctionSource): At {
  return { text: scope.text, node: syntax };
}
