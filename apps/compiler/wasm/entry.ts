// The loops over ids. Each is a function of its own, so that each has all the registers.
import type { Body } from "../ir/ir.ts";
import { flatten } from "../ir/traverse.ts";
import { Assembler } from "./assembler.ts";
import { costOf } from "./cost.ts";
import { fastPathOf } from "./fast-path.ts";
import type { Form, Forms } from "./forms.ts";
import { type Deferral, GroupWriter, wordAddress } from "./group.ts";
import type { ModuleWriter } from "./module.ts";
import { type Bytes, I32, I32X4, i32, memory, V128 } from "./opcodes.ts";
import type { Surroundings } from "./values.ts";
import { vectorOf } from "./vector-unit.ts";

/** A fast path this cheap is written out for all eight groups of a word, since the loop would cost more. */
const LARGEST_UNROLLED = 12;

export interface Entry {
  readonly module: ModuleWriter;
  readonly around: Required<Surroundings>;
  readonly forms: Forms;
  readonly body: Body;
  readonly deferral: Deferral | undefined;
  /** Calls the function that works out the uniform values. */
  readonly setUp: Bytes;
}

/** Adds `run(members, start, end)`. Gives the forms in which it does floating-point arithmetic. */
export function addEntry(entry: Entry): ReadonlySet<Form> {
  const fastPath = fastPathOf(entry.body, entry.deferral?.label, entry.forms);
  const fast = fastPath && addFastLoop(entry, fastPath);
  const { call: masked, arithmetic } = addMaskedLoop(entry);
  const code = new Assembler(["i32", "i32", "i32"]);
  const [members, id, end] = code.parameters;
  const wordAt = (at: Bytes) => [...wordAddress(members, at), memory(I32.load)];
  code.emit(entry.setUp);
  // Every id from `id` up to this is a member.
  const fullUntil = code.integer(id);
  code.repeat(() => {
    const before = code.integer(id);
    if (fast) {
      code.when([fullUntil, id, I32.ltU], () => code.set(fullUntil, id));
      // The word after the last is loaded too, from the bitset's padding if need be.
      const isFull = [fullUntil, end, I32.ltU, ...wordAt(fullUntil), i32(-1), I32.eq, I32.and];
      code.while(isFull, () => code.set(fullUntil, fullUntil, i32(32), I32.add));
      code.when([id, fullUntil, I32.ltU], () => code.set(id, id, fullUntil, fast));
    }
    // A lone group that left the fast path is run alone. Where it left at once, more are likely to.
    code.when(
      [before, id, I32.ltU, id, fullUntil, I32.ltU, I32.and],
      () => {
        code.emit(id, i32(0b1111), masked);
        code.set(id, id, i32(4), I32.add);
      },
      () =>
        code.when([id, end, I32.ltU], () => {
          const bits = code.integer(...wordAt(id), id, I32.ushr);
          code.when([bits], () => code.emit(id, bits, masked));
          code.set(id, id, i32(31), I32.or, i32(1), I32.add);
        }),
    );
    return [id, end, I32.ltU];
  });
  entry.module.add(code);
  return arithmetic;
}

/** `(id, until)`, for ids that are all members. It gives the id that it has come to. */
function addFastLoop({ module, around, forms }: Entry, body: Body): Bytes {
  const code = new Assembler(["i32", "i32"], ["i32"]);
  const [id, until] = code.parameters;
  const groups = new GroupWriter(code, id, forms, around);
  const mayLeave = flatten(body).some(({ kind }) => kind === "serial");
  const idsInTurn = costOf(body, forms) <= LARGEST_UNROLLED && !mayLeave ? 32 : 4;
  code.block((leaveIf) =>
    code.repeat(() => {
      for (let ahead = 0; ahead < idsInTurn; ahead += 4) {
        groups.write(body, { ahead, leaveIf });
      }
      code.set(id, id, i32(idsInTurn), I32.add);
      return [id, until, I32.ltU];
    }),
  );
  code.emit(id);
  return module.add(code, groups.held.prologue);
}

/** `(id, bits)`, where the bits are those of the members from `id` on. */
function addMaskedLoop({ module, around, forms, body, deferral }: Entry) {
  const code = new Assembler(["i32", "i32"]);
  const [id, bits] = code.parameters;
  const groups = new GroupWriter(code, id, forms, around);
  const laneBits = vectorOf(Int32Array.of(1, 2, 4, 8));
  code.repeat(() => {
    code.when([bits, i32(15), I32.and], () => {
      const members = code.vector(bits, I32X4.splat, laneBits, V128.and, laneBits, I32X4.eq);
      groups.write(body, { members, deferral });
    });
    code.set(id, id, i32(4), I32.add);
    code.set(bits, bits, i32(4), I32.ushr);
    return [bits];
  });
  return { call: module.add(code, groups.held.prologue), arithmetic: groups.values.arithmetic };
}
