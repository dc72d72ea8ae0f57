/** Data that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
/** A JSON object. A key whose value is undefined counts as absent. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** Levels of lists and objects in a value that a world holds, and so in one that a file does. */
export const DEEPEST_VALUE = 512;

/** A frozen copy of `value`, as a save file would give it back. `what` names it in the error. */
export function frozenJson(value: unknown, what: string, levels = DEEPEST_VALUE): Json {
  if (levels < Infinity && !nestsWithin(value, levels)) {
    throw new Error(`${what} holds itself, or nests deeper than the limit of ${levels} levels.`);
  }
  const text = JSON.stringify(value, function (this: Record<string, unknown>, key, part) {
    if (!isPlain(this[key])) {
      throw new Error(
        `${what} must be JSON data (finite numbers, text, lists and plain objects), but holds ${String(this[key])}.`,
      );
    }
    return part;
  });
  return JSON.parse(text ?? "null", (_, part) => Object.freeze(part));
}

export function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((part) => nestsWithin(part, levels - 1));
}

function isPlain(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return ["string", "boolean", "undefined"].includes(typeof value);
  if (value === null || Array.isArray(value)) return true;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}
