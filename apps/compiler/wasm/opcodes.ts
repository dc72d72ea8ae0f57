// From the WebAssembly specification. There is no relaxed SIMD here, whose bits differ by machine.

export type Bytes = readonly number[];

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

export function signed(value: number): number[] {
  const isLast = value >= -0x40 && value < 0x40;
  return isLast ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

function simd<Name extends string>(codes: Record<Name, number>): Record<Name, Bytes> {
  const entries = Object.entries<number>(codes).map(([name, code]) => [
    name,
    [0xfd, ...unsigned(code)],
  ]);
  return Object.fromEntries(entries);
}

export const TYPE = { i32: 0x7f, f32: 0x7d, f64: 0x7c, v128: 0x7b, none: 0x40, function: 0x60 };

// biome-ignore format: a table, in rows of kindred instructions.
export const CONTROL = {
  block: 0x02, loop: 0x03, if: 0x04, else: 0x05, end: 0x0b, br: 0x0c, brIf: 0x0d, call: 0x10, select: 0x1b,
  localGet: 0x20, localSet: 0x21, globalGet: 0x23, globalSet: 0x24,
};

// biome-ignore format: a table, in rows of kindred instructions.
export const I32 = {
  load: [0x28], load8S: [0x2c], load8U: [0x2d], load16S: [0x2e], load16U: [0x2f],
  store: [0x36], store8: [0x3a], store16: [0x3b],
  const: [0x41], eqz: [0x45], eq: [0x46], ne: [0x47], ltS: [0x48], ltU: [0x49], leS: [0x4c],
  truncate: [0xfc, 0x02], add: [0x6a], sub: [0x6b], mul: [0x6c],
  and: [0x71], or: [0x72], shl: [0x74], shr: [0x75], ushr: [0x76],
};

export const F32 = { load: [0x2a], store: [0x38], demote: [0xb6] };

// biome-ignore format: a table, in rows of kindred instructions.
export const F64 = {
  load: [0x2b], store: [0x39], const: [0x44], eq: [0x61], lt: [0x63], le: [0x65],
  abs: [0x99], floor: [0x9c], add: [0xa0], sub: [0xa1], mul: [0xa2], div: [0xa3], min: [0xa4],
  convertS: [0xb7], convertU: [0xb8], promote: [0xbb],
};

// biome-ignore format: a table, in rows of kindred instructions.
export const V128 = simd({
  load: 0, load16x4S: 3, load16x4U: 4, load32Splat: 9, load64Splat: 10, store: 11, const: 12, shuffle: 13,
  not: 77, and: 78, andNot: 79, or: 80, xor: 81, select: 82, anyTrue: 83,
  load32Lane: 86, store32Lane: 90, store64Lane: 91, load32Zero: 92,
});

export const I8X16 = simd({ narrowS: 101, narrowU: 102 });
export const I16X8 = simd({ narrowS: 133, narrowU: 134, extendS: 135, extendU: 137 });

// biome-ignore format: a table, in rows of kindred instructions.
export const I32X4 = simd({
  splat: 17, extract: 27, replace: 28,
  eq: 55, ne: 56, ltS: 57, ltU: 58, leS: 61, leU: 62,
  abs: 160, neg: 161, bitmask: 164, extendS: 167, extendU: 169,
  shl: 171, shr: 172, ushr: 173, add: 174, sub: 177, mul: 181,
  minS: 182, minU: 183, maxS: 184, maxU: 185,
});

// biome-ignore format: a table, in rows of kindred instructions.
export const F32X4 = simd({
  eq: 65, lt: 67, le: 69, demote: 94, ceil: 103, floor: 104, trunc: 105,
  abs: 224, neg: 225, sqrt: 227, add: 228, sub: 229, mul: 230, div: 231,
  min: 232, max: 233, pmin: 234, pmax: 235, convertS: 250, convertU: 251,
});

// biome-ignore format: a table, in rows of kindred instructions.
export const F64X2 = simd({
  splat: 20, extract: 33, replace: 34,
  eq: 71, lt: 73, le: 75, promote: 95, ceil: 116, floor: 117, trunc: 122,
  abs: 236, neg: 237, sqrt: 239, add: 240, sub: 241, mul: 242, div: 243,
  min: 244, max: 245, pmin: 246, pmax: 247, convertS: 254, convertU: 255,
});

/** An instruction that reaches memory at its address plus `offset`, with no promise of alignment. */
export function memory(instruction: Bytes, offset = 0): Bytes {
  return [...instruction, 0, ...unsigned(offset)];
}

export function i32(value: number): Bytes {
  return [...I32.const, ...signed(value)];
}

/** Picks four 32-bit lanes: 0 to 3 from the first operand, 4 to 7 from the second. */
export function shuffle(...lanes: number[]): Bytes {
  return [...V128.shuffle, ...lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => lane * 4 + byte))];
}
