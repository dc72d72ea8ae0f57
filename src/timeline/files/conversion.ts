import { elementProblem } from "../../ecs/check-value.ts";
import { ARRAY_TYPES, elementOf, type Field, type NumberArray } from "../../ecs/fields.ts";
import type { EcsState } from "../../ecs/state.ts";
import { quote } from "../../text/suggest.ts";
import { describeField } from "./describe-fields.ts";
import type { StoredField } from "./schemas.ts";

/** For each field; more would say nothing new. */
const MOST_LOST_VALUES = 8;

/**
 * Takes the values of one stored field to the field as it is defined today, and names whatever is
 * lost on the way. Components, resources, lists and timers all go through it.
 */
export class Conversion {
  /** Whether the field is defined just as it was, so that its values need no look. */
  readonly isUnchanged: boolean;
  /** How many elements of each stored value have a place. */
  readonly width: number;
  readonly #names: ReadonlySet<unknown> | undefined;
  /** One element of today's type, to see what it makes of a number. */
  readonly #cell: NumberArray;
  readonly #lost = new Set<string>();

  /** Undefined if no value can be kept, since the field is gone or is of another kind. */
  static of(
    owner: string,
    stored: StoredField,
    fields: Readonly<Record<string, Field>>,
    state: EcsState,
    unplaced: string[],
  ): Conversion | undefined {
    const { key, kind } = stored;
    const label = `${owner}.${key}`;
    if (!Object.hasOwn(fields, key)) unplaced.push(`the field ${label}`);
    else if (elementOf(fields[key]).shape.kind !== kind) {
      unplaced.push(`the field ${label}, which was of the kind ${kind}`);
    } else return new Conversion(label, stored, fields[key], state, unplaced);
    return undefined;
  }

  private constructor(
    private readonly label: string,
    readonly stored: StoredField,
    readonly field: Field,
    state: EcsState,
    private readonly unplaced: string[],
  ) {
    const today = describeField(stored.key, field, state);
    this.isUnchanged = JSON.stringify(today) === JSON.stringify(stored);
    this.width = Math.min(stored.width, today.width);
    this.#names = today.names && new Set(today.names);
    this.#cell = new ARRAY_TYPES[elementOf(field).type](1);
    // A list loses something only if it is that long.
    if (!stored.isList) this.fit(stored.width);
  }

  /** How many of a stored value's `length` elements have a place. */
  fit(length: number): number {
    if (length > this.width) this.#note(`${this.label} past its first ${this.width}`);
    return Math.min(length, this.width);
  }

  /** One element as the field holds it today, or undefined if it cannot. */
  convert<Value>(value: Value): Value | undefined {
    if (this.isUnchanged) return value;
    const field = elementOf(this.field);
    if (field.shape.kind === "number" && typeof value === "number") {
      return this.#convertNumber(value) as Value | undefined;
    }
    const fits = this.#names ? this.#names.has(value) : !elementProblem(field, value);
    return fits ? value : this.lose(value);
  }

  lose(value: unknown): undefined {
    if (this.#lost.size < MOST_LOST_VALUES)
      this.#note(`the value ${quote(value)} of ${this.label}`);
    return undefined;
  }

  #convertNumber(value: number): number | undefined {
    const { type } = elementOf(this.field);
    if (type === this.stored.type) return value;
    this.#cell[0] = value;
    const held = this.#cell[0];
    if (held === value || Object.is(held, value)) return held;
    if (type !== "f32" || !Number.isFinite(held)) return this.lose(value);
    this.#note(`the last digits of ${this.label}, which is now an f32`);
    return held;
  }

  #note(line: string): void {
    if (!this.#lost.has(line)) this.unplaced.push(line);
    this.#lost.add(line);
  }
}
