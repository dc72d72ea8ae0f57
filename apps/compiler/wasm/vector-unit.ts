import type { Assembler, Operand } from "./assembler.ts";
import type { Form, Vectors } from "./forms.ts";
import { type Bytes, F32X4, F64X2, I32, I32X4, i32, shuffle, V128 } from "./opcodes.ts";

const TWO_TO_32 = 0x1_0000_0000;
/** Adding this to a whole number below 2^51 leaves its low 32 bits in those of the double. */
const TO_LOW_BITS = 0x18_0000_0000_0000;

/** Instructions on all four lanes of values that are in one form. */
export class VectorUnit {
  constructor(
    readonly code: Assembler,
    readonly constant: (value: number, form: Form) => Vectors,
  ) {}

  apply(instruction: Bytes, ...operands: Vectors[]): Vectors {
    return operands[0].map((_, half) =>
      this.code.vector(...operands.map((one) => one[half]), instruction),
    );
  }

  /** `mask` has lanes as wide as theirs. */
  blend(mask: Vectors, yes: Vectors, no: Vectors): Vectors {
    return this.apply(V128.select, yes, no, mask);
  }

  /** A mask with lanes of 64 bits. */
  widenMask([mask]: Vectors): Vectors {
    return [shuffle(0, 0, 1, 1), shuffle(2, 2, 3, 3)].map((lanes) =>
      this.code.vector(mask, mask, lanes),
    );
  }

  /** The low or the high 32 bits of each double, which also narrows a mask. */
  halves([low, high]: Vectors, which: 0 | 1 = 0): Vectors {
    return [this.code.vector(low, high, shuffle(which, which + 2, which + 4, which + 6))];
  }

  fromHighWords([words]: Vectors): Vectors {
    const [zero] = this.constant(0, "word");
    return [shuffle(0, 4, 1, 5), shuffle(2, 6, 3, 7)].map((lanes) =>
      this.code.vector(zero, words, lanes),
    );
  }

  /** By `F64X2.promote` or a conversion, which take the two low lanes. */
  widen([narrow]: Vectors, instruction: Bytes): Vectors {
    const { code } = this;
    return [
      code.vector(narrow, instruction),
      code.vector(narrow, narrow, shuffle(2, 3, 2, 3), instruction),
    ];
  }

  demote([low, high]: Vectors): Vectors {
    return [this.code.vector(low, F32X4.demote, high, F32X4.demote, shuffle(0, 1, 4, 5))];
  }

  /** `x | 0`, which wraps where WebAssembly's own conversion saturates. */
  toWords(wide: Vectors, isWhole: boolean): Vectors {
    const whole = isWhole ? wide : this.#wrapped(wide);
    return this.halves(this.apply(F64X2.add, whole, this.constant(TO_LOW_BITS, "wide")));
  }

  /** Whole numbers with the same low 32 bits, that `TO_LOW_BITS` can take. Most already are. */
  #wrapped(wide: Vectors): Vectors {
    const { code } = this;
    // A constant is worked out where it is first asked for, which must not be in the branch.
    const [wrap, share] = [TWO_TO_32, 1 / TWO_TO_32].map((value) => this.constant(value, "wide"));
    const cut = wide.map((half) => code.vector(half, F64X2.trunc));
    const [low, high] = this.apply(F64X2.lt, this.apply(F64X2.abs, wide), wrap);
    code.when([low, high, V128.and, I32X4.bitmask, i32(0b1111), I32.ne], () => {
      const wraps = this.apply(F64X2.trunc, this.apply(F64X2.mul, cut, share));
      const rest = this.apply(F64X2.sub, cut, this.apply(F64X2.mul, wraps, wrap));
      // NaN, which an infinity has become by now, gives 0.
      const wrapped = this.apply(V128.and, rest, this.apply(F64X2.eq, rest, rest));
      for (const [half, register] of cut.entries()) code.set(register, wrapped[half]);
    });
    return cut;
  }

  /** `Math.round`, which unlike WebAssembly's `nearest` takes halves upward. */
  round(value: Vectors, form: Form): Vectors {
    const float = floatOps(form);
    const above = this.apply(float.ceil, value);
    const isTooFar = this.apply(
      float.lt,
      value,
      this.apply(float.sub, above, this.constant(0.5, form)),
    );
    return this.apply(float.sub, above, this.apply(V128.and, isTooFar, this.constant(1, form)));
  }

  sign(value: Vectors, form: Form): Vectors {
    const one = this.apply(V128.or, this.#signBit(value, form), this.constant(1, form));
    return this.blend(this.isTruthy(value, form), one, value);
  }

  /** Neither zero nor NaN, in lanes as wide as the value's. */
  isTruthy(value: Vectors, form: Form): Vectors {
    if (form === "word") return this.apply(I32X4.ne, value, this.constant(0, form));
    const float = floatOps(form);
    return this.apply(float.lt, this.constant(0, form), this.apply(float.abs, value));
  }

  /** `a % b` of whole numbers, in the wide form. */
  wholeRemainder(a: Vectors, b: Vectors): Vectors {
    const quotient = this.apply(F64X2.trunc, this.apply(F64X2.div, a, b));
    const rest = this.apply(F64X2.sub, a, this.apply(F64X2.mul, quotient, b));
    // A zero has the sign of the dividend too.
    return this.apply(V128.or, rest, this.#signBit(a, "wide"));
  }

  /** `Math.min` or `Math.max` with a constant that is not NaN or -0, in one instruction and not eight. */
  limit(op: "min" | "max", value: Vectors, bound: number, form: Form): Vectors {
    const float = floatOps(form);
    const limited = this.apply(
      op === "min" ? float.pmin : float.pmax,
      value,
      this.constant(bound, form),
    );
    // The greater of -0 and 0 is 0.
    return op === "max" && bound === 0
      ? this.apply(float.add, limited, this.constant(0, form))
      : limited;
  }

  /** Builds a vector of words, one lane at a time. */
  byLane(laneOf: (lane: number) => Bytes[]): Vectors {
    const others = [1, 2, 3].flatMap((lane) => [...laneOf(lane), I32X4.replace, [lane]]);
    return [this.code.vector(...laneOf(0), I32X4.splat, ...others)];
  }

  #signBit(value: Vectors, form: Form): Vectors {
    return this.apply(V128.and, value, this.constant(-0, form));
  }
}

export function floatOps(form: Form): typeof F32X4 | typeof F64X2 {
  return form === "wide" ? F64X2 : F32X4;
}

export function wordIn(vector: Operand, lane: number): Bytes {
  return [...vector, ...I32X4.extract, lane];
}

export function vectorOf(lanes: Float64Array | Float32Array | Int32Array): Bytes {
  return [...V128.const, ...new Uint8Array(lanes.buffer)];
}
