import { isLibraryOp, type Node, type Op, type Statement } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import { toNumber } from "./builtins.ts";
import { Slot } from "./slot.ts";
import type { Unit } from "./unit.ts";
import { boolean, demand, describe, number, scalarOf, type Value } from "./values.ts";

const ARITHMETIC: Readonly<Record<string, Op>> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "rem",
  "&": "bitAnd",
  "|": "bitOr",
  "^": "bitXor",
  "<<": "shl",
  ">>": "shr",
  ">>>": "ushr",
};

const REFUSED: Readonly<Record<string, string>> = {
  "**": 'it uses **, whose bits differ between JavaScript engines. Multiply, or import pow from "tickloom".',
  "??": "it uses ??, and nothing here can be undefined. Leave it out.",
};

/** `+`, `-` or `~` */
export function unary(unit: Unit, operator: string, value: Value, at: At): Value {
  if (operator === "+") return toNumber(unit, value, at);
  const operand = demand("number", value, at);
  return number(
    operator === "-" ? unit.code.op("neg", operand) : unit.code.op("bitXor", operand, -1),
  );
}

export function binary(unit: Unit, operator: string, left: Value, right: Value, at: At): Value {
  const { code } = unit;
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = equal(unit, left, right, at);
    return boolean(operator.startsWith("!") ? code.op("not", isEqual) : isEqual);
  }
  const order = /^[<>]=?$/.test(operator) ? (operator.endsWith("=") ? "le" : "lt") : undefined;
  const op = order ?? ARITHMETIC[operator] ?? refuseOperator(operator, at);
  const [a, b] = [demand("number", left, at), demand("number", right, at)];
  if (order) return boolean(operator.startsWith("<") ? code.op(op, a, b) : code.op(op, b, a));
  return number(code.op(op, a, b));
}

export function equal({ code }: Unit, left: Value, right: Value, at: At): Node {
  const [a, b] = [scalarOf(left), scalarOf(right)];
  if (a && a.kind === b?.kind) return code.op("eq", a.node, b.node);
  const kinds = [left.kind, right.kind];
  const advice = kinds.includes("nothing")
    ? "Let a number such as 0 or -1 stand for none."
    : kinds.includes("name")
      ? 'An enum field reads as its name, so compare it with a string such as "west".'
      : "Compare two numbers, two booleans or two names.";
  return refuse(at, `${written(at)} compares ${describe(left)} with ${describe(right)}. ${advice}`);
}

export function refuseOperator(operator: string, at: At): never {
  return refuse(
    at,
    REFUSED[operator] ??
      `it uses the operator "${operator}". Work with numbers alone, or use defineSystem.`,
  );
}

/** `test ? yes() : no()`. Arms that only compute are both worked out, which is cheaper than a branch. */
export function choose(
  unit: Unit,
  test: Node,
  arms: readonly [() => Value, () => Value],
  at: At,
): Value {
  const { code } = unit;
  const values: Value[] = [];
  const [yes, no] = arms.map((arm) =>
    code.capture(() => {
      const value = arm();
      values.push(scalarOf(value) ?? value);
    }),
  );
  const [a, b] = values;
  if ("node" in a && "node" in b && a.kind === b.kind && [...yes, ...no].every(isCheap)) {
    for (const statement of [...yes, ...no]) code.body.push(statement);
    return { kind: a.kind, node: select(unit, test, a.node, b.node) };
  }
  const result = a === b ? undefined : new Slot(unit);
  code.capture(() => result?.set(a, at), yes);
  code.capture(() => result?.set(b, at), no);
  code.push({ kind: "if", test, yes, no });
  return result?.get(at) ?? a;
}

function select({ code }: Unit, test: Node, yes: Node, no: Node): Node {
  if (no === test && no.type === "boolean") return code.op("and", test, yes);
  return yes === test ? code.op("or", test, no) : code.op("select", test, yes, no);
}

function isCheap(statement: Statement): boolean {
  return (
    statement.kind === "define" && !isLibraryOp(statement.node.op) && statement.node.op !== "rem"
  );
}
