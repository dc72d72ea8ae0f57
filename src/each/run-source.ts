import { type Bitset, forEachRun } from "../ecs/bitset.ts";
import type { Column } from "../ecs/column.ts";
import type { Component, Stored } from "../ecs/definitions.ts";
import { ARRAY_TYPES, type NumberArray } from "../ecs/fields.ts";
import { RESOURCE_ID } from "../ecs/store.ts";
import type { SystemReport } from "../runtime/definitions/system.ts";
import type { List } from "../runtime/state/list.ts";
import type { World } from "../runtime/world.ts";
import { copyList, isArray } from "./arrays.ts";
import type { Each, EachContext, Named, Prepared } from "./each.ts";
import { type Effects, isId } from "./effects.ts";
import { findNeighbours } from "./neighbours/as-written.ts";
import { randomBits, randomKey } from "./random.ts";
import { fieldsView, type Mistakes, numbersView } from "./views.ts";

/** Calls the function as it was written. This is what compiled code must equal, in every bit. */
export class SourceRunner {
  readonly warning: string;
  readonly #cursor = { id: 0, draws: 0 };
  readonly #mistakes: Mistakes = {
    outOfRange: (...details) => this.effects.outOfRange(this.#cursor.id, ...details),
    fail: (problem) => this.effects.fail(this.#cursor.id, problem),
  };

  constructor(
    private readonly world: World,
    private readonly each: Each,
    private readonly effects: Effects,
  ) {
    this.warning = `"${each.name}" has not been compiled, so it runs slowly. Run it with the tickloom command, or add Tickloom's plugin to Vite.`;
  }

  run(members: Bitset, prepared: Prepared): void {
    const { world, each } = this;
    const cursor = this.#cursor;
    const ids = members.toIds();
    /** The entity's place in `ids`, and so in the drafts. */
    const row = { index: 0 };
    // Entities write to drafts, so that each reads the others as they were.
    const drafts = mapValues(each.components, (component) => {
      const store = world.state.store(component);
      store.writes++;
      return store.columns.map((column) => ({ column, draft: draftOf(column, ids) }));
    });
    const entity = {
      ...mapValues(drafts, (columns) => fieldsView(columns, row, this.#mistakes)),
      ...mapValues(each.resources, (resource) => this.#readOnly(resource, RESOURCE_ID)),
      ...mapValues(each.lists, (list) => this.#listView(list)),
    };
    const given = this.#preparedView(prepared);
    const context = this.#context();
    for (; row.index < ids.length; row.index++) {
      cursor.id = context.id = ids[row.index];
      cursor.draws = 0;
      each.run(entity as never, context, given as never);
    }
    for (const { column, draft } of Object.values(drafts).flat()) commit(draft, column, ids);
  }

  report(): SystemReport {
    const { warning } = this;
    return { body: "source", warning, lanes: [1], precision: "f64", threads: 1, serial: [] };
  }

  #context(): EachContext & { id: number } {
    const { world, effects } = this;
    const cursor = this.#cursor;
    const [key, otherKey] = [0, 1].map((half) => randomKey(world, this.each.name, half));
    const has = (id: number, component: Component) =>
      world.state.store(component).members.has(id) && isId(world, id);
    /** The arguments of `add` or `remove`, with this entity's id if they start with none. */
    const aimed = (args: unknown[]) =>
      (typeof args[0] === "number" ? args : [cursor.id, ...args]) as [number, Component];
    const options = this.each.neighbours;
    const neighboursOf = options
      ? findNeighbours(world, options, (component, id) => this.#readOnly(component, id))
      : () =>
          this.#mistakes.fail(
            'it uses "neighbours" without the option. Add neighbours: { at: Position, within: 16 }.',
          );
    return {
      deltaTime: world.deltaTime,
      tick: world.tick,
      id: 0,
      input: world.input,
      neighbours: { [Symbol.iterator]: () => neighboursOf(cursor.id) },
      random: () => randomBits(key, otherKey, cursor.id, cursor.draws++) / 0x1_0000_0000,
      has,
      read: (id, component) =>
        has(id, component)
          ? (this.#readOnly(component, id) as never)
          : effects.lacks(cursor.id, id, component.name),
      emit: (event, values) => effects.emit(event, values),
      spawn: (...recipe) => effects.spawn(...recipe),
      despawn: (id = cursor.id) => effects.despawn(id),
      add: (...args: unknown[]) => effects.add(...aimed(args)),
      remove: (...args: unknown[]) => effects.remove(...aimed(args)),
    };
  }

  #readOnly(definition: Stored, id: number): object {
    const columns = this.world.state.store(definition).columns.map((column) => ({ column }));
    return fieldsView(columns, { index: id }, this.#mistakes);
  }

  #preparedView(prepared: Prepared, prefix = ""): object {
    return mapValues(prepared, (value, key) => {
      if (typeof value === "number") return value;
      if (!isArray(value)) return this.#preparedView(value, `${prefix}${key}.`);
      return numbersView(prefix + key, Float64Array.from(value), this.#mistakes);
    });
  }

  #listView(list: List): object {
    const { length } = this.world.list(list);
    const columns = mapValues(list.fields, (_, field) => {
      const numbers = new Float64Array(length);
      copyList(this.world, list, field, numbers, 0);
      return numbersView(`${list.name}.${field}`, numbers, this.#mistakes);
    });
    return { ...columns, length };
  }
}

/** The values of these entities, one after another. */
function draftOf({ data, width, field }: Column, ids: Uint32Array): NumberArray {
  const draft = new ARRAY_TYPES[field.type](ids.length * width);
  let at = 0;
  forEachRun(ids, (start, end) => {
    draft.set(data.subarray(start * width, end * width), at);
    at += (end - start) * width;
  });
  return draft;
}

function commit(draft: NumberArray, { data, width }: Column, ids: Uint32Array): void {
  let at = 0;
  forEachRun(ids, (start, end) => {
    const size = (end - start) * width;
    data.set(draft.subarray(at, at + size), start * width);
    at += size;
  });
}

function mapValues<From, To>(
  record: Named<From> = {},
  change: (value: From, key: string) => To,
): Named<To> {
  return Object.fromEntries(Object.entries(record).map(([key, one]) => [key, change(one, key)]));
}
