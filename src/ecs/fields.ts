import type { ListStorage } from "./list-storage.ts";
import type { References } from "./references.ts";
import type { Table } from "./table.ts";

export const ARRAY_TYPES = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};
export type NumberType = keyof typeof ARRAY_TYPES;
export type NumberArray = (typeof ARRAY_TYPES)[NumberType]["prototype"];

const LARGEST_F32 = 3.4028234663852886e38;
const RANGES: Record<NumberType, readonly [min: number, max: number]> = {
  i8: [-0x80, 0x7f],
  u8: [0, 0xff],
  i16: [-0x8000, 0x7fff],
  u16: [0, 0xffff],
  i32: [-0x8000_0000, 0x7fff_ffff],
  u32: [0, 0xffff_ffff],
  f32: [-LARGEST_F32, LARGEST_F32],
  f64: [-Number.MAX_VALUE, Number.MAX_VALUE],
};
const MOST_CHOICES = 256;
const LONGEST_ARRAY = 4096;

export interface ListShape {
  readonly kind: "list";
  readonly element: Field;
  readonly maxLength: number;
}

/** What a field holds, or what one element of an array does. */
export type FieldShape =
  | { readonly kind: "number"; readonly min: number; readonly max: number }
  | { readonly kind: "bool" | "text" | "colour" }
  | { readonly kind: "enum"; readonly names: readonly string[] }
  | { readonly kind: "entity"; readonly despawnWith: boolean }
  | { readonly kind: "row"; readonly table: Table }
  | ListShape;

/** `Value` is the field as code reads it, `Column` as a hot loop does, `Written` as a scene does. */
export interface Field<Value = unknown, Column = unknown, Written = unknown> {
  readonly shape: FieldShape;
  readonly type: NumberType;
  /** The default of each element. */
  readonly initial: unknown;
  /** Set for a fixed-length array. */
  readonly length?: number;
  /** The engine's own bookkeeping, which scenes do not write and reports do not show. */
  readonly hidden?: boolean;
  /** @internal Set for a list, which brings its own code. */
  readonly createColumn?: (...parts: ConstructorParameters<typeof ListStorage>) => ListStorage;
  /** Carries the types; never set. */
  readonly types?: { value: Value; column: Column; written: Written };
}

export type Fields = Readonly<Record<string, Field>>;
type TypesOf<F extends Field> = NonNullable<F["types"]>;
export type Values<F extends Fields> = { -readonly [Key in keyof F]: TypesOf<F[Key]>["value"] };
export type Columns<F extends Fields> = { readonly [Key in keyof F]: TypesOf<F[Key]>["column"] };
export type Written<F extends Fields> = { readonly [Key in keyof F]?: TypesOf<F[Key]>["written"] };

type Picked<Value> =
  Value | { readonly pick: readonly Value[] } | { readonly each: readonly Value[] };
type Drawn<Value> = Picked<Value> | { readonly between: readonly [Value, Value] };

/** The values that a scene may give a number, both ends included. */
export interface NumberLimits {
  readonly min?: number;
  readonly max?: number;
}

function numberField<Column>(type: NumberType) {
  const [lowest, highest] = RANGES[type];
  return (initial = 0, limits: NumberLimits = {}): Field<number, Column, Drawn<number>> => ({
    shape: { kind: "number", min: limits.min ?? lowest, max: limits.max ?? highest },
    type,
    initial,
  });
}

export const i8 = numberField<Int8Array>("i8");
export const u8 = numberField<Uint8Array>("u8");
export const i16 = numberField<Int16Array>("i16");
export const u16 = numberField<Uint16Array>("u16");
export const i32 = numberField<Int32Array>("i32");
export const u32 = numberField<Uint32Array>("u32");
export const f32 = numberField<Float32Array>("f32");
export const f64 = numberField<Float64Array>("f64");

export function isWhole(type: NumberType): boolean {
  return type !== "f32" && type !== "f64";
}

/** Which ends of a number's range were chosen by its author rather than by its type. */
export function chosenLimits(type: NumberType, range: Required<NumberLimits>): NumberLimits {
  const [lowest, highest] = RANGES[type];
  return {
    min: range.min === lowest ? undefined : range.min,
    max: range.max === highest ? undefined : range.max,
  };
}

/** Its column holds 0 or 1. */
export function bool(initial = false): Field<boolean, Uint8Array, Picked<boolean>> {
  return { shape: { kind: "bool" }, type: "u8", initial };
}

/** Its column holds codes that are equal where the strings are; `world.textOf` reads one. */
export function text(initial = ""): Field<string, Uint32Array, Picked<string>> {
  return { shape: { kind: "text" }, type: "u32", initial };
}

/** Written `"#rrggbb"` or `"#rrggbbaa"`; its column holds `0xRRGGBBAA`. */
export function colour(initial = "#ffffff"): Field<string, Uint32Array, Drawn<string>> {
  return { shape: { kind: "colour" }, type: "u32", initial };
}

/** Names with the codes that a column holds for them: `side[id] === Side.west`. */
export type Enum<Name extends string> = Readonly<Record<Name, number>>;

export function defineEnum<const Name extends string>(names: readonly Name[]): Enum<Name> {
  if (names.length === 0 || names.length > MOST_CHOICES || new Set(names).size < names.length) {
    throw new Error(`An enum needs from 1 to ${MOST_CHOICES} different names.`);
  }
  return Object.freeze(Object.fromEntries(names.map((name, code) => [name, code]))) as Enum<Name>;
}

/** One of an enum's names, by default the first. */
export function oneOf<const Name extends string>(
  choices: Enum<Name>,
  initial?: NoInfer<Name>,
): Field<Name, Uint8Array, Picked<Name>> {
  const names = (Object.keys(choices) as Name[]).sort((a, b) => choices[a] - choices[b]);
  return { shape: { kind: "enum", names }, type: "u8", initial: initial ?? names[0] };
}

export interface EntityOptions {
  /** The holder is despawned at the end of the tick in which its target is. */
  readonly despawnWith?: boolean;
}

/** Another entity, or 0 for none, which is also how a reference to the dead reads. */
export function entity(options: EntityOptions = {}): Field<number, References, string | null> {
  const shape = { kind: "entity", despawnWith: options.despawnWith ?? false } as const;
  return { shape, type: "f64", initial: 0 };
}

/** The name of a row in `table`, or null; its column holds the row's code. */
export function row(table: Table): Field<string | null, Uint16Array, Picked<string | null>> {
  return { shape: { kind: "row", table }, type: "u16", initial: null };
}

/** `length` elements; its column holds element `i` of an entity at `id * length + i`. */
export function array<Value, Column, Element>(
  element: Field<Value, Column, Element>,
  length: number,
): Field<readonly Value[], Column, readonly Element[]> {
  if (element.length !== undefined) throw new Error("An array field cannot hold arrays.");
  if (element.shape.kind === "list") throw new Error("An array field cannot hold lists.");
  if (!Number.isInteger(length) || length < 1 || length > LONGEST_ARRAY) {
    throw new Error(`An array field holds from 1 to ${LONGEST_ARRAY} elements, not ${length}.`);
  }
  return { shape: element.shape, type: element.type, initial: element.initial, length };
}

/** For tools: the field of a list's elements. Any other field is given back as it is. */
export function elementOf(field: Field): Field {
  return field.shape.kind === "list" ? field.shape.element : field;
}

export function defaultOf(field: Field): unknown {
  if (field.length === undefined) return field.initial;
  return Object.freeze(new Array(field.length).fill(field.initial));
}
