import type { World } from "tickloom";
import { Depth } from "tickloom/components/layers";
import type { SortField } from "../../../../systems/layers/sort-field.ts";
import { idOf } from "./entry.ts";
import { RadixSort } from "./radix-sort.ts";
import type { SortGroups } from "./sort-groups.ts";

/** What one layer is sorted by. */
export interface SortRule extends SortField {
  readonly groups: SortGroups;
}

const radix = new RadixSort();
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
const SIGN_BIT = 1 << 31;

/**
 * Sorts one list of entries again and again. Each time starts from the order of ties and never from
 * the last result, so the order depends on the state alone.
 */
export class Sorter {
  readonly #inTieOrder: Uint32Array;
  /** For each of those. */
  readonly #leaders: Uint32Array;
  readonly #keys: Uint32Array;
  #hasSorted = false;

  /** Ties go by the leader's id, then by rank in the group, and then as they come in `entries`. */
  constructor(
    private readonly world: World,
    private readonly rule: SortRule,
    private readonly entries: Uint32Array,
  ) {
    const { groups } = rule;
    this.#inTieOrder = entries.slice();
    this.#keys = new Uint32Array(entries.length);
    this.#leaders = new Uint32Array(entries.length);
    this.#orderTiesBy((id) => groups.rankOf(id));
    this.#orderTiesBy((id) => groups.leaderOf(id));
    for (let index = 0; index < entries.length; index++) {
      this.#leaders[index] = groups.leaderOf(idOf(this.#inTieOrder[index]));
    }
  }

  /** Puts the entries in order. Gives false if they were already. */
  sort(): boolean {
    if (!this.#readKeys() && this.#hasSorted) return false;
    this.#hasSorted = true;
    radix.sort(this.#keys, this.#inTieOrder, this.entries);
    return true;
  }

  /** What the entry at a place was sorted by. */
  depthAt(place: number): number {
    const { component, field, sign, groups } = this.rule;
    const id = groups.leaderOf(idOf(this.entries[place]));
    const values = this.world.columns(component)[field] as ArrayLike<number>;
    const offset = groups.adjusted.has[id] ? this.world.columns(Depth).offset[id] : 0;
    return Math.fround(sign * ((groups.valued.has[id] ? values[id] : 0) + offset)) || 0;
  }

  #orderTiesBy(keyOf: (id: number) => number): void {
    const [ties, keys] = [this.#inTieOrder, this.#keys];
    let isInOrder = true;
    for (let index = 0; index < ties.length; index++) {
      keys[index] = keyOf(idOf(ties[index]));
      if (index > 0 && keys[index] < keys[index - 1]) isInOrder = false;
    }
    if (isInOrder) return;
    radix.sort(keys, ties, this.entries);
    ties.set(this.entries);
  }

  /** Gives whether any has changed. */
  #readKeys(): boolean {
    const { component, field, sign, groups } = this.rule;
    const values = this.world.columns(component)[field] as ArrayLike<number>;
    const offsets = this.world.columns(Depth).offset;
    const hasValue = groups.valued.has;
    const hasOffset = groups.adjusted.has;
    const leaders = this.#leaders;
    const keys = this.#keys;
    let changes = 0;
    for (let index = 0; index < keys.length; index++) {
      const id = leaders[index];
      const value = (hasValue[id] ? values[id] : 0) + (hasOffset[id] ? offsets[id] : 0);
      const key = keyOf(sign * value);
      changes |= key ^ keys[index];
      keys[index] = key;
    }
    return changes !== 0;
  }
}

/** A word that orders, without its sign, as the number does. NaN and -0 count as 0. */
function keyOf(value: number): number {
  float[0] = value || 0;
  const bits = floatBits[0];
  return bits ^ ((bits >> 31) | SIGN_BIT);
}
