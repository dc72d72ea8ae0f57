import type { LibraryOp, Op } from "./ir.ts";

type Template = (...args: string[]) => string;

const infix =
  (operator: string): Template =>
  (a, b) =>
    `(${a} ${operator} ${b})`;
const math =
  (name: string): Template =>
  (...args) =>
    `Math.${name}(${args.join(", ")})`;

export type PlainOp = Exclude<Op, LibraryOp | "highWord" | "fromHighWord">;

/** What each operation means. The scalar body is written with these, and constants are folded by them. */
export const JAVASCRIPT: Readonly<Record<PlainOp, Template>> = {
  add: infix("+"),
  sub: infix("-"),
  mul: infix("*"),
  div: infix("/"),
  rem: infix("%"),
  neg: (a) => `(-${a})`,
  sqrt: math("sqrt"),
  abs: math("abs"),
  min: math("min"),
  max: math("max"),
  sign: math("sign"),
  floor: math("floor"),
  ceil: math("ceil"),
  round: math("round"),
  trunc: math("trunc"),
  fround: math("fround"),
  imul: math("imul"),
  int32: (a) => `(${a} | 0)`,
  bitAnd: infix("&"),
  bitOr: infix("|"),
  bitXor: infix("^"),
  shl: infix("<<"),
  shr: infix(">>"),
  ushr: infix(">>>"),
  lt: infix("<"),
  le: infix("<="),
  eq: infix("==="),
  truthy: (a) => `(!!${a})`,
  not: (a) => `(!${a})`,
  and: infix("&&"),
  or: infix("||"),
  select: (test, yes, no) => `(${test} ? ${yes} : ${no})`,
};

export function literal(value: number | boolean): string {
  if (Object.is(value, -0)) return "(-0)";
  return Number(value) < 0 ? `(${value})` : String(value);
}
