// Loads and stores, by the type of the array.
import type { NumberType } from "tickloom";
import type { Buffer } from "../ir/ir.ts";
import type { Operand } from "./assembler.ts";
import type { Vectors } from "./forms.ts";
import { type Bytes, F64, F64X2, I8X16, I16X8, I32, I32X4, i32, memory, V128 } from "./opcodes.ts";
import { type VectorUnit, wordIn } from "./vector-unit.ts";

/** An element takes 2 to the power of this in bytes. */
export const SHIFTS: Record<NumberType, number> = {
  i8: 0,
  u8: 0,
  i16: 1,
  u16: 1,
  i32: 2,
  u32: 2,
  f32: 2,
  f64: 3,
};

const LOAD_ONE: Record<NumberType, Bytes> = {
  i8: I32.load8S,
  u8: I32.load8U,
  i16: I32.load16S,
  u16: I32.load16U,
  i32: I32.load,
  u32: I32.load,
  f32: I32.load,
  f64: F64.load,
};
const STORE_ONE = [I32.store8, I32.store16, I32.store, F64.store];

/** Four neighbouring elements of a column. */
export interface Span {
  readonly type: NumberType;
  readonly address: Operand;
  /** Bytes beyond the address. */
  readonly offset: number;
}

/** An element for each lane, anywhere in an array. */
export interface Scattered {
  readonly buffer: Buffer;
  readonly base: Operand;
  readonly indexes: Vectors;
}

export function loadSpan({ code }: VectorUnit, { type, address, offset }: Span): Vectors {
  const sign = type.startsWith("u") ? "U" : "S";
  const load = (instruction: Bytes, ...then: Bytes[]) =>
    code.vector(address, memory(instruction, offset), ...then);
  switch (SHIFTS[type]) {
    case 0:
      return [load(V128.load32Zero, I16X8[`extend${sign}`], I32X4[`extend${sign}`])];
    case 1:
      return [load(V128[`load16x4${sign}`])];
    case 2:
      return [load(V128.load)];
    default:
      return [load(V128.load), code.vector(address, memory(V128.load, offset + 16))];
  }
}

/** The values are within the type's range. */
export function storeSpan(
  { code }: VectorUnit,
  { type, address, offset }: Span,
  values: Vectors,
): void {
  if (SHIFTS[type] >= 2) {
    for (const [half, vector] of values.entries()) {
      code.emit(address, vector, memory(V128.store, offset + 16 * half));
    }
    return;
  }
  const sign = type.startsWith("u") ? "U" : "S";
  const shorts = code.vector(values[0], values[0], I16X8[`narrow${sign}`]);
  if (SHIFTS[type] === 1) code.emit(address, shorts, memory(V128.store64Lane, offset), [0]);
  else
    code.emit(
      address,
      shorts,
      shorts,
      I8X16[`narrow${sign}`],
      memory(V128.store32Lane, offset),
      [0],
    );
}

export function gather(unit: VectorUnit, from: Scattered): Vectors {
  const { type } = from.buffer;
  const offset = offsetOf(from.buffer);
  const addressOf = addressesOf(unit, from);
  const load = (lane: number) => [...addressOf(lane), memory(LOAD_ONE[type], offset)];
  if (SHIFTS[type] < 2) return unit.byLane(load);
  if (SHIFTS[type] === 2) {
    // V8 would move separate loads and lane moves apart, into any loop that uses the vector.
    const into = (lanes: Operand, lane: number) =>
      unit.code.vector(...addressOf(lane), lanes, memory(V128.load32Lane, offset), [lane]);
    const first = unit.code.vector(...addressOf(0), memory(V128.load32Zero, offset));
    return [[1, 2, 3].reduce(into, first)];
  }
  return [0, 2].map((lane) =>
    unit.code.vector(...load(lane), F64X2.splat, ...load(lane + 1), F64X2.replace, [1]),
  );
}

/** One element, in every lane. */
export function broadcast(
  { code }: VectorUnit,
  buffer: Buffer,
  base: Operand,
  index: Operand,
): Vectors {
  const { type } = buffer;
  const [address, offset] = addressIn(buffer, base, index);
  if (SHIFTS[type] < 2) return [code.vector(address, memory(LOAD_ONE[type], offset), I32X4.splat)];
  const vector = code.vector(
    address,
    memory(type === "f64" ? V128.load64Splat : V128.load32Splat, offset),
  );
  return type === "f64" ? [vector, vector] : [vector];
}

/** Where one element is. */
export function addressIn(
  buffer: Buffer,
  base: Operand,
  index: Operand,
): [Operand, offset: number] {
  return [[base, index, i32(strideOf(buffer)), I32.mul, I32.add].flat(), offsetOf(buffer)];
}

/** Without a mask, every lane stores. */
export function scatter(
  unit: VectorUnit,
  to: Scattered,
  values: Vectors,
  mask: Operand | undefined,
): void {
  const { code } = unit;
  const { type } = to.buffer;
  const instruction = memory(STORE_ONE[SHIFTS[type]], offsetOf(to.buffer));
  const addressOf = addressesOf(unit, to);
  for (const lane of [0, 1, 2, 3]) {
    const value =
      type === "f64" ? [...values[lane >> 1], ...F64X2.extract, lane & 1] : wordIn(values[0], lane);
    const store = () => code.emit(...addressOf(lane), value, instruction);
    if (mask) code.when([wordIn(mask, lane)], store);
    else store();
  }
}

function addressesOf({ code }: VectorUnit, { buffer, base, indexes }: Scattered) {
  const scale = buffer.packing
    ? [i32(strideOf(buffer)), I32X4.splat, I32X4.mul]
    : [i32(SHIFTS[buffer.type]), I32X4.shl];
  const offsets = code.vector(indexes[0], ...scale);
  return (lane: number): Bytes[] => [base, wordIn(offsets, lane), I32.add];
}

function strideOf({ type, packing }: Buffer): number {
  return (packing?.width ?? 1) << SHIFTS[type];
}

function offsetOf({ type, packing }: Buffer): number {
  return (packing?.offset ?? 0) << SHIFTS[type];
}
