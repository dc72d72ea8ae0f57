// WebAssembly for one lane. It is for the engine's own procedures, whose whole numbers fit in 32 bits.
import type { Body, Buffer, Label, Node, Statement, Variable } from "../ir/ir.ts";
import { findFloats } from "../ir/precision.ts";
import type { Procedure } from "../neighbours/index.ts";
import { addressIn, SHIFTS } from "./access.ts";
import { Assembler, type Operand, type Register } from "./assembler.ts";
import { type Bytes, CONTROL, F32, F64, I32, i32, memory } from "./opcodes.ts";

type Kind = "i32" | "f32" | "f64";

const LOADS = {
  ...{ i8: I32.load8S, u8: I32.load8U, i16: I32.load16S, u16: I32.load16U },
  ...{ i32: I32.load, u32: I32.load, f32: F32.load, f64: F64.load },
};
const WHOLE_STORES = [I32.store8, I32.store16, I32.store];

// biome-ignore format: a table, in rows of kindred operations.
const WHOLE_OPS: Partial<Record<Node["op"], Bytes>> = {
  add: I32.add, sub: I32.sub, mul: I32.mul, int32: [],
  bitAnd: I32.and, bitOr: I32.or, shl: I32.shl, shr: I32.shr, ushr: I32.ushr,
  lt: I32.ltS, le: I32.leS, eq: I32.eq, and: I32.and, or: I32.or, not: I32.eqz,
  truthy: [...i32(0), ...I32.ne],
};
const ALWAYS = i32(1);
const TAKES_WHOLE = /^(int32|bitAnd|bitOr|shl|shr|ushr)$/;

/** `addressOf` gives a buffer's global, and `call` is what a `call` statement runs. */
export function writeProcedure(
  procedure: Procedure,
  addressOf: (buffer: Buffer) => Operand,
  call: Bytes = [],
): Assembler {
  return new ProcedureWriter(procedure, addressOf, call).code;
}

class ProcedureWriter {
  readonly code: Assembler;
  readonly #floats: ReadonlySet<Node | Variable>;
  readonly #registers = new Map<Node | Variable, Register>();
  readonly #exits = new Map<Label, (test: Bytes[]) => void>();

  constructor(
    { parameters, body }: Procedure,
    private readonly addressOf: (buffer: Buffer) => Operand,
    private readonly call: Bytes,
  ) {
    this.code = new Assembler(parameters.map(() => "i32"));
    this.#floats = findFloats(body);
    for (const [index, one] of parameters.entries())
      this.#registers.set(one, this.code.parameters[index]);
    this.#body(body);
  }

  #body(body: Body): void {
    for (const statement of body) this.#statement(statement);
  }

  #statement(statement: Statement): void {
    const { code } = this;
    switch (statement.kind) {
      case "define":
        code.set(this.#registerOf(statement.node), ...this.#compute(statement.node));
        break;
      case "declare":
      case "assign": {
        const { variable, value } = statement;
        code.set(this.#registerOf(variable), this.#get(value, this.#kindOf(variable)));
        break;
      }
      case "store":
        this.#store(statement);
        break;
      case "if": {
        const { test, yes, no } = statement;
        const otherwise = no.length > 0 ? () => this.#body(no) : undefined;
        code.when([this.#get(test, "i32")], () => this.#body(yes), otherwise);
        break;
      }
      case "block":
      case "loop":
        this.#enter(statement);
        break;
      case "break":
        this.#exits.get(statement.label)?.([ALWAYS]);
        break;
      case "call":
        code.emit(...statement.args.map((arg) => this.#get(arg, "i32")), this.call);
        break;
      default:
        throw new Error(`A procedure cannot have a "${statement.kind}".`);
    }
  }

  #store({ buffer, index, value }: Statement & { kind: "store" }): void {
    const kind = kindOfBuffer(buffer);
    const store = { f32: F32.store, f64: F64.store, i32: WHOLE_STORES[SHIFTS[buffer.type]] }[kind];
    const [address, offset] = this.#element(buffer, index);
    this.code.emit(address, this.#get(value, kind), memory(store, offset));
  }

  #enter({ kind, label, body }: Statement & { kind: "block" | "loop" }): void {
    const turn = () => {
      this.#body(body);
      return [ALWAYS];
    };
    this.code.block((leaveIf) => {
      this.#exits.set(label, leaveIf);
      if (kind === "loop") this.code.repeat(turn);
      else this.#body(body);
    });
  }

  #compute(node: Node): Bytes[] {
    const { op, args } = node;
    const all = (kind: Kind) => args.map((arg) => this.#get(arg, kind));
    if (node.op === "read") return [this.#registerOf(node.variable)];
    if (node.op === "load") {
      const [address, offset] = this.#element(node.buffer, args[0]);
      return [address, memory(LOADS[node.buffer.type], offset)];
    }
    if (op === "fround") return all("f32");
    const own = this.#kindOf(node);
    if (op === "select") {
      const [test, ...arms] = args;
      return [...arms.map((arm) => this.#get(arm, own)), this.#get(test, "i32"), [CONTROL.select]];
    }
    const hasFloat = own !== "i32" || args.some((arg) => this.#kindOf(arg) !== "i32");
    if (hasFloat && !TAKES_WHOLE.test(op)) return [...all("f64"), instructionIn(F64, op)];
    const [a, b] = all("i32");
    if (op === "neg") return [i32(0), a, I32.sub];
    if (op === "min") return [a, b, a, b, I32.ltS, [CONTROL.select]];
    if (op === "max") return [b, a, a, b, I32.ltS, [CONTROL.select]];
    if (op === "abs") return [i32(0), a, I32.sub, a, a, i32(0), I32.ltS, [CONTROL.select]];
    return [...all("i32"), instructionIn(WHOLE_OPS, op)];
  }

  #get(node: Node, kind: Kind): Operand {
    if (node.op === "constant" && kind === "i32") return i32(Number(node.value) | 0);
    const own = node.op === "constant" ? "f64" : this.#kindOf(node);
    const value =
      node.op === "constant"
        ? [...F64.const, ...new Uint8Array(Float64Array.of(Number(node.value)).buffer)]
        : this.#registerOf(node);
    if (own === kind) return value;
    const isUnsigned = node.op === "load" && node.buffer.type === "u32";
    const toDouble = { i32: isUnsigned ? F64.convertU : F64.convertS, f32: F64.promote, f64: [] };
    const fromDouble = { i32: I32.truncate, f32: F32.demote, f64: [] };
    return [...value, ...toDouble[own], ...fromDouble[kind]];
  }

  #element(buffer: Buffer, index: Node): [address: Operand, offset: number] {
    return addressIn(buffer, this.addressOf(buffer), this.#get(index, "i32"));
  }

  #kindOf(thing: Node | Variable): Kind {
    if (!("op" in thing)) return this.#floats.has(thing) ? "f64" : "i32";
    if (thing.op === "load") return kindOfBuffer(thing.buffer);
    if (thing.op === "constant") return Number.isInteger(Number(thing.value)) ? "i32" : "f64";
    if (thing.op === "fround") return "f32";
    return this.#floats.has(thing) ? "f64" : "i32";
  }

  #registerOf(thing: Node | Variable): Register {
    const register = this.#registers.get(thing) ?? this.code.lasting(this.#kindOf(thing));
    this.#registers.set(thing, register);
    return register;
  }
}

function kindOfBuffer({ type }: Buffer): Kind {
  return type === "f32" || type === "f64" ? type : "i32";
}

function instructionIn(table: Partial<Record<string, Bytes>>, op: string): Bytes {
  const instruction = table[op];
  if (instruction) return instruction;
  throw new Error(`A procedure cannot use "${op}".`);
}
