import { isInside } from "./cells.ts";
import { NO_CELL } from "./occupancy.ts";
import type { Terrain } from "./terrain.ts";

/** In `steps`, a cell with no way to a target. It is greater than any distance. */
export const UNREACHABLE = 0x7fff_ffff;

/** Fields are kept for reuse up to this many cells in all (64 MiB), and never fewer than 8. */
const MOST_CELLS_KEPT = 16_777_216;
const FEWEST_KEPT = 8;
const MOST_KEPT = 256;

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
    for (let direction = 0; direction < 4; direction++) {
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
  /** The least recently used first. */
  readonly #kept = new Map<string, DistanceField>();
  readonly #room: number;
  readonly #queue: Int32Array;
  #terrainVersion = -1;

  constructor(private readonly terrain: Terrain) {
    const cells = terrain.blocked.length;
    this.#room = Math.min(MOST_KEPT, Math.max(FEWEST_KEPT, MOST_CELLS_KEPT / cells));
    this.#queue = new Int32Array(cells);
  }

  to(targets: readonly number[], mover: number): DistanceField {
    const { terrain } = this;
    const kept = this.#kept;
    if (terrain.version !== this.#terrainVersion) kept.clear();
    this.#terrainVersion = terrain.version;
    const key = `${mover} ${targets}`;
    const field = kept.get(key) ?? new DistanceField(terrain, this.#search(targets, mover), mover);
    kept.delete(key);
    kept.set(key, field);
    if (kept.size > this.#room) kept.delete(kept.keys().next().value as string);
    return field;
  }

  /** Breadth first and backwards, from the targets, since a tunnel can be one way. */
  #search(targets: readonly number[], mover: number): Int32Array {
    const { terrain } = this;
    const { blocked, tunnelsInto } = terrain;
    const queue = this.#queue;
    const steps = new Int32Array(blocked.length).fill(UNREACHABLE);
    let end = 0;
    const reach = (cell: number, distance: number) => {
      if (cell === NO_CELL || steps[cell] !== UNREACHABLE || (blocked[cell] & mover) !== 0) return;
      steps[cell] = distance;
      queue[end++] = cell;
    };
    for (const target of targets) reach(target, 0);
    for (let head = 0; head < end; head++) {
      const cell = queue[head];
      const distance = steps[cell] + 1;
      for (let direction = 0; direction < 4; direction++) {
        reach(terrain.behind(cell, direction), distance);
      }
      if (!terrain.mayEndTunnel(cell)) continue;
      for (const { from } of tunnelsInto.get(cell) ?? []) reach(from, distance);
    }
    return steps;
  }
}
