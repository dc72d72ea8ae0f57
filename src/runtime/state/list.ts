import { checkDefaults } from "../../ecs/definitions.ts";
import {
  ARRAY_TYPES,
  type Columns,
  type Fields,
  type NumberArray,
  type Values,
} from "../../ecs/fields.ts";
import { References, referenceTo, targetOf } from "../../ecs/references.ts";
import { unknownName } from "../../text/suggest.ts";

/** World state of no fixed length that is not entities, such as pairs of them. It starts empty. */
export interface List<F extends Fields = Fields> {
  readonly kind: "list";
  readonly name: string;
  readonly fields: F;
  /** The most items that it holds, if it has a limit. */
  readonly capacity?: number;
}

/** The third argument of `defineList`. */
export interface ListOptions {
  /** The most items that the list may hold. Its typed arrays then stay the same for a world's life. */
  readonly capacity?: number;
}

const LARGEST_CAPACITY = 0x100_0000;
const FIRST_ROOM = 16;

/** Its fields are numbers and entities. */
export function defineList<F extends Fields>(
  name: string,
  fields: F,
  { capacity }: ListOptions = {},
): List<F> {
  checkDefaults(name, fields);
  for (const [key, { shape, length }] of Object.entries(fields)) {
    if (length !== undefined || (shape.kind !== "number" && shape.kind !== "entity")) {
      throw new Error(`${name}.${key}: a list's field is one number or one entity.`);
    }
  }
  if (capacity === undefined) return { kind: "list", name, fields };
  demandWhole(`${name}: a capacity`, capacity, LARGEST_CAPACITY);
  return { kind: "list", name, fields, capacity };
}

/** Values by field. Entities are ids; a number that JSON cannot hold is text, such as "NaN". */
export type SavedList = { readonly [field: string]: readonly (number | string)[] };

/** The key of a saved column that only gives the length, for a list that has no other. */
export const NO_FIELD = "$length";

/** The items of one list in one world. */
export class Items<F extends Fields = Fields> {
  #length = 0;
  #room = 0;
  readonly #columns: Record<string, NumberArray | ListReferences> = {};
  readonly #data = new Map<string, NumberArray>();

  /** @internal */
  constructor(
    private readonly list: List<F>,
    private readonly serials: Uint32Array,
    private readonly demandWritable: () => void,
  ) {
    this.#grow(list.capacity ?? FIRST_ROOM);
    Object.seal(this.#columns);
  }

  /** The number of items. A column may be longer, so loop up to this. */
  get length(): number {
    return this.#length;
  }

  /**
   * A column for each field, indexed by item. This object and its entity columns follow the list as
   * it grows. A typed array cannot grow, so keep one in a variable only if the list has a capacity.
   */
  get columns(): Columns<F> {
    return this.#columns as Columns<F>;
  }

  /** Drops items from the end, or adds ones at the fields' defaults. */
  resize(length: number): void {
    this.demandWritable();
    if (!Number.isSafeInteger(length) || length < 0) {
      throw new Error(`A list's length is a whole number from 0 up, not ${length}.`);
    }
    const { name, capacity = Infinity } = this.list;
    if (length > capacity && length > this.#length) {
      throw new Error(`The list ${name} holds at most ${capacity} items. Raise its capacity.`);
    }
    this.#setLength(length);
  }

  /** Adds an item at the end, with `values` or else the fields' defaults, and gives its index. */
  push(values?: Partial<Values<F>>): number {
    const index = this.#length;
    if (values) this.insert(index, values);
    else this.resize(index + 1);
    return index;
  }

  /** Adds an item at `index`, and moves those from there on up by one. */
  insert(index: number, values: Partial<Values<F>> = {}): void {
    const { name, fields } = this.list;
    const length = this.#length;
    demandWhole(`${name}: a place to insert at`, index, length);
    for (const key in values) {
      if (!this.#data.has(key))
        throw new Error(`${name}: ${unknownName("field", key, this.#data.keys())}`);
    }
    this.resize(length + 1);
    for (const [key, data] of this.#data) {
      data.copyWithin(index + 1, index, length);
      const given = Object.hasOwn(values, key) ? values[key] : undefined;
      this.#write(key, index, Number(given ?? fields[key].initial));
    }
  }

  /** Takes out the item at `index`, and moves those after it down by one. */
  remove(index: number): void {
    this.demandWritable();
    const { name } = this.list;
    if (this.#length === 0) throw new Error(`The list ${name} has no item to remove.`);
    demandWhole(`${name}: the index of an item`, index, this.#length - 1);
    for (const data of this.#data.values()) data.copyWithin(index, index + 1, this.#length);
    this.#length--;
  }

  /** @internal */
  save(): SavedList {
    if (this.#data.size === 0) return { [NO_FIELD]: new Array(this.#length).fill(0) };
    const saved: Record<string, (number | string)[]> = {};
    for (const [key, data] of this.#data) {
      const isEntity = this.list.fields[key].shape.kind === "entity";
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
      const isEntity = this.list.fields[key].shape.kind === "entity";
      saved[key]?.forEach((value, index) => {
        data[index] = isEntity ? referenceTo(this.serials, Number(value)) : Number(value);
      });
    }
  }

  #setLength(length: number): void {
    if (length > this.#room) this.#grow(Math.max(length, this.#room * 2));
    for (const [key, data] of this.#data) {
      data.fill(Number(this.list.fields[key].initial), this.#length, length);
    }
    this.#length = length;
  }

  #write(key: string, index: number, value: number): void {
    const column = this.#columns[key];
    if (column instanceof ListReferences) column.set(index, value);
    else column[index] = value;
  }

  #grow(room: number): void {
    for (const [key, { type, shape }] of Object.entries(this.list.fields)) {
      const data = new ARRAY_TYPES[type](room);
      data.set(this.#data.get(key) ?? []);
      const column = this.#columns[key];
      this.#data.set(key, data);
      if (column instanceof ListReferences) column.references = data as Float64Array;
      else if (shape.kind !== "entity") this.#columns[key] = data;
      else this.#columns[key] = new ListReferences(data as Float64Array, this.serials);
    }
    this.#room = room;
  }
}

/** An entity column that can move to a larger array under those who hold it. */
class ListReferences extends References {
  constructor(
    public references: Float64Array,
    private readonly serials: Uint32Array,
  ) {
    super(references, serials);
  }

  override get(index: number): number {
    return targetOf(this.serials, this.references[index]);
  }

  override set(index: number, target: number): void {
    this.references[index] = referenceTo(this.serials, target);
  }
}

function demandWhole(what: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 0 && value <= most) return;
  throw new Error(`${what} is a whole number from 0 to ${most}, not ${value}.`);
}

export function asJson(value: number): number | string {
  if (Object.is(value, -0)) return "-0";
  return Number.isFinite(value) ? value : String(value);
}
