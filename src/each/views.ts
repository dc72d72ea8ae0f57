import type { Column } from "../ecs/column.ts";
import type { NumberArray } from "../ecs/fields.ts";

/** What an uncompiled function's objects do about a mistake. */
export interface Mistakes {
  outOfRange(array: string, index: unknown, length: number): never;
  fail(problem: string): never;
}

/** A column, and where to write it. Without `draft`, it is read-only. */
export interface ColumnAccess {
  readonly column: Column;
  readonly draft?: NumberArray;
}

/** An object with a property for each column, at whichever index `row` holds. */
export function fieldsView(
  columns: readonly ColumnAccess[],
  row: { readonly index: number },
  mistakes: Mistakes,
): object {
  const view = {};
  for (const { column, draft } of columns) {
    const { label, width, field } = column;
    if (field.shape.kind === "list") {
      const refuse = () =>
        mistakes.fail(`it uses ${label}, a list field. Use an array field, or use defineSystem.`);
      Object.defineProperty(view, column.key, { get: refuse, set: refuse, enumerable: true });
      continue;
    }
    const data = draft ?? column.data;
    const get = (index = 0) => decode(column, data[row.index * width + index]);
    const set = (value: unknown, index = 0) => {
      if (!draft) mistakes.fail(`${label} is read-only here.`);
      data[row.index * width + index] = encode(column, value, mistakes);
    };
    const array = field.length && arrayView(label, width, get, set, mistakes);
    const property = array ? { value: array } : { get, set };
    Object.defineProperty(view, column.key, { ...property, enumerable: !field.hidden });
  }
  return Object.freeze(view);
}

export function numbersView(label: string, numbers: Float64Array, mistakes: Mistakes): object {
  const refuse = () => mistakes.fail(`${label} is read-only here.`);
  return arrayView(label, numbers.length, (index) => numbers[index], refuse, mistakes);
}

function arrayView(
  label: string,
  length: number,
  get: (index: number) => unknown,
  set: (value: unknown, index: number) => void,
  mistakes: Mistakes,
): object {
  function indexOf(key: string | symbol): number {
    const index = typeof key === "string" ? Number(key) : Number.NaN;
    if (Number.isInteger(index) && index >= 0 && index < length) return index;
    return mistakes.outOfRange(label, String(key), length);
  }
  const array = {
    length,
    *[Symbol.iterator]() {
      for (let index = 0; index < length; index++) yield get(index);
    },
  };
  return new Proxy(array, {
    get: (_, key) => (Object.hasOwn(array, key) ? Reflect.get(array, key) : get(indexOf(key))),
    set(_, key, value) {
      set(value, indexOf(key));
      return true;
    },
  });
}

function decode(column: Column, code: number): unknown {
  return column.field.shape.kind === "colour" ? code : column.decode(code);
}

function encode(column: Column, value: unknown, mistakes: Mistakes): number {
  const { shape } = column.field;
  if (shape.kind === "enum" && !shape.names.includes(value as string)) {
    mistakes.fail(`${column.label} is given a name that its enum lacks.`);
  }
  return shape.kind === "colour" ? (value as number) : column.encode(value);
}
