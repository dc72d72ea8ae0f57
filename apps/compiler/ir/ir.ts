// The intermediate form: one entity's function, with helpers inlined and records taken apart.
// Each operation means exactly what it does in JavaScript.
import type { Compiled, NumberType } from "tickloom";

export type Type = "number" | "boolean";

/** Whole numbers from `min` to `max`. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

export const RANGES: Readonly<Record<NumberType, Range | undefined>> = {
  i8: { min: -0x80, max: 0x7f },
  u8: { min: 0, max: 0xff },
  i16: { min: -0x8000, max: 0x7fff },
  u16: { min: 0, max: 0xffff },
  i32: { min: -0x8000_0000, max: 0x7fff_ffff },
  u32: { min: 0, max: 0xffff_ffff },
  f32: undefined,
  f64: undefined,
};

/** A typed array of the world's, or of the system's own. */
export interface Buffer {
  readonly type: NumberType;
  readonly source: Compiled.Buffer;
  /** Set once some statement writes it. Its loads then keep their places. */
  isWritten: boolean;
  /** Set for a field of records, whose element `n` is element `n * width + offset` of `array`. */
  packing?: { readonly array: Buffer; readonly width: number; readonly offset: number };
}

export interface Variable {
  readonly type: Type;
  /** Set for a field of the entity, which starts with the column's value and ends up there. */
  readonly column?: Buffer;
  /** What that column holds, if it is whole numbers. */
  readonly range?: Range;
  /** What a routine gives, which is needed although nothing in it reads it. */
  readonly isResult?: boolean;
}

/** The engine's portable functions, whose own source the compiler turns into WebAssembly. */
export const LIBRARY = [
  ...["sin", "cos", "tan", "asin", "acos", "atan", "atan2"],
  ...["exp", "log", "pow", "hypot"],
] as const;
export type LibraryOp = (typeof LIBRARY)[number];

export type ArithmeticOp = "add" | "sub" | "mul" | "div" | "rem" | "neg" | "sqrt";
export type ChoiceOp = "abs" | "min" | "max" | "sign" | "floor" | "ceil" | "round" | "trunc";
/** `int32` is `x | 0`, `shr` is `>>` and `ushr` is `>>>`. */
export type BitOp = "int32" | "bitAnd" | "bitOr" | "bitXor" | "shl" | "shr" | "ushr" | "imul";
export type TestOp = "lt" | "le" | "eq" | "truthy" | "not" | "and" | "or";
export type Op =
  | ArithmeticOp
  | ChoiceOp
  | BitOp
  | TestOp
  | LibraryOp
  | "fround"
  | "select"
  | "highWord"
  | "fromHighWord";

interface Computed {
  readonly type: Type;
  readonly args: readonly Node[];
}
export interface Operation extends Computed {
  readonly op: Op;
  /** The compiler's own bookkeeping, which `precision: "f32"` does not round. */
  readonly isExact?: boolean;
}
export interface Constant extends Computed {
  readonly op: "constant";
  readonly value: number | boolean;
}
export interface Read extends Computed {
  readonly op: "read";
  readonly variable: Variable;
}
/** Its index is within the buffer for every lane, running or not. */
export interface Load extends Computed {
  readonly op: "load";
  readonly buffer: Buffer;
  readonly range?: Range;
}
/** The id or the place of an entity, which the loop around the code supplies. */
export interface Id extends Computed {
  readonly op: "id";
}

/** A value that never changes once it is worked out. */
export type Node = Operation | Constant | Read | Load | Id;

/** Something that `break` leaves. */
export type Label = symbol;

/** An argument of a call to the engine's `Effects`. */
export type Argument =
  | { readonly kind: "node" | "name"; readonly node: Node }
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "values"; readonly values: ReadonlyMap<string, Argument> }
  | { readonly kind: "event" | "component"; readonly name: string; readonly values?: Argument };

export interface Effect {
  readonly method:
    | "emit"
    | "spawn"
    | "despawn"
    | "add"
    | "remove"
    | "outOfRange"
    | "lacks"
    | "fail";
  readonly args: readonly Argument[];
}

export type Statement =
  | { readonly kind: "define"; readonly node: Node }
  /** `declare` is a variable's first assignment. */
  | { readonly kind: "declare" | "assign"; readonly variable: Variable; readonly value: Node }
  | { readonly kind: "store"; readonly buffer: Buffer; readonly index: Node; readonly value: Node }
  | { readonly kind: "if"; readonly test: Node; readonly yes: Body; readonly no: Body }
  /** A loop repeats until it is left. */
  | { readonly kind: "block" | "loop"; readonly label: Label; readonly body: Body }
  /** Runs for each entity in the cells around this one, whose place is `candidate`, unless it is left. */
  | { readonly kind: "scan"; readonly label: Label; readonly candidate: Id; readonly body: Body }
  /** In a procedure only: runs the code that it was written for. */
  | { readonly kind: "call"; readonly args: readonly Node[] }
  | { readonly kind: "break"; readonly label: Label }
  /** What only the scalar body can do. A lane that comes here gives up, and changes nothing. */
  | { readonly kind: "serial"; readonly site: number; readonly effect?: Effect };

export type Body = readonly Statement[];

const TESTS: ReadonlySet<Op> = new Set(["lt", "le", "eq", "truthy", "not", "and", "or"]);

export const ID: Id = { op: "id", type: "number", args: [] };
/** Where the sorted crowd keeps its copy of this entity. */
export const PLACE: Id = { ...ID };

export function newCandidate(): Id {
  return { ...ID };
}

export function constant(value: number | boolean): Constant {
  return { op: "constant", type: typeof value as Type, args: [], value };
}

export function operation(op: Op, ...args: Node[]): Operation {
  const type = op === "select" ? args[1].type : TESTS.has(op) ? "boolean" : "number";
  return { op, type, args };
}

export function isLibraryOp(op: string): op is LibraryOp {
  return (LIBRARY as readonly string[]).includes(op);
}

/** Whether its value depends on where it stands among the statements. */
export function isPinned(node: Node): boolean {
  return node.op === "read" || (node.op === "load" && node.buffer.isWritten);
}
