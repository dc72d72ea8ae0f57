// Each piece of a program has two texts, so that `precision: "f32"` has a reference in plain JavaScript.

export interface Code {
  readonly written: string;
  /** With `Math.fround` wherever docs/kernels.md says that 32-bit arithmetic rounds. */
  readonly rounded: string;
}

/** A `float` is one by the manual's rule, whatever its value. `side` and `mood` are enums. */
export type Type = "whole" | "float" | "bool" | "side" | "mood";

export interface Expression extends Code {
  readonly type: Type;
}

type Part = Code | string | number;

export function code(texts: readonly string[], ...parts: Part[]): Code {
  let written = texts[0];
  let rounded = written;
  for (const [index, part] of parts.entries()) {
    written += (typeof part === "object" ? part.written : part) + texts[index + 1];
    rounded += (typeof part === "object" ? part.rounded : part) + texts[index + 1];
  }
  return { written, rounded };
}

export function join(parts: readonly Code[], separator = "\n"): Code {
  return {
    written: parts.map(({ written }) => written).join(separator),
    rounded: parts.map(({ rounded }) => rounded).join(separator),
  };
}

export function typed(type: Type, part: Part): Expression {
  const { written, rounded } = code`${part}`;
  return { type, written, rounded };
}

export function fround({ written, rounded }: Code): Code {
  return { written, rounded: `Math.fround(${rounded})` };
}

export function isNumber(type: Type): boolean {
  return type === "whole" || type === "float";
}

type Write = (...operands: Code[]) => Code;

/** An operation that always rounds, such as division. */
export function inexact(write: Write, ...operands: Expression[]): Expression {
  return typed("float", fround(write(...operands.map(fround))));
}

/** An operation that is exact if its operands are all whole. */
export function arithmetic(write: Write, ...operands: Expression[]): Expression {
  if (operands.some(({ type }) => type === "float")) return inexact(write, ...operands);
  return typed("whole", write(...operands));
}

export function binary(left: Expression, operator: string, right: Expression): Expression {
  const write: Write = (a, b) => code`(${a} ${operator} ${b})`;
  if (operator === "/") return inexact(write, left, right);
  if (/^[-+*%]$/.test(operator)) return arithmetic(write, left, right);
  if (/^([&|^]|<<|>>>?)$/.test(operator)) return typed("whole", write(left, right));
  const rounds = left.type === "float" || right.type === "float";
  return typed("bool", rounds ? write(fround(left), fround(right)) : write(left, right));
}

export function literal(value: number): Expression {
  const text = Object.is(value, -0) ? "-0" : String(value);
  return typed(Number.isInteger(value) ? "whole" : "float", text[0] === "-" ? `(${text})` : text);
}
