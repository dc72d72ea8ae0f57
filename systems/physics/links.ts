import type { IdList, World } from "tickloom";

/** Ties an entity to its counterpart in Rapier. */
export interface Link {
  readonly id: number;
  /** Tells when the id has a new owner. */
  readonly serial: number;
  readonly handle: number;
  /** The fields of its `Mirror`, as Rapier has them. */
  readonly kept: Float32Array;
}

/** The links of one kind, as a save holds them: a row for each, in order of id. */
export type SavedLinks = { numbers: Float64Array; kept: Float32Array };

/** The links of one kind, each of which has further numbers under `Key`. */
export class Links<Key extends string = never> {
  readonly byId = new Map<number, Link & Record<Key, number>>();
  readonly byHandle = new Map<number, Link & Record<Key, number>>();
  readonly #keys: readonly (Key | "id" | "serial" | "handle")[];

  constructor(
    private readonly width: number,
    keys: readonly Key[] = [],
  ) {
    this.#keys = ["id", "serial", "handle", ...keys];
  }

  add(link: Link & Record<Key, number>): void {
    this.byId.set(link.id, link);
    this.byHandle.set(link.handle, link);
  }

  delete({ id, handle }: Link): void {
    this.byId.delete(id);
    this.byHandle.delete(handle);
  }

  /** The links whose entities are no longer among `ids`, in order of id. */
  stale({ serials }: World, ids: IdList): (Link & Record<Key, number>)[] {
    const { byId } = this;
    let current = 0;
    for (let index = 0; index < ids.length; index++) {
      if (byId.get(ids[index])?.serial === serials[ids[index]]) current++;
    }
    if (current === byId.size) return [];
    const listed = new Set(ids);
    const stale = [...byId.values()].filter(
      ({ id, serial }) => serial !== serials[id] || !listed.has(id),
    );
    return stale.sort((a, b) => a.id - b.id);
  }

  save(): SavedLinks {
    const keys = this.#keys;
    const links = [...this.byId.values()].sort((a, b) => a.id - b.id);
    const numbers = new Float64Array(links.length * keys.length);
    const kept = new Float32Array(links.length * this.width);
    links.forEach((link, row) => {
      for (let at = 0; at < keys.length; at++) numbers[row * keys.length + at] = link[keys[at]];
      kept.set(link.kept, row * this.width);
    });
    return { numbers, kept };
  }

  restore({ numbers, kept }: SavedLinks): void {
    const { width } = this;
    const keys = this.#keys;
    const rows = numbers.length / keys.length;
    if (kept.length !== rows * width) throw new Error("A table of entities is cut short.");
    for (let row = 0; row < rows; row++) {
      const link: Record<string, unknown> = {};
      for (let at = 0; at < keys.length; at++) link[keys[at]] = numbers[row * keys.length + at];
      link.kept = kept.subarray(row * width, (row + 1) * width);
      this.add(link as unknown as Link & Record<Key, number>);
    }
  }
}
