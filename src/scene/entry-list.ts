import type { Place } from "./problems.ts";
import { firstAtLeast } from "./search.ts";

/** Where the entries of one run were written. Both indices count from 0, `entry` within the run. */
type Locate = (entry: number, member?: number) => Place;

/** A scene's entries of `entities`. There can be millions, so a place is made only when asked for. */
export class EntryList {
  readonly values: unknown[] = [];
  readonly #runs: Locate[] = [];
  /** By run, the index of the entry after its last. */
  readonly #ends: number[] = [];

  /** The items of a list that was written at `place`. */
  addList(values: readonly unknown[], place: Place): void {
    for (const value of values) this.values.push(value);
    this.#endRun((entry) => place.at(entry));
  }

  /** An entry that a scene key made. `placeOfMember` tells where each of its `count` was written. */
  add(value: unknown, place: Place, placeOfMember?: (index: number) => Place): void {
    this.values.push(value);
    this.#endRun((_, member) =>
      member === undefined ? place : (placeOfMember?.(member) ?? place),
    );
  }

  /** Of an entry, or of one of its `count` entities. */
  placeOf(entry: number, member?: number): Place {
    const run = firstAtLeast(this.#ends, entry + 1);
    return this.#runs[run](entry - (this.#ends[run - 1] ?? 0), member);
  }

  #endRun(locate: Locate): void {
    this.#runs.push(locate);
    this.#ends.push(this.values.length);
  }
}
