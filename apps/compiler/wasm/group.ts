// The code for one group of four ids: load their fields, run the body, store the fields.
import { type Body, type Buffer, ID, type Label, type Variable } from "../ir/ir.ts";
import { assignedIn } from "../ir/traverse.ts";
import { loadSpan, SHIFTS, type Span, storeSpan } from "./access.ts";
import type { Assembler, Operand, Register } from "./assembler.ts";
import { Flow, type Group, type Mask } from "./flow.ts";
import type { Forms } from "./forms.ts";
import { type Bytes, CONTROL, I32, I32X4, i32, memory, V128 } from "./opcodes.ts";
import { type Surroundings, Values } from "./values.ts";
import { vectorOf } from "./vector-unit.ts";

/** A lane that breaks to `label` is left to the scalar body, by a bit in `buffer`. */
export interface Deferral {
  readonly label: Label;
  readonly buffer: Buffer;
}

export interface GroupOptions {
  /** Ids between the one in the register and the group's first. */
  readonly ahead?: number;
  /** The lanes that are members. */
  readonly members?: Mask;
  readonly deferral?: Deferral;
  /** On the fast path: jumps out of it if a test holds. */
  readonly leaveIf?: (test: Bytes[]) => void;
}

/** Writes groups into one function. */
export class GroupWriter {
  readonly values: Values;
  readonly held: HeldGlobals;
  readonly #around: Surroundings;
  #flow: Flow | undefined;

  constructor(
    private readonly code: Assembler,
    /** Holds the first id. */
    private readonly id: Register,
    forms: Forms,
    module: Required<Surroundings>,
  ) {
    this.held = new HeldGlobals(code);
    this.#around = {
      callTo: module.callTo,
      addressOf: (buffer) => this.held.get(module.addressOf(buffer), "i32"),
      // Registers are few, so code that may be skipped reads the global each time.
      uniform: (node, form) => {
        const global = module.uniform(node, form);
        return this.#flow?.depth ? global : this.held.get(global, "v128");
      },
    };
    this.values = new Values(code, forms, this.#around);
  }

  /** Fields are stored only at the end, so that a lane which gives up has changed nothing. */
  write(body: Body, { ahead = 0, members, deferral, leaveIf }: GroupOptions): void {
    const { code, values } = this;
    values.scope(() => {
      const lanes = vectorOf(Int32Array.from([0, 1, 2, 3], (lane) => ahead + lane));
      values.provide(ID, [code.vector(this.id, I32X4.splat, lanes, I32X4.add)]);
      const written = [...assignedIn(body)].filter(({ column }) => column);
      // A field that is assigned only in code that was jumped over is not stored.
      const changed = new Map<Variable, Register | undefined>(
        written.map((field) => [field, code.integer(i32(0))]),
      );
      const load = (field: Variable) => loadSpan(values.unit, this.#spanOf(field, ahead));
      const group: Group = {
        leaveIf,
        load,
        onAssign(field, maySkip) {
          const flag = changed.get(field);
          if (!maySkip) changed.set(field, undefined);
          else if (flag) code.set(flag, i32(1));
        },
      };
      const flow = new Flow(code, values, this.#around, group);
      this.#flow = flow;
      for (const field of written) flow.declare(field, load(field), undefined);
      const deferred = deferral && flow.open(deferral.label);
      flow.run(body, members);
      if (deferred) {
        code.when([deferred, V128.anyTrue], () => {
          for (const field of written) flow.set(field, load(field), deferred);
          this.#mark(deferred, deferral.buffer);
        });
      }
      for (const [field, flag] of changed) {
        const store = () =>
          storeSpan(values.unit, this.#spanOf(field, ahead), flow.registersOf(field));
        if (flag) code.when([flag], store);
        else store();
      }
    });
  }

  /** Sets the lanes' bits in the bitset that follows the buffer's first word, and that word. */
  #mark(lanes: Operand, buffer: Buffer): void {
    const { code, id } = this;
    const flag = this.#around.addressOf(buffer);
    const word = code.integer(...wordAddress(flag, id));
    const bits = [lanes, I32X4.bitmask, id, I32.shl];
    code.emit(word, word, memory(I32.load, 4), ...bits, I32.or, memory(I32.store, 4));
    code.emit(flag, i32(1), memory(I32.store));
  }

  #spanOf({ column }: Variable, ahead: number): Span {
    const buffer = column as Buffer;
    const shift = SHIFTS[buffer.type];
    const address = [this.#around.addressOf(buffer), this.id, i32(shift), I32.shl, I32.add];
    return { type: buffer.type, address: address.flat(), offset: ahead << shift };
  }
}

/** Copies the globals that a function uses into locals, which can stay in registers. */
export class HeldGlobals {
  readonly prologue: number[] = [];
  readonly #locals = new Map<string, Operand>();

  constructor(private readonly code: Assembler) {}

  get(global: Operand, type: "i32" | "v128"): Operand {
    let local = this.#locals.get(String(global));
    if (!local) {
      local = this.code.lasting(type);
      this.#locals.set(String(global), local);
      this.prologue.push(...global, CONTROL.localSet, ...local.slice(1));
    }
    return local;
  }
}

/** Where a bitset holds an id's bit. */
export function wordAddress(bitset: Operand, id: Operand): Bytes[] {
  return [bitset, id, i32(5), I32.ushr, i32(2), I32.shl, I32.add];
}
