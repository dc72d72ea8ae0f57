export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** A frozen copy of `value`, as a save file would give it back. `what` names it in the error. */
export function frozenJson(value: unknown, what: string): Json {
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

function isPlain(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return ["string", "boolean", "undefined"].includes(typeof value);
  if (value === null || Array.isArray(value)) return true;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}
