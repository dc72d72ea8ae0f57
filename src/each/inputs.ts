import type { List } from "../runtime/state/list.ts";
import type { World } from "../runtime/world.ts";
import { unknownName } from "../text/suggest.ts";
import { copyList, isArray } from "./arrays.ts";
import type { Uniform } from "./compiled.ts";
import type { Each, Prepared } from "./each.ts";
import { randomKey } from "./random.ts";

/** Brings what is the same for every entity to where compiled code reads it. */
export class Inputs {
  #arraysUsed = 0;

  constructor(
    private readonly world: World,
    private readonly each: Each,
    private readonly uniforms: readonly Uniform[],
    private readonly numbers: Float64Array,
    private readonly arrays: Float64Array,
  ) {}

  refresh(prepared: Prepared): void {
    const { world, each, uniforms, numbers } = this;
    this.#arraysUsed = 0;
    // Each case stores its own number: one that a function returned could be boxed, as garbage.
    for (let slot = 0; slot < uniforms.length; slot++) {
      const uniform = uniforms[slot];
      switch (uniform.kind) {
        case "deltaTime":
          if (numbers[slot] === 0) numbers[slot] = world.deltaTime;
          break;
        case "idLimit":
        case "tick":
          numbers[slot] = world[uniform.kind];
          break;
        case "randomKey":
          numbers[slot] = randomKey(world, each.name, uniform.half);
          break;
        case "pointer":
          numbers[slot] = world.input.pointer[uniform.axis];
          break;
        case "number":
          numbers[slot] = preparedAs("number", prepared, uniform.key) as number;
          break;
        case "arrayLength":
          numbers[slot] = preparedArray(prepared, uniform.key).length;
          break;
        case "arrayStart":
          numbers[slot] = this.#placeArray(preparedArray(prepared, uniform.key));
          break;
        case "listLength":
          numbers[slot] = world.list(this.#listAt(uniform.key)).length;
          break;
        case "listStart":
          numbers[slot] = this.#placeList(this.#listAt(uniform.key), uniform.field);
          break;
        default:
          numbers[slot] = Number(world.input[uniform.kind](uniform.action));
      }
    }
  }

  #listAt(key: string): List {
    return this.each.lists?.[key] as List;
  }

  #placeArray(array: ArrayLike<number>): number {
    const start = this.#reserve(array.length);
    this.arrays.set(array, start);
    return start;
  }

  #placeList(list: List, field: string): number {
    const start = this.#reserve(this.world.list(list).length);
    copyList(this.world, list, field, this.arrays, start);
    return start;
  }

  #reserve(length: number): number {
    const start = this.#arraysUsed;
    this.#arraysUsed += length;
    if (this.#arraysUsed <= this.arrays.length) return start;
    throw new Error(
      `Its lists and prepared arrays hold ${this.#arraysUsed} numbers or more, and there is room for ${this.arrays.length}. Raise "arrayCapacity".`,
    );
  }
}

function preparedArray(prepared: Prepared, key: string): ArrayLike<number> {
  return preparedAs("array", prepared, key) as ArrayLike<number>;
}

function preparedAs(kind: "number" | "array", prepared: Prepared, key: string): Prepared[string] {
  const value = key in prepared ? prepared[key] : nestedValue(prepared, key);
  if (kind === "array" ? isArray(value) : typeof value === "number") return value;
  throw new Error(
    `"run" takes "${key}" for ${kind === "array" ? "an array" : "a number"}, but "prepare" gave something else.`,
  );
}

/** Keys such as "flow.next", taken apart once and not in each tick. */
const paths = new Map<string, readonly string[]>();

function nestedValue(prepared: Prepared, key: string): Prepared[string] {
  const path = paths.get(key) ?? key.split(".");
  paths.set(key, path);
  let value: Prepared[string] = prepared;
  for (let depth = 0; depth < path.length; depth++) {
    const record: Prepared = Object(value);
    if (!(path[depth] in record)) {
      const owner = depth === 0 ? "" : ` in "${path.slice(0, depth).join(".")}",`;
      const known = isArray(record) ? [] : Object.keys(record);
      throw new Error(`"prepare":${owner} ${unknownName("value", path[depth], known)}`);
    }
    value = record[path[depth]];
  }
  return value;
}
