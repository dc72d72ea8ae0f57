import { checkDefaults } from "../../ecs/definitions.ts";
import { ARRAY_TYPES, type Columns, type Fields, type NumberArray } from "../../ecs/fields.ts";
import { References, referenceTo, targetOf } from "../../ecs/references.ts";

/** World state of no fixed length that is not entities, such as pairs of them. It starts empty. */
export interface List<F extends Fields = Fields> {
  readonly kind: "list";
  readonly name: string;
  readonly fields: F;
}

/** Its fields are numbers and entities. */
export function defineList<F extends Fields>(name: string, fields: F): List<F> {
  checkDefaults(name, fields);
  for (const [key, { shape, length }] of Object.entries(fields)) {
    if (length !== undefined || (shape.kind !== "number" && shape.kind !== "entity")) {
      throw new Error(`${name}.${key}: a list's field is one number or one entity.`);
    }
  }
  return { kind: "list", name, fields };
}

/** Values by field. Entities are ids; a number that JSON cannot hold is text, such as "NaN". */
export type SavedList = { readonly [field: string]: readonly (number | string)[] };

/** The key of a saved column that only gives the length, for a list that has no other. */
export const NO_FIELD = "$length";

/** The items of one list in one world. */
export class Items<F extends Fields = Fields> {
  #length = 0;
  #room = 0;
  #columns: object = {};
  readonly #data = new Map<string, NumberArray>();

  /** @internal */
  constructor(
    private readonly fields: F,
    private readonly serials: Uint32Array,
    private readonly demandWritable: () => void,
  ) {
    this.#grow(16);
  }

  get length(): number {
    return this.#length;
  }

  /** A column for each field, indexed by item. Take them again after `resize` or `push`. */
  get columns(): Columns<F> {
    return this.#columns as Columns<F>;
  }

  /** Drops items from the end, or adds ones at the fields' defaults. */
  resize(length: number): void {
    this.demandWritable();
    if (!Number.isSafeInteger(length) || length < 0) {
      throw new Error(`A list's length is a whole number from 0 up, not ${length}.`);
    }
    this.#setLength(length);
  }

  /** Adds an item at the fields' defaults, and gives its index. */
  push(): number {
    this.resize(this.#length + 1);
    return this.#length - 1;
  }

  /** @internal */
  save(): SavedList {
    if (this.#data.size === 0) return { [NO_FIELD]: new Array(this.#length).fill(0) };
    const saved: Record<string, (number | string)[]> = {};
    for (const [key, data] of this.#data) {
      const isEntity = this.fields[key].shape.kind === "entity";
      const values: (number | string)[] = new Array(this.#length);
      for (let index = 0; index < values.length; index++) {
        values[index] = isEntity ? targetOf(this.serials, data[index]) : asJson(data[index]);
      }
      saved[key] = values;
    }
    return saved;
  }

  /** @internal The world's entities are in place already. */
  load(saved: SavedList): void {
    this.#length = 0;
    this.#setLength(Object.values(saved)[0]?.length ?? 0);
    for (const [key, data] of this.#data) {
      const isEntity = this.fields[key].shape.kind === "entity";
      saved[key]?.forEach((value, index) => {
        data[index] = isEntity ? referenceTo(this.serials, Number(value)) : Number(value);
      });
    }
  }

  #setLength(length: number): void {
    if (length > this.#room) this.#grow(Math.max(length, this.#room * 2));
    for (const [key, data] of this.#data) {
      data.fill(Number(this.fields[key].initial), this.#length, length);
    }
    this.#length = length;
  }

  #grow(room: number): void {
    const columns = Object.entries(this.fields).map(([key, { type }]) => {
      const data = new ARRAY_TYPES[type](room);
      data.set(this.#data.get(key) ?? []);
      this.#data.set(key, data);
      const isEntity = this.fields[key].shape.kind === "entity";
      return [key, isEntity ? new References(data as Float64Array, this.serials) : data];
    });
    this.#room = room;
    this.#columns = Object.freeze(Object.fromEntries(columns));
  }
}

export function asJson(value: number): number | string {
  if (Object.is(value, -0)) return "-0";
  return Number.isFinite(value) ? value : String(value);
}
