import type { IdList, World } from "tickloom";
import { withRoom } from "../collision/buffers.ts";
import { EVERYTHING, type MirroredColumns } from "./mirror.ts";

/** Ties an entity to its counterpart in Rapier. */
export interface Link {
  readonly id: number;
  /** Tells when the id has a new owner. */
  readonly serial: number;
  readonly handle: number;
}

/** The links of one kind, as a save holds them: a row for each, in order of id. */
export type SavedLinks = { numbers: Float64Array; kept: Float32Array };

/**
 * The links of one kind, each of which has further numbers under `Key`. What every tick reads is
 * in arrays by id too, since a step pushes all else out of the processor's cache.
 */
export class Links<Key extends string = never> {
  readonly byId = new Map<number, Link & Record<Key, number>>();
  readonly byHandle = new Map<number, Link & Record<Key, number>>();
  /** By id. It is 0, or past the end, for one with no link. */
  serials = new Uint32Array(0);
  handles = new Float64Array(0);
  /** For each field of the kind's `Mirror`, its values by id, as Rapier has them. */
  kept: Float32Array[];
  #changes = new Int32Array(0);
  readonly #keys: readonly (Key | keyof Link)[];

  constructor(width: number, keys: readonly Key[] = []) {
    this.kept = Array.from({ length: width }, () => new Float32Array(0));
    this.#keys = ["id", "serial", "handle", ...keys];
  }

  add(link: Link & Record<Key, number>): void {
    const { id, serial, handle } = link;
    this.#makeRoom(id);
    this.byId.set(id, link);
    this.byHandle.set(handle, link);
    this.serials[id] = serial;
    this.handles[id] = handle;
  }

  delete({ id, handle }: Link): void {
    this.byId.delete(id);
    this.byHandle.delete(handle);
    this.serials[id] = 0;
  }

  /** Notes that Rapier has been given the entity's fields as they are now. */
  keep(columns: MirroredColumns, id: number): void {
    for (let field = 0; field < columns.length; field++) this.kept[field][id] = columns[field][id];
  }

  /** The links whose entities are no longer among `ids`, in order of id. */
  stale({ serials }: World, ids: IdList): (Link & Record<Key, number>)[] {
    this.#makeRoom(ids[ids.length - 1] ?? 0);
    let current = 0;
    for (let index = 0; index < ids.length; index++) {
      if (this.serials[ids[index]] === serials[ids[index]]) current++;
    }
    if (current === this.byId.size) return [];
    const listed = new Set(ids);
    const stale = [...this.byId.values()].filter(
      ({ id, serial }) => serial !== serials[id] || !listed.has(id),
    );
    return stale.sort((a, b) => a.id - b.id);
  }

  /** For each of `ids` in turn, a bit for each field that differs from what is kept. Call `stale` first. */
  changes(columns: MirroredColumns, ids: IdList): Int32Array {
    this.#changes = withRoom(this.#changes, ids.length);
    const changes = this.#changes;
    for (let index = 0; index < ids.length; index++) {
      changes[index] = this.serials[ids[index]] === 0 ? EVERYTHING : 0;
    }
    for (let field = 0; field < columns.length; field++) {
      const column = columns[field];
      const kept = this.kept[field];
      for (let index = 0; index < ids.length; index++) {
        if (column[ids[index]] !== kept[ids[index]]) changes[index] |= 1 << field;
      }
    }
    return changes;
  }

  save(): SavedLinks {
    const keys = this.#keys;
    const links = [...this.byId.values()].sort((a, b) => a.id - b.id);
    const numbers = new Float64Array(links.length * keys.length);
    const kept = new Float32Array(links.length * this.kept.length);
    let [number, value] = [0, 0];
    for (const link of links) {
      for (const key of keys) numbers[number++] = link[key];
      for (const column of this.kept) kept[value++] = column[link.id];
    }
    return { numbers, kept };
  }

  restore({ numbers, kept }: SavedLinks, { idLimit }: World): void {
    const keys = this.#keys;
    if (kept.length * keys.length !== numbers.length * this.kept.length) {
      throw new Error("A table of entities is cut short.");
    }
    for (let [number, value] = [0, 0]; number < numbers.length; ) {
      const link = {} as Record<Key | keyof Link, number>;
      for (const key of keys) link[key] = numbers[number++];
      const { id, serial } = link;
      if (!(id >>> 0 === id && id < idLimit && serial >>> 0 === serial && serial > 0)) {
        throw new Error(`A table of entities names ${id}, which is none.`);
      }
      this.add(link);
      for (const column of this.kept) column[id] = kept[value++];
    }
  }

  #makeRoom(id: number): void {
    if (id < this.serials.length) return;
    this.serials = withRoom(this.serials, id + 1);
    this.handles = withRoom(this.handles, id + 1);
    this.kept = this.kept.map((column) => withRoom(column, id + 1));
  }
}
