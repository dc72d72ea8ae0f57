import { constant, type LibraryOp, type Node, type Op } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import { globalNamed } from "../source/constants.ts";
import type { Unit } from "./unit.ts";
import {
  boolean,
  demand,
  describe,
  NOTHING,
  number,
  type Scalar,
  scalarOf,
  type Value,
} from "./values.ts";

type Builtin = (unit: Unit, args: readonly Value[], at: At) => Value;

function numbers(count: number, args: readonly Value[], at: At): Node[] {
  return Array.from({ length: count }, (_, index) => demand("number", args[index], at));
}

const simple =
  (op: Op, count = 1): Builtin =>
  ({ code }, args, at) =>
    number(code.op(op, ...numbers(count, args, at)));

const extreme =
  (op: "min" | "max"): Builtin =>
  ({ code }, args, at) =>
    number(numbers(Math.max(1, args.length), args, at).reduce((a, b) => code.op(op, a, b)));

const test =
  (write: (unit: Unit, value: Node) => Node): Builtin =>
  (unit, args, at) =>
    boolean(unit.code.exactly(() => write(unit, demand("number", args[0], at))));

const notANumber = ({ code }: Unit, value: Node) => code.op("not", code.op("eq", value, value));
const finite = ({ code }: Unit, value: Node) => code.op("lt", code.op("abs", value), Infinity);

/** The functions of JavaScript itself that the language has. */
export const BUILTINS = new Map<unknown, Builtin>([
  ...(["sqrt", "abs", "floor", "ceil", "round", "trunc", "sign", "fround"] as const).map(
    (name) => [Math[name], simple(name)] as const,
  ),
  [Math.imul, simple("imul", 2)],
  [Math.min, extreme("min")],
  [Math.max, extreme("max")],
  [Boolean, (unit, [value = NOTHING], at) => boolean(toBoolean(unit, value, at))],
  [Number.isNaN, test(notANumber)],
  [Number.isFinite, test(finite)],
  [globalNamed("isNaN"), test(notANumber)],
  [globalNamed("isFinite"), test(finite)],
  [
    Number.isInteger,
    test((unit, value) =>
      unit.code.op(
        "and",
        finite(unit, value),
        unit.code.op("eq", unit.code.op("trunc", value), value),
      ),
    ),
  ],
]);

/** A call of the engine's `sin`, `pow` or one of their kin. */
export function callLibrary(
  unit: Unit,
  op: LibraryOp,
  arity: number,
  args: readonly Value[],
  at: At,
): Value {
  const { code, setting } = unit;
  const operands = numbers(arity, args, at);
  if (op === "sin" || op === "cos" || op === "tan") {
    const { largeAngle } = setting.engine;
    const isLarge = code.exactly(() => code.op("lt", largeAngle, code.op("abs", operands[0])));
    code.branch(isLarge, () => unit.defer(at, `${op} of over ${largeAngle} radians`));
  }
  return number(code.op(op, ...operands));
}

export function toNumber({ code }: Unit, value: Value, at: At): Scalar {
  return number(
    value.kind === "boolean" ? code.op("select", value.node, 1, 0) : demand("number", value, at),
  );
}

/** Whether a value counts as true. */
export function toBoolean({ code }: Unit, value: Value, at: At): Node {
  const scalar = scalarOf(value);
  if (scalar?.kind === "boolean") return scalar.node;
  if (scalar?.kind === "number") return code.op("truthy", scalar.node);
  if (value.kind === "nothing") return constant(false);
  return refuse(
    at,
    `it tests ${written(at)}, which is ${describe(value)}. Test a number, or compare with ===.`,
  );
}
