import type { Scene } from "tickloom";
import {
  COLUMN_STEP,
  type GridMap,
  NO_CELL,
  opposite,
  ROW_STEP,
  UNREACHABLE,
} from "tickloom/systems/grid";

/** Routes are kept up to this many numbers in all (16 MiB), and never fewer than 8 routes. */
const MOST_KEPT = 4_194_304;
const FEWEST_KEPT = 8;
/** Shared ways last as long as their scene, which would be too much to keep of a larger maze. */
const MOST_SHARED_CELLS = 1024;

/** A step is a cell and a direction out of it, as one index. */
export function stepOf(cell: number, direction: number): number {
  return cell * 4 + direction;
}

/** By step, how many it takes to the target by way of that one; or `UNREACHABLE`. */
export type Route = Readonly<Int32Array>;

/**
 * Where one kind of mover can go. A grid's distance field would mislead a ghost, since the
 * nearest way may be the one behind it, so routes are measured over steps instead of cells.
 */
export class Ways {
  /** By step, the cell that it ends on, or `NO_CELL`. */
  readonly ends: Int32Array;
  /** By cell, 1 if this mover can stand there. */
  readonly isOpen: Uint8Array;
  /** By cell, a bit for each direction that is open. */
  readonly exits: Uint8Array;
  /** The same, but none for a cell from which a step leads through a tunnel. */
  readonly plainExits: Uint8Array;
  /** The steps that end on each cell, as linked lists. */
  readonly #firstInto: Int32Array;
  readonly #nextInto: Int32Array;
  readonly #queue: Int32Array;
  readonly #routes = new Map<number, Route>();

  constructor(map: GridMap, mover: number) {
    const cells = map.width * map.height;
    this.ends = new Int32Array(cells * 4).fill(NO_CELL);
    this.isOpen = new Uint8Array(cells);
    this.exits = new Uint8Array(cells);
    this.#firstInto = new Int32Array(cells).fill(-1);
    this.#nextInto = new Int32Array(cells * 4);
    this.#queue = new Int32Array(cells * 4);
    const tunnels: number[] = [];
    for (let cell = 0; cell < cells; cell++) {
      this.isOpen[cell] = Number(map.isOpen(map.columnOf(cell), map.rowOf(cell), mover));
      for (let direction = 0; direction < 4; direction++) {
        const end = map.neighbour(cell, direction, mover);
        if (end === NO_CELL) continue;
        const step = stepOf(cell, direction);
        this.ends[step] = end;
        this.exits[cell] |= 1 << direction;
        this.#nextInto[step] = this.#firstInto[end];
        this.#firstInto[end] = step;
        if (end !== cell + ROW_STEP[direction] * map.width + COLUMN_STEP[direction])
          tunnels.push(cell);
      }
    }
    this.plainExits = this.exits.slice();
    for (const cell of tunnels) this.plainExits[cell] = 0;
  }

  isSameAs({ ends, isOpen, plainExits }: Ways): boolean {
    return same(ends, this.ends) && same(isOpen, this.isOpen) && same(plainExits, this.plainExits);
  }

  /** A bit for each direction that a ghost may take: any but back, unless this is a dead end. */
  onward(cell: number, heading: number): number {
    return this.exits[cell] & ~(1 << opposite(heading)) || this.exits[cell];
  }

  /** All who ask for one cell share one route. */
  routeTo(cell: number): Route {
    const kept = this.#routes.get(cell);
    if (kept) return kept;
    if (this.#routes.size >= Math.max(FEWEST_KEPT, MOST_KEPT / this.ends.length)) {
      this.#routes.clear();
    }
    const route = this.routeToAny([cell]);
    this.#routes.set(cell, route);
    return route;
  }

  /** Breadth first and backwards. */
  routeToAny(cells: readonly number[]): Route {
    const firstInto = this.#firstInto;
    const nextInto = this.#nextInto;
    const queue = this.#queue;
    const route = new Int32Array(this.ends.length).fill(UNREACHABLE);
    let length = 0;
    for (const cell of new Set(cells)) {
      for (let step = firstInto[cell]; step >= 0; step = nextInto[step]) {
        route[step] = 1;
        queue[length++] = step;
      }
    }
    for (let head = 0; head < length; head++) {
      const step = queue[head];
      const cell = step >> 2;
      for (let before = firstInto[cell]; before >= 0; before = nextInto[before]) {
        if (route[before] !== UNREACHABLE) continue;
        if (!includes(this.onward(cell, before & 3), step & 3)) continue;
        route[before] = route[step] + 1;
        queue[length++] = before;
      }
    }
    return route;
  }
}

/** By scene and mover, the ways that were asked for last. */
const latestWays = new WeakMap<Scene, Ways[]>();

/** Ways never change, so the worlds of a scene share them, and their routes, while their walls are alike. */
export function sharedWays(scene: Scene, map: GridMap, mover: number): Ways {
  const ways = new Ways(map, mover);
  if (ways.isOpen.length > MOST_SHARED_CELLS) return ways;
  const latest = latestWays.get(scene) ?? [];
  latestWays.set(scene, latest);
  if (!latest[mover]?.isSameAs(ways)) latest[mover] = ways;
  return latest[mover];
}

function same(a: Int32Array | Uint8Array, b: Int32Array | Uint8Array): boolean {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}

/** Whether a set of directions, a bit for each, has this one. */
export function includes(directions: number, direction: number): boolean {
  return (directions & (1 << direction)) !== 0;
}

/** The first of `directions` with the fewest steps to go, or -1 if none leads to the target. */
export function shortestWay(route: Route, cell: number, directions: number): number {
  let best = -1;
  let fewest = UNREACHABLE;
  for (let direction = 0; direction < 4; direction++) {
    const steps = route[stepOf(cell, direction)];
    if (!includes(directions, direction) || steps >= fewest) continue;
    best = direction;
    fewest = steps;
  }
  return best;
}
