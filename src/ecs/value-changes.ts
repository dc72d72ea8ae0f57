import { Bitset, type IdRange } from "./bitset.ts";
import type { ChangeListener } from "./change-listener.ts";
import type { Column } from "./column.ts";
import { ColumnCopy } from "./column-copy.ts";
import { Alive } from "./core-components.ts";
import type { Component } from "./definitions.ts";
import type { NumberArray } from "./fields.ts";
import type { QueryTerm } from "./queries.ts";
import type { Query } from "./query.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** A component, and the names of those of its fields that matter: `[Position, "x", "y"]`. */
export type TrackedFields = readonly [component: Component, ...fields: string[]];

/** `matches` is false for an entity that has died or no longer matches the query. */
export type ChangeVisitor = (id: number, matches: boolean) => void;

interface Tracked {
  readonly store: Store;
  readonly column: Column;
  readonly copy: ColumnCopy;
  /** The store's `writes` when the column was last compared. */
  writes: number;
}

/**
 * Lists the entities that have joined or left a query, or whose fields may have changed, by any
 * means: the world's calls, a column, a compiled system or a rewind. Only a write to a column of
 * numbers, made after a system's first `catchUp`, waits until the next system.
 */
export class ValueChanges {
  readonly #query: Query;
  readonly #tracked: Tracked[] = [];
  /** The matches, as the reader knows them. */
  readonly #members: Bitset;
  #runs: readonly IdRange[] = [];
  #runsVersion = -1;
  /** Heard of since the last look: as a set to list each id once, and as a list to visit few. */
  readonly #isNoted: Bitset;
  readonly #noted: number[] = [];
  /** Found by comparing. */
  readonly #differing: Bitset;
  #isListening = false;
  #lookedInTurn = -1;
  readonly #listener: ChangeListener = {
    note: (id) => {
      if (this.#isNoted.has(id)) return;
      this.#isNoted.add(id);
      this.#noted.push(id);
    },
    reset: () => {
      this.#isListening = false;
    },
  };

  /** @internal */
  constructor(
    private readonly state: EcsState,
    fields: readonly TrackedFields[],
    terms: readonly QueryTerm[],
  ) {
    if (fields.length === 0) {
      throw new Error('trackValues needs a component, as in trackValues([[Position, "x", "y"]]).');
    }
    this.#query = state.queries.find([...fields.map(([component]) => component), ...terms]);
    // The serial tells when a rewind has given an id to another entity with the same values.
    for (const [component, ...keys] of [...fields, [Alive, "serial"] as const]) {
      for (const key of keys) this.#track(state.store(component), key);
    }
    this.#members = new Bitset(state.ids.size);
    this.#isNoted = new Bitset(state.ids.size);
    this.#differing = new Bitset(state.ids.size);
  }

  /** A tracked field as of the last `catchUp`, by id. Only the values of matches are kept. */
  copyOf(component: Component, field: string): Readonly<NumberArray> {
    const wanted = this.state.store(component).column(field);
    const tracked = this.#tracked.find(({ column }) => column === wanted);
    if (tracked) return tracked.copy.values;
    throw new Error(`${wanted.label} is not tracked. Name it in the call to trackValues.`);
  }

  /** Visits what may have changed since the last call, in no fixed order: at first, every match. */
  catchUp(visit: ChangeVisitor): void {
    const hasMissedChanges = !this.#isListening;
    if (hasMissedChanges) this.#listen();
    while (this.#noted.length > 0) this.#read(this.#noted.pop() as number, visit);
    this.#compareColumns(hasMissedChanges);
    if (this.#differing.endWord > 0) this.#visitDiffering(visit);
  }

  /** Apart from `catchUp`, since a function with a closure in it allocates at every call. */
  #visitDiffering(visit: ChangeVisitor): void {
    this.#differing.forEachId((id) => visit(id, true));
    this.#differing.clear();
  }

  #track(store: Store, key: string): void {
    const column = store.column(key);
    const { kind } = column.field.shape;
    if (kind === "text" || kind === "list") {
      const what = kind === "text" ? "text" : "a list";
      throw new Error(`trackValues cannot follow ${column.label}, which is ${what}. Use track.`);
    }
    this.#tracked.push({ store, column, copy: new ColumnCopy(column.data), writes: 0 });
  }

  /** Also notes who has joined or left while nobody listened. */
  #listen(): void {
    const { changes, stores } = this.state;
    const listener = this.#listener;
    for (const store of stores) {
      if (this.#query.dependsOn(store.members)) changes.listen(store, listener);
    }
    for (const { column } of this.#tracked) {
      if (column.field.shape.kind === "entity") changes.listen(column, listener);
    }
    this.#isListening = true;
    const matches = this.#query.matches();
    matches.forEachNotIn(this.#members, listener.note);
    this.#members.forEachNotIn(matches, listener.note);
  }

  #read(id: number, visit: ChangeVisitor): void {
    this.#isNoted.delete(id);
    if (this.#query.has(id)) {
      if (!this.#members.has(id)) this.#members.add(id);
      for (const { column, copy } of this.#tracked) {
        copy.takeElements(id * column.width, (id + 1) * column.width);
      }
      visit(id, true);
    } else if (this.#members.has(id)) {
      this.#members.delete(id);
      visit(id, false);
    }
  }

  #compareColumns(all: boolean): void {
    const { changes, turn } = this.state;
    const isNewSystem = turn !== this.#lookedInTurn;
    this.#lookedInTurn = turn;
    for (let index = 0; index < this.#tracked.length; index++) {
      const tracked = this.#tracked[index];
      const { store, column } = tracked;
      const wasWritten = all || store.writes !== tracked.writes;
      if (wasWritten || (isNewSystem && changes.isWrittenUnheard(store, column))) {
        tracked.writes = store.writes;
        this.#compare(tracked);
      }
    }
  }

  #compare({ column, copy }: Tracked): void {
    const members = this.#members;
    if (this.#runsVersion !== members.version) this.#runs = members.occupiedRuns();
    this.#runsVersion = members.version;
    const bytesPerId = column.width * column.data.BYTES_PER_ELEMENT;
    for (const { start, end } of this.#runs) {
      const endWord = (end * bytesPerId) / 4;
      let word = copy.updateNext((start * bytesPerId) / 4, endWord);
      for (; word < endWord; word = copy.updateNext(word + 1, endWord)) {
        // Small fields share a word, and then all of its ids are suspect.
        for (let id = ((word * 4) / bytesPerId) | 0; id * bytesPerId < word * 4 + 4; id++) {
          if (members.has(id)) this.#differing.add(id);
        }
      }
    }
  }
}
