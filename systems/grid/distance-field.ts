import type { Scene } from "tickloom";
import { isInside } from "./cells.ts";
import { FEWEST_KEPT, FieldCache } from "./field-cache.ts";
import { NO_CELL } from "./occupancy.ts";
import { MOST_SHARED_CELLS, sharedStepsOf } from "./shared-steps.ts";
import type { Terrain } from "./terrain.ts";

/** In `steps`, a cell with no way to a target. It is greater than any distance. */
export const UNREACHABLE = 0x7fff_ffff;

/** How many steps each cell is from the nearest target, with the walls as they were when it was made. */
export class DistanceField {
  constructor(
    private readonly terrain: Terrain,
    /** By cell index, for hot loops. */
    readonly steps: Readonly<Int32Array>,
    private readonly mover: number,
  ) {}

  /** `Infinity` for a wall, a cell that is cut off, or one outside the map. */
  at(column: number, row: number): number {
    const { size } = this.terrain;
    const steps = isInside(size, column, row) ? this.steps[row * size.width + column] : UNREACHABLE;
    return steps === UNREACHABLE ? Infinity : steps;
  }

  /** The first direction that leads a step closer; undefined on a target or with no way there. */
  directionFrom(column: number, row: number): number | undefined {
    const { terrain, steps } = this;
    if (!isInside(terrain.size, column, row)) return undefined;
    const cell = row * terrain.size.width + column;
    let best: number | undefined;
    let least = steps[cell];
    for (let direction = 0; direction < terrain.size.sides; direction++) {
      const next = terrain.ahead(cell, direction);
      if (next === NO_CELL || (terrain.blocked[next] & this.mover) !== 0) continue;
      if (steps[next] >= least) continue;
      best = direction;
      least = steps[next];
    }
    return best;
  }
}

/** Shares fields among all who ask for the same targets, until a wall or a tunnel changes. */
export class DistanceFields {
  readonly #kept: FieldCache<DistanceField>;
  #queue: Int32Array | undefined;
  #shared: FieldCache<Int32Array> | undefined;
  #sharedVersion = -1;

  constructor(
    private readonly scene: Scene,
    private readonly terrain: Terrain,
  ) {
    const cells = terrain.blocked.length;
    // A field is made again at little cost from steps that are shared.
    this.#kept = new FieldCache(4 * cells, cells <= MOST_SHARED_CELLS ? FEWEST_KEPT : undefined);
  }

  to(targets: readonly number[], mover: number): DistanceField {
    const { terrain } = this;
    const key = `${mover} ${targets}`;
    const make = () => new DistanceField(terrain, this.#stepsOf(key, targets, mover), mover);
    return this.#kept.get(terrain.version, key, make);
  }

  #stepsOf(key: string, targets: readonly number[], mover: number): Int32Array {
    const { terrain } = this;
    if (this.#sharedVersion !== terrain.version) {
      this.#sharedVersion = terrain.version;
      this.#shared = sharedStepsOf(this.scene, terrain);
    }
    const search = () => this.#search(targets, mover);
    // Its terrain never changes, so it has only one version.
    return this.#shared?.get(0, key, search) ?? search();
  }

  /** Breadth first and backwards, from the targets, since a tunnel can be one way. */
  #search(targets: readonly number[], mover: number): Int32Array {
    const { terrain } = this;
    const { blocked, tunnelsInto } = terrain;
    const { sides } = terrain.size;
    // The search writes one past the last cell that it keeps.
    this.#queue ??= new Int32Array(blocked.length + 1);
    const queue = this.#queue;
    const steps = new Int32Array(blocked.length).fill(UNREACHABLE);
    let end = 0;
    /** Gives the queue's new end. It has no branch on walls, which a processor cannot guess. */
    const reach = (cell: number, distance: number, end: number) => {
      if (cell === NO_CELL) return end;
      const isNew = +(steps[cell] === UNREACHABLE) & +((blocked[cell] & mover) === 0);
      steps[cell] -= isNew * (UNREACHABLE - distance);
      queue[end] = cell;
      return end + isNew;
    };
    for (const target of targets) end = reach(target, 0, end);
    for (let head = 0; head < end; head++) {
      const cell = queue[head];
      const distance = steps[cell] + 1;
      for (let direction = 0; direction < sides; direction++) {
        end = reach(terrain.behind(cell, direction), distance, end);
      }
      if (!terrain.mayEndTunnel(cell)) continue;
      for (const { from } of tunnelsInto.get(cell) ?? []) end = reach(from, distance, end);
    }
    return steps;
  }
}
