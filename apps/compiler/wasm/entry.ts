// The exported `run(members, start, end)`: a loop over groups of four ids.
import { type Body, type Buffer, ID, type Label, type Variable } from "../ir/ir.ts";
import { assignedIn, flatten } from "../ir/traverse.ts";
import { loadSpan, SHIFTS, type Span, storeSpan } from "./access.ts";
import type { Assembler, Register } from "./assembler.ts";
import { type Fields, Flow, type Mask } from "./flow.ts";
import { type Bytes, I32, I32X4, i32, memory, V128 } from "./opcodes.ts";
import type { Surroundings, Values } from "./values.ts";
import { vectorOf } from "./vector-unit.ts";

/** A body with more statements than this is not written a second time for words with no gaps. */
const LARGEST_COPIED = 2000;
/** A body this small is written out for all eight groups of a word, since the loop would cost more. */
const LARGEST_UNROLLED = 12;

export interface Entry {
  readonly code: Assembler;
  readonly values: Values;
  readonly around: Surroundings;
  readonly body: Body;
  /** A lane that breaks to `label` is left to the scalar body, by a bit in `buffer`. */
  readonly deferral: { readonly label: Label; readonly buffer: Buffer } | undefined;
}

export class EntryWriter {
  /** Of the group that is being written. */
  flow: Flow | undefined;
  readonly #code: Assembler;
  /** The first id of the group. */
  readonly #id: Register;

  constructor(private readonly entry: Entry) {
    this.#code = entry.code;
    this.#id = entry.code.parameters[1];
  }

  write(): void {
    const code = this.#code;
    const [members, id, end] = code.parameters;
    const size = flatten(this.entry.body).length;
    const wordAt = (first: Bytes) => [members, first, i32(3), I32.ushr, I32.add, memory(I32.load)];
    code.repeat(() => {
      const bits = code.integer(...wordAt(id));
      const stop = code.integer(id, i32(32), I32.add);
      const withGaps = () => this.#withGaps(bits, stop);
      const withoutGaps = () => {
        // The word after the last is loaded too, from the bitset's padding if need be.
        const goesOn = [stop, end, I32.ltU, ...wordAt(stop), i32(-1), I32.eq, I32.and];
        code.while(goesOn, () => code.set(stop, stop, i32(32), I32.add));
        this.#withoutGaps(stop, size <= LARGEST_UNROLLED ? 8 : 1);
      };
      if (size > LARGEST_COPIED) withGaps();
      else code.when([bits, i32(-1), I32.eq], withoutGaps, withGaps);
      return [id, end, I32.ltU];
    });
  }

  #withoutGaps(stop: Register, groups: number): void {
    const code = this.#code;
    const id = this.#id;
    code.repeat(() => {
      for (let group = 0; group < groups; group++) this.#group(group * 4, undefined);
      code.set(id, id, i32(groups * 4), I32.add);
      return [id, stop, I32.ltU];
    });
  }

  #withGaps(bits: Register, stop: Register): void {
    const code = this.#code;
    const id = this.#id;
    const laneBits = vectorOf(Int32Array.of(1, 2, 4, 8));
    code.repeat(() => {
      code.when([bits, i32(15), I32.and], () =>
        this.#group(0, code.vector(bits, I32X4.splat, laneBits, V128.and, laneBits, I32X4.eq)),
      );
      code.set(id, id, i32(4), I32.add);
      code.set(bits, bits, i32(4), I32.ushr);
      return [bits];
    });
    code.set(id, stop);
  }

  /** Fields are stored only at the end, so that a lane which gives up has changed nothing. */
  #group(ahead: number, members: Mask): void {
    const { code, values, around, body, deferral } = this.entry;
    values.scope(() => {
      const lanes = vectorOf(Int32Array.from([0, 1, 2, 3], (lane) => ahead + lane));
      values.provide(ID, [code.vector(this.#id, I32X4.splat, lanes, I32X4.add)]);
      const load = (field: Variable) => loadSpan(values.unit, this.#spanOf(field, ahead));
      const written = [...assignedIn(body)].filter(({ column }) => column);
      // A field that is assigned only in code that was jumped over is not stored.
      const changed = new Map<Variable, Register | undefined>(
        written.map((field) => [field, code.integer(i32(0))]),
      );
      const onAssign: Fields["onAssign"] = (field, maySkip) => {
        const flag = changed.get(field);
        if (!maySkip) changed.set(field, undefined);
        else if (flag) code.set(flag, i32(1));
      };
      const flow = new Flow(code, values, around, { load, onAssign });
      this.flow = flow;
      for (const field of written) flow.declare(field, load(field), undefined);
      const deferred = deferral && flow.open(deferral.label);
      flow.run(body, members);
      if (deferred)
        code.when([deferred, V128.anyTrue], () =>
          this.#giveUp(deferred, deferral.buffer, written, ahead),
        );
      for (const [field, flag] of changed) {
        const store = () =>
          storeSpan(values.unit, this.#spanOf(field, ahead), flow.registersOf(field));
        if (flag) code.when([flag], store);
        else store();
      }
    });
  }

  #giveUp(lanes: Register, bitset: Buffer, fields: readonly Variable[], ahead: number): void {
    const { code, values, around } = this.entry;
    const { unit } = values;
    for (const field of fields) {
      const registers = (this.flow as Flow).registersOf(field);
      const mask = registers.length > 1 ? unit.widenMask([lanes]) : [lanes];
      const restored = unit.blend(mask, loadSpan(unit, this.#spanOf(field, ahead)), registers);
      for (const [half, register] of registers.entries()) code.set(register, restored[half]);
    }
    const flag = around.addressOf(bitset);
    const word = code.integer(flag, this.#id, i32(5), I32.ushr, i32(2), I32.shl, I32.add);
    const bits = [lanes, I32X4.bitmask, this.#id, i32(ahead), I32.add, I32.shl];
    code.emit(word, word, memory(I32.load, 4), ...bits, I32.or, memory(I32.store, 4));
    code.emit(flag, i32(1), memory(I32.store));
  }

  #spanOf({ column }: Variable, ahead: number): Span {
    const buffer = column as Buffer;
    const shift = SHIFTS[buffer.type];
    const address = [
      this.entry.around.addressOf(buffer),
      this.#id,
      i32(shift),
      I32.shl,
      I32.add,
    ].flat();
    return { type: buffer.type, address, offset: ahead << shift };
  }
}
