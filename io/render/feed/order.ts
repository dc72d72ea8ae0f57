import type { IdList } from "tickloom";
import type { Members } from "./members.ts";
import { Mirror } from "./mirror.ts";
import type { Shortlist } from "./shortlist.ts";

/** One draw call: the members of a layer, as places in the drawing order. */
export interface Batch {
  readonly layer: number;
  readonly start: number;
  readonly count: number;
}

/** Members by layer and then by id. It is worked out again only when one of those has changed. */
export class Order {
  batches: readonly Batch[] = [];
  /**
   * For each place in the order, the id less the place. That is one constant for a full pool on one
   * layer, which then needs no list on the GPU.
   */
  readonly offsets = new Mirror();
  readonly #layers = new Mirror();
  readonly #offsets: Uint32Array;
  #version = -1;
  #shortlist: Shortlist | undefined;

  constructor(idLimit: number) {
    this.#offsets = new Uint32Array(idLimit);
  }

  idAt(place: number): number {
    return (this.#offsets[place] + place) | 0;
  }

  /** Call when the world has changed. */
  followLayers({ spans }: Members, layer: Int16Array, revision?: number): void {
    this.#layers.follow(layer, spans, revision);
  }

  /** With a shortlist, it holds only those on it. */
  update(members: Members, layer: Int16Array, shortlist?: Shortlist): void {
    const version = members.version + this.#layers.version + (shortlist?.version ?? 0);
    if (version === this.#version && shortlist === this.#shortlist) return;
    this.#version = version;
    this.#shortlist = shortlist;

    const ids = shortlist?.ids ?? members.ids;
    let start = 0;
    this.batches = [...countLayers(ids, layer)]
      .sort(([a], [b]) => a - b)
      .map(([layer, count]) => {
        start += count;
        return { layer, start: start - count, count };
      });
    this.#place(ids, layer);
    this.offsets.follow(this.#offsets, [{ start: 0, end: ids.length }]);
  }

  #place(ids: IdList, layer: Int16Array): void {
    const offsets = this.#offsets;
    const nextPlaces = new Map(this.batches.map(({ layer, start }) => [layer, start]));
    for (let index = 0; index < ids.length; ) {
      const present = layer[ids[index]];
      let place = nextPlaces.get(present) ?? 0;
      for (; index < ids.length && layer[ids[index]] === present; index++, place++) {
        offsets[place] = ids[index] - place;
      }
      nextPlaces.set(present, place);
    }
  }
}

/** Neighbours mostly share a layer, so the map is touched once a run. */
function countLayers(ids: IdList, layer: Int16Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let index = 0; index < ids.length; ) {
    const present = layer[ids[index]];
    const start = index;
    while (index < ids.length && layer[ids[index]] === present) index++;
    counts.set(present, (counts.get(present) ?? 0) + index - start);
  }
  return counts;
}
