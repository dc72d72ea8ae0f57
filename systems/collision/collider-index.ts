import { type Changes, defineCache, type IdList, Not, type World } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Bounds } from "./bounds.ts";
import { IdBuffer, withRoom } from "./buffers.ts";
import { Grid } from "./grid.ts";
import { GEOMETRY, type Geometry, geometryOf, Shapes } from "./shapes.ts";

/** Which grid holds an id. */
const NOWHERE = 0;
const SETTLED = 1;
const STRAY = 2;
/** Ids of other entities that are cheaper to compare along than to step over. */
const BRIDGED_IDS = 16;

const MOVING = Not(IsStatic);

/** A column and its copy, viewed two floats at a time to halve the comparisons. */
interface Doubled {
  readonly key: keyof Geometry;
  readonly live: Float64Array;
  readonly copy: Float64Array;
}

/**
 * Finds the static colliders, or the others, by place. A game can write any column at any time,
 * so it keeps a copy to compare with. The few that change go to a small grid of strays, which
 * spares rebuilding the large one for each coin that is taken or door that slides.
 */
export class ColliderIndex {
  readonly settled = new Grid();
  readonly strays = new Grid();
  readonly #changes: Changes;
  readonly #live: Geometry;
  readonly #copy: Shapes;
  readonly #doubled: readonly Doubled[];
  readonly #gridOf: Uint8Array;
  /** The members as of the last full reading. */
  #ids = new Uint32Array(0);
  #count = 0;
  /** Set when `readOne` has made `#ids` out of date. */
  #membersDiffer = false;
  /** The first and the last id of each run of members. */
  readonly #runs = new IdBuffer();
  /** Changed since the large grid was built, whether they are still members or not. */
  readonly #changed = new Set<number>();
  #isCurrent = true;
  #mustRebuild = false;
  readonly #bounds = new Bounds();

  constructor(
    private readonly world: World,
    private readonly ofStatics: boolean,
  ) {
    this.#changes = world.track(Position, Collider, IsStatic);
    this.#live = geometryOf(world);
    const copies = GEOMETRY.map((key) => [key, new Float32Array(world.idLimit)]);
    this.#copy = new Shapes(Object.fromEntries(copies));
    this.#doubled = GEOMETRY.map((key) => ({
      key,
      live: inTwos(this.#live[key]),
      copy: inTwos(this.#copy.columns[key]),
    }));
    this.#gridOf = new Uint8Array(world.idLimit);
  }

  /** Call before `search`. */
  update(): this {
    if (this.#changes.pending) this.#changes.catchUp(this);
    if (this.#mustRebuild) this.#rebuild();
    else if (!this.#isCurrent) this.#fileStrays();
    this.#isCurrent = true;
    return this;
  }

  get isEmpty(): boolean {
    return this.settled.levels.length === 0 && this.strays.levels.length === 0;
  }

  /** Adds the ids whose bounds overlap `area`, in no fixed order. */
  search(area: Bounds, found: IdBuffer): void {
    let kept = found.length;
    this.settled.search(area, found);
    if (this.#changed.size === 0) return;
    for (let index = kept; index < found.length; index++) {
      if (this.#gridOf[found.ids[index]] === SETTLED) found.ids[kept++] = found.ids[index];
    }
    found.length = kept;
    this.strays.search(area, found);
  }

  readAll(): void {
    const ids = this.world.query(Position, Collider, this.ofStatics ? IsStatic : MOVING);
    if (!this.#hasMembers(ids)) this.#takeMembers(ids);
    const { ids: runs, length } = this.#runs;
    for (const column of this.#doubled) {
      for (let run = 0; run < length; run += 2) {
        this.#compare(column, runs[run] >>> 1, runs[run + 1] >>> 1);
      }
    }
  }

  readOne(id: number): void {
    const { world } = this;
    const isMember =
      world.active(id) &&
      world.has(id, Position) &&
      world.has(id, Collider) &&
      world.has(id, IsStatic) === this.ofStatics;
    if (isMember !== (this.#gridOf[id] !== NOWHERE)) this.#membersDiffer = true;
    else if (!isMember) return;
    for (const key of GEOMETRY) this.#copy.columns[key][id] = this.#live[key][id];
    this.#move(id, isMember ? STRAY : NOWHERE);
  }

  #hasMembers(ids: IdList): boolean {
    if (this.#membersDiffer || ids.length !== this.#count) return false;
    const known = this.#ids;
    for (let index = 0; index < ids.length; index++) if (ids[index] !== known[index]) return false;
    return true;
  }

  #takeMembers(ids: IdList): void {
    const gridOf = this.#gridOf;
    const runs = this.#runs;
    runs.length = 0;
    let next = 0;
    for (let index = 0; index <= ids.length; index++) {
      const id = index < ids.length ? ids[index] : gridOf.length;
      for (; next < id; next++) if (gridOf[next] !== NOWHERE) this.#move(next, NOWHERE);
      if (index === ids.length) break;
      if (gridOf[next++] === NOWHERE) this.#move(id, STRAY);
      if (index === 0 || id - ids[index - 1] > BRIDGED_IDS) {
        runs.push(id);
        runs.push(id);
      } else runs.ids[runs.length - 1] = id;
    }
    this.#ids = withRoom(this.#ids, ids.length);
    this.#ids.set(ids);
    this.#count = ids.length;
    this.#membersDiffer = false;
  }

  #compare({ key, live, copy }: Doubled, first: number, last: number): void {
    const column = this.#live[key];
    const copied = this.#copy.columns[key];
    for (let index = first; index <= last; index++) {
      if (live[index] === copy[index]) continue;
      for (let id = index * 2; id < index * 2 + 2; id++) {
        if (this.#gridOf[id] !== NOWHERE) this.#move(id, STRAY);
        copied[id] = column[id];
      }
    }
  }

  #move(id: number, grid: number): void {
    this.#gridOf[id] = grid;
    this.#isCurrent = false;
    if (this.#mustRebuild) return;
    this.#changed.add(id);
    // The square root balances the cost of filing the strays against that of a rebuild.
    this.#mustRebuild = this.#changed.size > 16 + 4 * Math.sqrt(this.#count);
  }

  #rebuild(): void {
    const gridOf = this.#gridOf;
    this.settled.clear();
    for (let id = 0; id < gridOf.length; id++) {
      if (gridOf[id] === NOWHERE) continue;
      gridOf[id] = SETTLED;
      this.settled.add(id, this.#copy.bound(id, this.#bounds));
    }
    this.settled.build();
    this.strays.clear();
    this.#changed.clear();
    this.#mustRebuild = false;
  }

  #fileStrays(): void {
    this.strays.clear();
    for (const id of this.#changed) {
      if (this.#gridOf[id] === STRAY) this.strays.add(id, this.#copy.bound(id, this.#bounds));
    }
    this.strays.build();
  }
}

function inTwos(column: Float32Array): Float64Array {
  return new Float64Array(column.buffer, column.byteOffset, column.length / 2);
}

export const Statics = defineCache("static colliders", (world) => new ColliderIndex(world, true));
export const Others = defineCache("moving colliders", (world) => new ColliderIndex(world, false));
