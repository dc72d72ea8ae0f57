import type { ChangeListener } from "../ecs/change-listener.ts";
import { Alive } from "../ecs/core-components.ts";
import type { Fields, Values } from "../ecs/fields.ts";
import type { World } from "../runtime/world.ts";
import { quote } from "../text/suggest.ts";
import { PairFields, type PairValues } from "./pair-fields.ts";
import { PairIndex } from "./pair-index.ts";
import { keyOf } from "./pair-key.ts";
import type { Relation } from "./relation.ts";

/** In one relation of one world. Each can take four kilobytes in bitecs. */
const MOST_PAIRS = 100_000;

/** The pairs of one relation in one world. Each list of ids is a new array, in ascending order. */
export class Pairs<F extends Fields = Fields> {
  /** @internal */
  readonly fields: PairFields;
  readonly #values = new Map<number, PairValues>();
  readonly #index = new PairIndex(this.#values);
  #isListening = false;
  readonly #deaths: ChangeListener = {
    note: (id) => this.#forget(id),
    reset: () => {
      this.#isListening = false;
    },
  };

  /** @internal */
  constructor(
    private readonly relation: Relation,
    private readonly world: World,
  ) {
    this.fields = new PairFields(relation.name, relation.fields, world.state);
  }

  /** How many pairs there are. */
  get size(): number {
    return this.#values.size;
  }

  /** @internal By key, in no order that matters. */
  get values(): ReadonlyMap<number, PairValues> {
    return this.#values;
  }

  /** Makes the pair, with `values` or else the fields' defaults. If it exists, this is `set`. */
  add(source: number, target: number, values?: Partial<Values<F>>): void {
    this.world.demandWritable();
    this.#demandAlive("source", source);
    this.#demandAlive("target", target);
    const before = this.#values.get(keyOf(source, target)) ?? this.fields.defaults;
    this.put(source, target, this.fields.changed(before, values));
  }

  /** Does nothing if there is no such pair. */
  remove(source: number, target: number): void {
    this.world.demandWritable();
    if (this.has(source, target)) this.#delete(keyOf(source, target));
  }

  has(source: number, target: number): boolean {
    const isEach = this.#isEntity(source) && this.#isEntity(target);
    return isEach && this.#values.has(keyOf(source, target));
  }

  /** A plain copy of a pair's fields. */
  read(source: number, target: number): Values<F> {
    return { ...this.#valuesOf(source, target) } as Values<F>;
  }

  /** Changes some fields of a pair that exists. */
  set(source: number, target: number, values: Partial<Values<F>>): void {
    this.world.demandWritable();
    const changed = this.fields.changed(this.#valuesOf(source, target), values);
    this.#values.set(keyOf(source, target), changed);
  }

  targetsOf(source: number): number[] {
    return this.#index.targetsOf(source);
  }

  /** The one target of an exclusive relation, or the lowest of several; 0 if there is none. */
  targetOf(source: number): number {
    return this.targetsOf(source)[0] ?? 0;
  }

  sourcesOf(target: number): number[] {
    return this.#index.sourcesOf(target);
  }

  /** Every entity that has a target. */
  sources(): number[] {
    return this.#index.sources();
  }

  /** Every entity that is a target. */
  targets(): number[] {
    return this.#index.targets();
  }

  /** @internal Both entities are alive, and the values have been checked. */
  put(source: number, target: number, values: PairValues): void {
    const key = keyOf(source, target);
    if (this.relation.exclusive && !this.#values.has(key)) this.#deleteFrom(source);
    this.#store(key, values);
  }

  /** @internal The index hears only of the differences, so a short rewind gives bitecs little to do. */
  replace(pairs: ReadonlyMap<number, PairValues>): void {
    for (const key of this.#values.keys()) if (!pairs.has(key)) this.#delete(key);
    for (const [key, values] of pairs) this.#store(key, values);
  }

  #store(key: number, values: PairValues): void {
    const isNew = !this.#values.has(key);
    if (isNew && this.size === MOST_PAIRS) {
      throw new Error(
        `The relation ${this.relation.name} holds at most ${MOST_PAIRS} pairs. For a crowd, use an entity() field and world.referrers.`,
      );
    }
    this.#values.set(key, values);
    if (isNew) this.#index.added(key);
    if (this.#isListening) return;
    const { state } = this.world;
    state.changes.listen(state.store(Alive), this.#deaths);
    this.#isListening = true;
  }

  #delete(key: number): void {
    this.#values.delete(key);
    this.#index.removed(key);
  }

  #deleteFrom(source: number): void {
    for (const target of this.targetsOf(source)) this.#delete(keyOf(source, target));
  }

  #forget(dead: number): void {
    this.#deleteFrom(dead);
    const sources = this.sourcesOf(dead);
    for (const source of sources) this.#delete(keyOf(source, dead));
    if (this.relation.despawnWith) for (const source of sources) this.world.destroy(source);
  }

  #valuesOf(source: number, target: number): PairValues {
    if (this.has(source, target)) return this.#values.get(keyOf(source, target)) as PairValues;
    const [from, to] = [source, target].map((id) => this.world.describe(id));
    throw new Error(`There is no ${this.relation.name} pair from ${from} to ${to}.`);
  }

  /** Anything else could make the key of another pair. */
  #isEntity(id: number): boolean {
    return Number.isInteger(id) && this.world.serials[id] > 0;
  }

  #demandAlive(role: string, id: number): void {
    if (this.#isEntity(id)) return;
    throw new Error(`Cannot add ${this.relation.name}: the ${role} ${quote(id)} is not alive.`);
  }
}
