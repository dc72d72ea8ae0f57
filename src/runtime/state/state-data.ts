import { ARRAY_TYPES, type NumberArray, type NumberType } from "../../ecs/fields.ts";

/** What a state part saves: JSON data, in which any number and any typed array may stand too. */
export type StateData =
  | null
  | boolean
  | number
  | string
  | NumberArray
  | readonly StateData[]
  | { readonly [key: string]: StateData | undefined };

/** Where two pieces of data differ, as the keys that lead there, and what each has there. */
export interface Difference {
  readonly path: (string | number)[];
  readonly values: readonly [unknown, unknown];
}

const DEEPEST_DATA = 256;
const BYTES_PER_VALUE = 8;
const BYTES_PER_OBJECT = 100;

/** The type of a typed array's elements, or undefined for anything else. */
export function elementTypeOf(value: unknown): NumberType | undefined {
  if (!ArrayBuffer.isView(value)) return undefined;
  const types = Object.keys(ARRAY_TYPES) as NumberType[];
  return types.find((type) => value instanceof ARRAY_TYPES[type]);
}

/** A copy that shares nothing with `value`. `what` names it in the error, if it is not data. */
export function copyData(value: unknown, what: string, levels = DEEPEST_DATA): StateData {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value === "number" || typeof value === "string") return value;
  if (levels === 0) {
    throw new Error(
      `${what} holds itself, or nests deeper than the limit of ${DEEPEST_DATA} levels.`,
    );
  }
  const type = elementTypeOf(value);
  if (type) {
    const copy = new ARRAY_TYPES[type]((value as NumberArray).length);
    copy.set(value as NumberArray);
    return copy;
  }
  const copyOf = (part: unknown) => copyData(part, what, levels - 1);
  if (Array.isArray(value)) return Array.from(value, copyOf);
  if (value !== undefined && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return Object.fromEntries(definedEntries(value).map(([key, part]) => [key, copyOf(part)]));
  }
  const found = value === undefined ? "undefined" : `a ${value.constructor?.name}`;
  throw new Error(
    `${what} holds ${found}. Give only numbers, text, booleans, null, typed arrays, lists and plain objects: a Map or a Set as [...it].`,
  );
}

/** The first place where two pieces of data differ. All NaNs are alike, and so are orders of keys. */
export function differenceIn(a: unknown, b: unknown): Difference | undefined {
  if (Object.is(a, b)) return undefined;
  if (!isCompound(a) || !isCompound(b) || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) {
    return { path: [], values: [a, b] };
  }
  if (isSequence(a) && isSequence(b)) {
    if (a.length !== b.length) return { path: ["length"], values: [a.length, b.length] };
    for (let index = 0; index < a.length; index++) {
      const found = differenceIn(a[index], b[index]);
      if (found) return { ...found, path: [index, ...found.path] };
    }
    return undefined;
  }
  const [first, second] = [a, b].map((object) => new Map(definedEntries(object)));
  for (const key of new Set([...first.keys(), ...second.keys()])) {
    const found = differenceIn(first.get(key), second.get(key));
    if (found) return { ...found, path: [key, ...found.path] };
  }
  return undefined;
}

/** Roughly the memory that the data holds. */
export function byteLengthOf(data: unknown): number {
  if (typeof data === "string") return BYTES_PER_VALUE + 2 * data.length;
  if (!isCompound(data)) return BYTES_PER_VALUE;
  if (ArrayBuffer.isView(data)) return BYTES_PER_OBJECT + data.byteLength;
  return Object.values(data).reduce((sum, part) => sum + byteLengthOf(part), BYTES_PER_OBJECT);
}

function definedEntries(object: object): [string, unknown][] {
  return Object.entries(object).filter(([, value]) => value !== undefined);
}

function isCompound(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isSequence(value: object): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
