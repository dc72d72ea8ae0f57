import { type Node, type Operation, RANGES, type Range, type Variable } from "./ir.ts";

/** What is true of a number in every lane, running or not. It decides how many bits it takes. */
export interface Facts {
  /** Set if it is a whole number, and small enough for a double to hold exactly. */
  readonly range?: Range;
  /** With a range: whether it can be -0, which no integer lane holds. */
  readonly mayBeMinusZero?: boolean;
  /** A 32-bit float holds it exactly. */
  readonly isSingle: boolean;
}

export const ANY: Facts = { isSingle: false };
const SINGLE: Facts = { isSingle: true };
export const INT32 = RANGES.i32 as Range;
export const UINT32 = RANGES.u32 as Range;
const EXACT_IN_SINGLE: Range = { min: -0x100_0000, max: 0x100_0000 };
/** Half of the safe integers, which leaves room for the rounding in `%` and in conversions. */
const EXACT_IN_DOUBLE: Range = { min: -0x8_0000_0000_0000 + 1, max: 0x8_0000_0000_0000 - 1 };
export const ID_RANGE: Range = { min: 0, max: 0xff_ffff };

export function within(range: Range | undefined, bounds: Range): boolean {
  return range !== undefined && range.min >= bounds.min && range.max <= bounds.max;
}

export function whole(range: Range, mayBeMinusZero = false): Facts {
  if (!within(range, EXACT_IN_DOUBLE)) return ANY;
  return { range, mayBeMinusZero, isSingle: within(range, EXACT_IN_SINGLE) };
}

/** Whether an integer lane holds it exactly, as a signed number or as an unsigned one. */
export function isWord({ range, mayBeMinusZero }: Facts): boolean {
  return !mayBeMinusZero && (within(range, INT32) || within(range, UINT32));
}

/** What is true of a number that is one or the other. */
export function either(a: Facts, b: Facts): Facts {
  const isSingle = a.isSingle && b.isSingle;
  if (!a.range || !b.range) return { isSingle };
  const range = spanning(a.range.min, a.range.max, b.range.min, b.range.max);
  return { ...whole(range, a.mayBeMinusZero || b.mayBeMinusZero), isSingle };
}

/** Works out the facts of nodes from those of the variables that they read. */
export class Knowledge {
  readonly #nodes = new Map<Node, Facts>();

  constructor(private readonly variables: ReadonlyMap<Variable, Facts> = new Map()) {}

  ofVariable(variable: Variable): Facts {
    const { column, range } = variable;
    if (!column) return this.variables.get(variable) ?? ANY;
    return range ? whole(range) : { isSingle: column.type === "f32" };
  }

  of(node: Node): Facts {
    const facts = this.#nodes.get(node) ?? this.#derive(node);
    this.#nodes.set(node, facts);
    return facts;
  }

  #derive(node: Node): Facts {
    if (node.type === "boolean") return ANY;
    switch (node.op) {
      case "constant":
        return ofValue(node.value as number);
      case "id":
        return whole(ID_RANGE);
      case "read":
        return this.ofVariable(node.variable);
      case "load":
        return node.range ? whole(node.range) : { isSingle: node.buffer.type === "f32" };
      default: {
        const args = node.args.map((arg) => this.of(arg));
        return ofBits(node as Operation, args) ?? ofArithmetic(node as Operation, args);
      }
    }
  }
}

function ofValue(value: number): Facts {
  const facts = Number.isInteger(value) ? whole(spanning(value), Object.is(value, -0)) : ANY;
  return { ...facts, isSingle: Object.is(Math.fround(value), value) };
}

function spanning(...values: number[]): Range {
  return { min: Math.min(...values) + 0, max: Math.max(...values) + 0 };
}

function ofBits({ op }: Operation, [a, b]: Facts[]): Facts | undefined {
  const as = (facts: Facts, type: Range) =>
    within(facts.range, type) ? (facts.range as Range) : type;
  const count = b?.range && b.range.min === b.range.max ? b.range.min & 31 : undefined;
  switch (op) {
    case "int32":
      return whole(as(a, INT32));
    case "bitAnd": {
      const masks = [as(a, INT32), as(b, INT32)].filter(({ min }) => min >= 0);
      return whole(masks.length ? spanning(0, Math.min(...masks.map(({ max }) => max))) : INT32);
    }
    case "shr":
    case "ushr": {
      const { min, max } = as(a, op === "shr" ? INT32 : UINT32);
      if (count === undefined) return whole(spanning(min, 0, max));
      return whole(
        op === "shr"
          ? spanning(min >> count, max >> count)
          : spanning(min >>> count, max >>> count),
      );
    }
    case "bitOr":
    case "bitXor":
    case "shl":
    case "imul":
    case "highWord":
      return whole(INT32);
    default:
      return undefined;
  }
}

function ofArithmetic({ op }: Operation, args: Facts[]): Facts {
  if (op === "select") return either(args[1], args[2]);
  if (op === "fround") return args[0].isSingle ? args[0] : SINGLE;
  const exact = args.every(({ range }) => range) ? ofWholeNumbers(op, args) : undefined;
  // These give one of their operands, or a number with no more bits than it.
  const keepsBits = /^(neg|abs|min|max|rem|floor|ceil|round|trunc)$/.test(op);
  const isSingle = op === "sign" || (keepsBits && args.every(({ isSingle }) => isSingle));
  return { ...exact, isSingle: isSingle || Boolean(exact?.isSingle) };
}

function ofWholeNumbers(op: Operation["op"], [first, second = first]: Facts[]): Facts | undefined {
  const [a, b] = [first.range, second.range] as Range[];
  const hasZero = ({ min, max }: Range) => min <= 0 && max >= 0;
  const hasMinusZero = first.mayBeMinusZero || second.mayBeMinusZero;
  switch (op) {
    case "add":
      return whole(
        spanning(a.min + b.min, a.max + b.max),
        first.mayBeMinusZero && second.mayBeMinusZero,
      );
    case "sub":
      return whole(spanning(a.min - b.max, a.max - b.min), first.mayBeMinusZero);
    case "mul": {
      const range = spanning(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
      return whole(range, hasMinusZero || (hasZero(a) && b.min < 0) || (hasZero(b) && a.min < 0));
    }
    case "rem": {
      if (hasZero(b)) return undefined;
      const most = Math.max(-b.min, b.max) - 1;
      const range = spanning(
        0,
        Math.max(Math.min(a.min, 0), -most),
        Math.min(Math.max(a.max, 0), most),
      );
      return whole(range, first.mayBeMinusZero || a.min < 0);
    }
    case "neg":
      return whole(spanning(-a.min, -a.max), hasZero(a));
    case "abs":
      return whole(spanning(Math.abs(a.min), Math.abs(a.max), ...(hasZero(a) ? [0] : [])));
    case "min":
    case "max":
      return whole(spanning(Math[op](a.min, b.min), Math[op](a.max, b.max)), hasMinusZero);
    case "sign":
      return whole(spanning(Math.sign(a.min), Math.sign(a.max)), hasMinusZero);
    case "floor":
    case "ceil":
    case "round":
    case "trunc":
      return first;
    default:
      return undefined;
  }
}
