import { quote } from "../text/suggest.ts";
import type { ListStorage } from "./list-storage.ts";

/** Node's console looks past a proxy, and would print an empty array. */
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/** An array that reads and writes one entity's list. */
export function listView(
  storage: ListStorage,
  id: number,
  beforeWrite: (id: number) => void,
): unknown[] {
  const target = Object.defineProperty([], INSPECT, { value: copyOfThis, configurable: true });
  return new Proxy<unknown[]>(target, new ListHandler(storage, id, beforeWrite));
}

function copyOfThis(this: unknown[]): unknown[] {
  return [...this];
}

/** The array's own methods work through these traps, except for those that change its length. */
class ListHandler implements ProxyHandler<unknown[]> {
  constructor(
    private readonly storage: ListStorage,
    private readonly id: number,
    private readonly beforeWrite: (id: number) => void,
  ) {}

  get(target: unknown[], key: string | symbol): unknown {
    switch (key) {
      case "length":
        return this.#length();
      case Symbol.iterator:
        return () => this.#elements();
      case "push":
        return (...values: unknown[]) => this.#insert(this.#length(), values);
      case "unshift":
        return (...values: unknown[]) => this.#insert(0, values);
      case "pop":
        return () => this.#splice(-1, 1, [])[0];
      case "shift":
        return () => this.#splice(0, 1, [])[0];
      case "splice":
        return (...given: [start?: number, count?: number, ...values: unknown[]]) => {
          const [start = 0, count = 0, ...values] = given;
          return this.#splice(start, given.length === 1 ? Infinity : count, values);
        };
    }
    const index = indexIn(key);
    if (index === undefined) return Reflect.get(target, key);
    return index < this.#length() ? this.#at(index) : undefined;
  }

  set(_: unknown[], key: string | symbol, value: unknown): boolean {
    const length = this.#length();
    const index = indexIn(key);
    if (index !== undefined && index <= length) this.#splice(index, 1, [value]);
    else if (key === "length" && Number.isInteger(value) && Number(value) >= 0) {
      if (Number(value) > length) this.#refuse(`set its length to ${value}`);
      this.#splice(Number(value), length, []);
    } else this.#refuse(`set ${quote(String(key))} to ${quote(value)}`);
    return true;
  }

  has(target: unknown[], key: string | symbol): boolean {
    const index = indexIn(key);
    return index === undefined ? key in target : index < this.#length();
  }

  ownKeys(): string[] {
    return [...Array.from({ length: this.#length() }, (_, index) => String(index)), "length"];
  }

  getOwnPropertyDescriptor(_: unknown[], key: string | symbol): PropertyDescriptor | undefined {
    if (key === "length") return { value: this.#length(), writable: true };
    const index = indexIn(key);
    if (index === undefined || index >= this.#length()) return undefined;
    return { value: this.#at(index), writable: true, enumerable: true, configurable: true };
  }

  deleteProperty(_: unknown[], key: string | symbol): never {
    this.#refuse(`delete ${quote(String(key))}`);
  }

  defineProperty(_: unknown[], key: string | symbol): never {
    this.#refuse(`define ${quote(String(key))}`);
  }

  preventExtensions(): never {
    throw new Error(`${this.storage.label} cannot be frozen. Copy it first, with [...list].`);
  }

  #length(): number {
    return this.storage.heap.lengthOf(this.storage.demandBlock(this.id));
  }

  #at(index: number): unknown {
    const { heap, element, data } = this.storage;
    return element.decode(heap.elements[heap.startOf(data[this.id]) + index]);
  }

  /** The array's own iterator would pass through two traps for each element. */
  *#elements(): Generator<unknown> {
    for (let index = 0; index < this.#length(); index++) yield this.#at(index);
  }

  #insert(index: number, values: unknown[]): number {
    this.#splice(index, 0, values);
    return this.#length();
  }

  /** As an array's `splice`. A refused value or length changes nothing. */
  #splice(start: number, count: number, values: unknown[]): unknown[] {
    const { storage, id } = this;
    const length = this.#length();
    this.beforeWrite(id);
    const codes = storage.encodeAll(values);
    const index = within(start <= -1 ? length + Math.trunc(start) : start, length);
    const removed: unknown[] = [];
    for (let at = index; at < index + within(count, length - index); at++) {
      removed.push(this.#at(at));
    }
    const place = storage.makeRoom(id, index, removed.length, codes.length);
    storage.heap.elements.set(codes, place);
    return removed;
  }

  #refuse(what: string): never {
    throw new Error(
      `${this.storage.label}: cannot ${what}. It holds ${this.#length()} elements and no gaps. Use push or splice.`,
    );
  }
}

function indexIn(key: string | symbol): number | undefined {
  if (typeof key !== "string") return undefined;
  const index = Number(key);
  return index >>> 0 === index && key !== "" ? index : undefined;
}

/** The nearest whole number from 0 to `most`, rounding toward 0. */
function within(value: number, most: number): number {
  return Math.min(Math.max(Math.trunc(value) || 0, 0), most);
}
