import { unknownName } from "../text/suggest.ts";
import { Bitset } from "./bitset.ts";
import type { ChangeListener } from "./change-listener.ts";
import { Column, ColumnPlan, type Lookups } from "./column.ts";
import { type Stored, visibleFields } from "./definitions.ts";
import { elementOf } from "./fields.ts";
import type { ColumnMemory } from "./memory.ts";
import { View, type Views } from "./view.ts";

/** A resource's fields are element 0 of its columns. */
export const RESOURCE_ID = 0;

/** What is the same in every world's store of one definition. */
interface Outline {
  /** Each field's place among the columns. */
  readonly indexes: ReadonlyMap<string, number>;
  readonly plans: readonly ColumnPlan[];
  readonly drifts: boolean;
}

const outlines = new WeakMap<Stored, Outline>();

function outlineOf(definition: Stored): Outline {
  if (!outlines.has(definition)) {
    const keys = Object.keys(definition.fields);
    outlines.set(definition, {
      indexes: new Map(keys.map((key, index) => [key, index])),
      plans: keys.map(
        (key) => new ColumnPlan(`${definition.name}.${key}`, key, definition.fields[key]),
      ),
      drifts: Object.values(definition.fields)
        .map(elementOf)
        .some(({ shape }) => shape.kind === "text" || shape.kind === "entity"),
    });
  }
  return outlines.get(definition) as Outline;
}

/** Who has one component in one world, and its columns. A resource is a store of one. */
export class Store {
  readonly members: Bitset;
  /** Called before a member loses the component or is despawned. */
  onLeave: ((id: number) => void) | undefined;
  /** Told of each id that joins, leaves or is written. `ChangeTracker` keeps this list. */
  readonly listeners: ChangeListener[] = [];
  /** Rises with each write that goes through the world's own calls, and so to `listeners`. */
  notedWrites = 0;
  /** Code that writes the columns without naming ids, as a compiled system does, raises this. */
  writes = 0;
  /** Whether simulation code has had the columns themselves, and so may write them unseen. */
  isLent = false;
  /** The latest turn in which `world.columns` gave them out. */
  lentInTurn = 0;
  /** Whether it has text, whose codes are renumbered, or references, which lapse, with no write. */
  readonly drifts: boolean;
  /** What `world.get` gives out. The world makes it at first use. */
  views: Views | undefined;
  #columns: readonly Column[] | undefined;
  readonly #outline: Outline;
  #exposed: object | undefined;

  constructor(
    readonly definition: Stored,
    size: number,
    private readonly memory: ColumnMemory,
    private readonly lookups: Lookups,
  ) {
    this.#outline = outlineOf(definition);
    this.drifts = this.#outline.drifts;
    this.members = new Bitset(definition.kind === "resource" ? 32 : size, memory.slabs);
    if (definition.kind === "resource") {
      this.members.add(RESOURCE_ID);
      this.reset(RESOURCE_ID);
    }
  }

  /** Allocated at first use: a query needs only `members`. */
  get columns(): readonly Column[] {
    return this.#columns ?? this.#allocate();
  }

  /** The columns by field name, as systems get them. */
  get exposed(): object {
    return this.#exposed ?? this.#expose();
  }

  /** Whether anybody has had the columns, even between ticks. */
  get isExposed(): boolean {
    return this.#exposed !== undefined;
  }

  column(key: string): Column {
    const index = this.#outline.indexes.get(key);
    if (index !== undefined) return this.columns[index];
    const { name, fields } = this.definition;
    throw new Error(`${name}: ${unknownName("field", key, visibleFields(fields))}`);
  }

  /** A reused id still holds its last owner's values, so a new member needs this. */
  reset(id: number): void {
    const { columns } = this;
    for (let index = 0; index < columns.length; index++) columns[index].reset(id);
  }

  write(id: number, given: object): void {
    // A view's keys are slow to list.
    const values = given instanceof View ? given.toJSON() : given;
    for (const key in values) {
      const value = (values as Record<string, unknown>)[key];
      if (value !== undefined) this.column(key).write(id, value);
    }
  }

  read(id: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const column of this.columns) {
      if (!column.field.hidden) values[column.key] = column.read(id);
    }
    return values;
  }

  // Apart from their getters, which stay small enough for a caller's loop to take in.

  #allocate(): readonly Column[] {
    this.#columns = this.#outline.plans.map((plan) => {
      const { field } = plan;
      const parts = [plan, this.memory.column(this.definition, field), this.lookups] as const;
      return field.createColumn?.(...parts, this.members, this.memory) ?? new Column(...parts);
    });
    return this.#columns;
  }

  #expose(): object {
    const entries = this.columns.map((column) => [column.key, column.exposed()]);
    this.#exposed = Object.freeze(Object.fromEntries(entries)) as object;
    return this.#exposed;
  }
}
