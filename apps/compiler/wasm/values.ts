import { type Buffer, constant, isLibraryOp, type LibraryOp, type Node } from "../ir/ir.ts";
import { isUniform } from "../ir/traverse.ts";
import { broadcast, gather } from "./access.ts";
import type { Assembler, Operand } from "./assembler.ts";
import type { Form, Forms, Vectors } from "./forms.ts";
import { type Bytes, F32X4, F64X2, I32, I32X4, i32, memory, V128 } from "./opcodes.ts";
import { floatOps, VectorUnit, vectorOf, wordIn } from "./vector-unit.ts";

export type RoutineName = LibraryOp | "rem";

/** What a function's values need from the module around it. */
export interface Surroundings {
  addressOf(buffer: Buffer): Operand;
  /** The instruction that calls a routine, which takes and gives the wide form. */
  callTo(routine: RoutineName): Bytes;
  /** Where a uniform value is kept. Absent in the function that works those out. */
  uniform?(node: Node, form: Form): Operand;
}

/** A mask also has a `wide` form, for choosing among doubles. */
type Known = Map<Node, Partial<Record<Form, Vectors>>>;

const BITWISE = { bitAnd: V128.and, bitOr: V128.or, bitXor: V128.xor, imul: I32X4.mul };

/** Writes the code for each node when it is first needed, in the form in which it is needed. */
export class Values {
  readonly unit: VectorUnit;
  /** The forms in which floating-point arithmetic has been written. */
  readonly arithmetic = new Set<Form>();
  /** Indexes that are the same in every lane, each in a register. */
  readonly #candidates = new Map<Node, Operand>();
  readonly #scopes: Known[] = [new Map()];

  constructor(
    private readonly code: Assembler,
    readonly forms: Forms,
    private readonly around: Surroundings,
  ) {
    this.unit = new VectorUnit(code, (value, form) => this.get(constant(value), form));
  }

  /** For code that may be skipped: what it works out is forgotten afterwards. */
  scope(write: () => void): void {
    this.#scopes.push(new Map());
    this.code.scope(write);
    this.#scopes.pop();
  }

  /** Gives the exact form of a node that cannot be worked out later, such as a variable's value. */
  provide(node: Node, vectors: Vectors): void {
    this.#remember(node, this.forms.exactOf(node), vectors);
  }

  provideCandidate(node: Node, address: Operand): void {
    this.#candidates.set(node, this.code.integer(address, memory(I32.load)));
    this.provide(node, [this.code.vector(address, memory(V128.load32Splat))]);
  }

  get(node: Node, form: Form): Vectors {
    const known = this.#scopes.findLast((scope) => scope.get(node)?.[form]);
    return known?.get(node)?.[form] ?? this.#remember(node, form, this.#make(node, form));
  }

  /** A test, in lanes as wide as those of `form`. */
  maskFor(test: Node, form: Form): Vectors {
    return this.get(test, form === "wide" ? "wide" : "mask");
  }

  load(node: Node & { op: "load" }): Vectors {
    const { buffer, args } = node;
    const base = this.around.addressOf(buffer);
    const candidate = this.#candidates.get(args[0]);
    if (candidate) return broadcast(this.unit, buffer, base, candidate);
    return gather(this.unit, { buffer, base, indexes: this.get(args[0], "word") });
  }

  #remember(node: Node, form: Form, vectors: Vectors): Vectors {
    const scope = this.#scopes[this.#scopes.length - 1];
    scope.set(node, { ...scope.get(node), [form]: vectors });
    return vectors;
  }

  #make(node: Node, form: Form): Vectors {
    if (this.around.uniform && isUniform(node)) {
      const vector = this.code.vector(this.around.uniform(node, form));
      return form === "wide" ? [vector, vector] : [vector];
    }
    if (node.op === "constant") return this.#constant(node.value, form);
    if (node.type === "boolean") return this.#test(node, form);
    const exact = this.forms.exactOf(node);
    if (node.op === "fround" && form === "single") return this.get(node.args[0], form);
    if (node.op !== "id" && (form === exact || this.forms.canCompute(node, form))) {
      if (node.op === "load") return this.load(node);
      if (node.op === "select") return this.#select(node, form);
      return form === "word" ? this.#word(node) : this.#float(node, form);
    }
    return this.#convert(node, exact, form);
  }

  #constant(value: number | boolean, form: Form): Vectors {
    const word = typeof value === "boolean" ? -value : value;
    const isFloat = typeof value === "number" && form !== "word";
    const lanes = !isFloat
      ? new Int32Array(4)
      : form === "wide"
        ? new Float64Array(2)
        : new Float32Array(4);
    const vector = vectorOf(lanes.fill(word));
    return form === "wide" ? [vector, vector] : [vector];
  }

  #convert(node: Node, from: Form, to: Form): Vectors {
    const { unit, forms } = this;
    if (to === "word")
      return unit.toWords(this.get(node, "wide"), Boolean(forms.knowledge.of(node).range));
    const value = this.get(node, from);
    if (from === "wide") return unit.demote(value);
    const convert = `convert${forms.signOf([node]) ?? "S"}` as const;
    if (to !== "wide") return unit.apply(F32X4[convert], value);
    const [low, high] = unit.widen(value, from === "single" ? F64X2.promote : F64X2[convert]);
    const isBroadcast = node.op === "load" && this.#candidates.has(node.args[0]);
    return [low, isBroadcast ? low : high];
  }

  #select(node: Node, form: Form): Vectors {
    const [test, yes, no] = node.args;
    // `a < b ? a : b` and `a < b ? b : a` are one instruction each.
    if (test.op === "lt" && form !== "word" && form === this.forms.toCompare(test.args)) {
      const [a, b] = test.args;
      const pick = yes === a && no === b ? "pmin" : yes === b && no === a && "pmax";
      if (pick)
        return this.unit.apply(floatOps(form)[pick], this.get(no, form), this.get(yes, form));
    }
    const mask = this.maskFor(test, form);
    const isZero = no.op === "constant" && Object.is(no.value, 0);
    if (isZero) return this.unit.apply(V128.and, this.get(yes, form), mask);
    return this.unit.blend(mask, this.get(yes, form), this.get(no, form));
  }

  #word(node: Node): Vectors {
    const { unit, forms } = this;
    const { op, args } = node;
    if (op === "highWord") return unit.halves(this.get(args[0], "wide"), 1);
    const words = () => args.map((arg) => this.get(arg, "word"));
    switch (op) {
      case "int32":
        return words()[0];
      case "shl":
      case "shr":
      case "ushr":
        return this.#shift(op, args[0], args[1]);
      case "mul": {
        const power = args.findIndex(
          (arg) => arg.op === "constant" && isPowerOfTwo(Number(arg.value)),
        );
        if (power < 0) return unit.apply(I32X4.mul, ...words());
        const factor = Number((args[power] as Node & { op: "constant" }).value);
        return this.#shift("shl", args[1 - power], constant(31 - Math.clz32(factor)));
      }
      case "add":
      case "sub":
      case "neg":
        return unit.apply(I32X4[op], ...words());
      case "abs":
        return forms.signOf(args) === "S" ? unit.apply(I32X4.abs, ...words()) : words()[0];
      case "min":
      case "max":
        return unit.apply(I32X4[`${op}${forms.signOf(args) ?? "S"}`], ...words());
      default:
        return unit.apply(BITWISE[op as keyof typeof BITWISE], ...words());
    }
  }

  /** A vector is shifted by one count, so counts that differ go a lane at a time. */
  #shift(op: "shl" | "shr" | "ushr", value: Node, count: Node): Vectors {
    const [words] = this.get(value, "word");
    if (count.op === "constant") {
      const places = Number(count.value) & 31;
      return [places === 0 ? words : this.code.vector(words, i32(places), I32X4[op])];
    }
    const [counts] = this.get(count, "word");
    if (isUniform(count)) return [this.code.vector(words, wordIn(counts, 0), I32X4[op])];
    return this.unit.byLane((lane) => [wordIn(words, lane), wordIn(counts, lane), I32[op]]);
  }

  #float(node: Node, form: Form): Vectors {
    const { unit, code } = this;
    const { op, args } = node;
    if (op === "fromHighWord") return unit.fromHighWords(this.get(args[0], "word"));
    this.arithmetic.add(form);
    if (op === "min" || op === "max") {
      const bound = args.find((arg) => arg.op === "constant")?.value as number | undefined;
      const value = args[args[0].op === "constant" ? 1 : 0];
      if (bound !== undefined && !Number.isNaN(bound) && !Object.is(bound, -0)) {
        return unit.limit(op, this.get(value, form), bound, form);
      }
    }
    const operands = args.map((arg) => this.get(arg, form));
    if (op === "round" || op === "sign") return unit[op](operands[0], form);
    if (op === "rem" && !needsRoutine(node, this.forms))
      return unit.wholeRemainder(operands[0], operands[1]);
    if (op !== "rem" && !isLibraryOp(op))
      return unit.apply(floatOps(form)[op as "add"], ...operands);
    const high = code.vector(...operands.flat(), this.around.callTo(op));
    return [code.vector(), high];
  }

  #test(node: Node, form: Form): Vectors {
    const { unit, forms } = this;
    const { op, args } = node;
    const isComparison = /^(lt|le|eq|truthy)$/.test(op);
    const operandForm = isComparison ? forms.toCompare(args) : "mask";
    const own = operandForm === "wide" ? "wide" : "mask";
    if (form !== own)
      return form === "wide"
        ? unit.widenMask(this.get(node, own))
        : unit.halves(this.get(node, own));
    if (op === "select") return this.#select(node, "mask");
    if (op === "and" && args[1].op === "not")
      return unit.apply(V128.andNot, this.get(args[0], "mask"), this.get(args[1].args[0], "mask"));
    const operands = args.map((arg) => this.get(arg, operandForm));
    if (op === "truthy") return unit.isTruthy(operands[0], operandForm);
    if (op !== "lt" && op !== "le" && op !== "eq")
      return unit.apply(V128[op as "and"], ...operands);
    if (operandForm === "wide" || operandForm === "single")
      return unit.apply(floatOps(operandForm)[op], ...operands);
    return unit.apply(
      op === "eq" ? I32X4.eq : I32X4[`${op}${forms.signOf(args) ?? "S"}`],
      ...operands,
    );
  }
}

/** Whether it is a call, which is better made once where it is written than in each place that needs it. */
export function needsRoutine(node: Node, { knowledge }: Forms): boolean {
  if (node.op !== "rem") return isLibraryOp(node.op);
  return !node.args.every((arg) => knowledge.of(arg).range);
}

function isPowerOfTwo(value: number): boolean {
  return (
    value >= 1 && value <= 0x8000_0000 && Number.isInteger(value) && (value & (value - 1)) === 0
  );
}
