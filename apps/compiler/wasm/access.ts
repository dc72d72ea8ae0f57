// Loads and stores, by the type of the array.
import type { NumberType } from "tickloom";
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
  readonly type: NumberType;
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
  const addressIn = addressesOf(unit, from);
  const load = (lane: number) => [...addressIn(lane), memory(LOAD_ONE[from.type])];
  if (from.type !== "f64") return unit.byLane(load);
  return [0, 2].map((lane) =>
    unit.code.vector(...load(lane), F64X2.splat, ...load(lane + 1), F64X2.replace, [1]),
  );
}

/** Without a mask, every lane stores. */
export function scatter(
  unit: VectorUnit,
  to: Scattered,
  values: Vectors,
  mask: Operand | undefined,
): void {
  const { code } = unit;
  const addressIn = addressesOf(unit, to);
  for (const lane of [0, 1, 2, 3]) {
    const value =
      to.type === "f64"
        ? [...values[lane >> 1], ...F64X2.extract, lane & 1]
        : wordIn(values[0], lane);
    const store = () => code.emit(...addressIn(lane), value, memory(STORE_ONE[SHIFTS[to.type]]));
    if (mask) code.when([wordIn(mask, lane)], store);
    else store();
  }
}

function addressesOf({ code }: VectorUnit, { type, base, indexes }: Scattered) {
  const offsets = code.vector(indexes[0], i32(SHIFTS[type]), I32X4.shl);
  return (lane: number): Bytes[] => [base, wordIn(offsets, lane), I32.add];
}
