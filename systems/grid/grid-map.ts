import { type Changes, defineCache, type World } from "tickloom";
import {
  Cell,
  Glide,
  Grid,
  Orientation,
  SpawnPoint,
  Spawns,
  Tunnel,
  Wall,
} from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { type Coordinates, isInside, sizeProblem } from "./cells.ts";
import { type DistanceField, DistanceFields } from "./distance-field.ts";
import { cellAtPoint, centreOfCell, cornersIn, latticeOf, shapeProblem } from "./geometry.ts";
import { NO_CELL, Occupancy } from "./occupancy.ts";
import { Terrain } from "./terrain.ts";
import { Topology } from "./topology.ts";

/** Why a change to the grid was refused. */
export interface GridFailure<Reason extends string> {
  readonly ok: false;
  readonly reason: Reason;
  /** The entity that could not be placed, moved or removed. */
  readonly id: number;
}

/** What a change to the grid gives. Check `ok`: a refusal is not thrown. */
export type GridResult<Reason extends string> = { readonly ok: true } | GridFailure<Reason>;
type PlaceResult = GridResult<"outsideMap" | "noSuchEntity">;

/** An entity and the cell to put it in, for `placeAll`. */
export interface Placement extends Coordinates {
  readonly id: number;
}

const OK = Object.freeze({ ok: true } as const);
/** More than rounding, and less than any real difference between two directions. */
const TIE = 1e-4;
const NO_VALUES = Object.freeze({});
/** The kind of mover that is meant when none is given. */
export const WALKER = 1;

/** Asks about and changes a world's grid. It holds nothing but caches: the state is the Cell columns. */
export class GridMap {
  /** @internal How often `refresh` has been called. */
  refreshes = 0;
  readonly width: number;
  readonly height: number;
  /** The directions that a step can take: four or, among hexagons, six. */
  readonly directions: readonly number[];
  /** @internal */
  readonly topology: Topology;
  readonly #occupants: Occupancy;
  readonly #occupantChanges: Changes;
  readonly #terrain: Terrain;
  readonly #terrainChanges: Changes;
  readonly #fields: DistanceFields;

  constructor(
    private readonly world: World,
    changes: GridChanges,
  ) {
    this.topology = new Topology(world.resource(Grid));
    this.width = this.topology.width;
    this.height = this.topology.height;
    this.directions = Array.from({ length: this.topology.sides }, (_, direction) => direction);
    this.#occupants = new Occupancy(world, this.topology, Cell);
    this.#terrain = new Terrain(world, this.topology);
    this.#fields = new DistanceFields(world.scene, this.#terrain);
    this.#occupantChanges = changes.occupants;
    this.#terrainChanges = changes.terrain;
    this.refresh();
  }

  /** Rises whenever a wall or a tunnel changes, for a cache of your own to compare. */
  get version(): number {
    return this.#presentTerrain().version;
  }

  /** @internal */
  get terrain(): Terrain {
    return this.#presentTerrain();
  }

  contains(column: number, row: number): boolean {
    return isInside(this, column, row);
  }

  /** `row * width + column`, or `NO_CELL`. */
  indexOf(column: number, row: number): number {
    return this.contains(column, row) ? row * this.width + column : NO_CELL;
  }

  columnOf(index: number): number {
    return index % this.width;
  }

  rowOf(index: number): number {
    return Math.floor(index / this.width);
  }

  /** The Position of the middle of a cell. */
  centreOf(column: number, row: number): { x: number; y: number } {
    return centreOfCell(this.world.resource(Grid), { column, row });
  }

  /** The corners of a cell in the world, clockwise: four, or a hexagon's six. */
  cornersOf(column: number, row: number): { x: number; y: number }[] {
    const centre = this.centreOf(column, row);
    const corners = cornersIn(latticeOf(this.world.resource(Grid)));
    return corners.map(({ x, y }) => ({ x: centre.x + x, y: centre.y + y }));
  }

  /** The cell under a point of the world, such as the pointer. */
  cellAt(x: number, y: number): Coordinates | undefined {
    const cell = cellAtPoint(this.world.resource(Grid), { x, y });
    return this.contains(cell.column, cell.row) ? cell : undefined;
  }

  /** The direction whose step looks most like a vector, such as a stick's. Undefined for 0, 0. */
  directionOf(x: number, y: number): number | undefined {
    const from = this.centreOf(0, 0);
    let best: number | undefined;
    let most = 0;
    for (const direction of this.directions) {
      const { column, row } = this.topology.step(0, 0, direction);
      const to = this.centreOf(column, row);
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      // A tie goes clockwise, so that the four arrow keys each take another side of a diamond.
      const along = (dx * x + dy * y) * (1 + TIE * Math.sign(dx * y - dy * x));
      const likeness = along / Math.sqrt(dx * dx + dy * dy);
      if (!(likeness > most)) continue;
      best = direction;
      most = likeness;
    }
    return best;
  }

  /** The open cells that one step leads to, in the order of `directions`. */
  neighboursOf(column: number, row: number, mover = WALKER): Coordinates[] {
    const from = this.indexOf(column, row);
    return this.directions
      .map((direction) => this.neighbour(from, direction, mover))
      .filter((next) => next !== NO_CELL)
      .map((next) => ({ column: this.columnOf(next), row: this.rowOf(next) }));
  }

  /** How many steps apart two cells would be with no walls or tunnels, as for a weapon's range. */
  stepsBetween(from: Coordinates, to: Coordinates): number {
    return this.topology.steps(from.column, from.row, to);
  }

  /** The enabled entities in a cell, in ascending order. Pass `into` to reuse a list. */
  entitiesAt(column: number, row: number, into: number[] = []): number[] {
    const { first, next } = this.#occupants;
    if (this.#occupantChanges.pending) this.#occupantChanges.catchUp(this.#occupants);
    const cell = this.indexOf(column, row);
    let count = 0;
    for (let id = cell === NO_CELL ? 0 : first[cell]; id !== 0; id = next[id]) into[count++] = id;
    into.length = count;
    return count > 1 ? into.sort(ascending) : into;
  }

  /** Whether the cell is on the map, with no wall that stops this kind of mover. */
  isOpen(column: number, row: number, mover = WALKER): boolean {
    const cell = this.indexOf(column, row);
    return cell !== NO_CELL && (this.#presentTerrain().blocked[cell] & mover) === 0;
  }

  /** Whether a step from a cell, through a tunnel if there is one, ends on an open cell. */
  canMove(column: number, row: number, direction: number, mover = WALKER): boolean {
    return this.neighbour(this.indexOf(column, row), direction, mover) !== NO_CELL;
  }

  /** The index of the cell that such a step ends on, or `NO_CELL`. */
  neighbour(index: number, direction: number, mover = WALKER): number {
    if (direction >>> 0 !== direction || direction >= this.topology.sides)
      throw notADirection(direction);
    if (index === NO_CELL) return NO_CELL;
    const terrain = this.#presentTerrain();
    const next = terrain.ahead(index, direction);
    return next !== NO_CELL && (terrain.blocked[next] & mover) === 0 ? next : NO_CELL;
  }

  /** The open cell that is the fewest steps from any point, walls aside. Of equals, the first in reading order. */
  nearestOpen(column: number, row: number, mover = WALKER): Coordinates | undefined {
    const middle = {
      column: Math.max(0, Math.min(this.width - 1, Math.round(column))),
      row: Math.max(0, Math.min(this.height - 1, Math.round(row))),
    };
    return this.topology.nearest(middle, (column, row) => this.isOpen(column, row, mover));
  }

  distancesTo(column: number, row: number, mover = WALKER): DistanceField {
    return this.distancesToAny([{ column, row }], mover);
  }

  distancesToAny(targets: readonly Coordinates[], mover = WALKER): DistanceField {
    this.#presentTerrain();
    const cells = targets.map(({ column, row }) => this.indexOf(column, row));
    return this.#fields.to(cells, mover);
  }

  /** The ids of the spawn points with this name, in ascending order. */
  spawnPoints(name: string): number[] {
    const { world } = this;
    const names = world.columns(SpawnPoint).name;
    return [...world.query(SpawnPoint, Cell)].filter((id) => world.textOf(names[id]) === name);
  }

  /** Puts an entity in a cell, whatever else is there, and gives it a Cell and a Position if need be. */
  place(id: number, column: number, row: number): PlaceResult {
    const refusal = this.#refusal(id, column, row);
    if (!refusal) this.#put(id, column, row);
    return refusal ?? OK;
  }

  /** Places all or, if one cannot be, none. */
  placeAll(placements: readonly Placement[]): PlaceResult {
    for (const { id, column, row } of placements) {
      const refusal = this.#refusal(id, column, row);
      if (refusal) return refusal;
    }
    for (const { id, column, row } of placements) this.#put(id, column, row);
    return OK;
  }

  /** Takes one step, if `canMove` allows it. */
  move(id: number, direction: number, mover = WALKER): GridResult<"blocked" | "noSuchEntity"> {
    if (!this.#holds(id)) return { ok: false, reason: "noSuchEntity", id };
    const { column, row } = this.world.columns(Cell);
    const next = this.neighbour(this.indexOf(column[id], row[id]), direction, mover);
    if (next === NO_CELL) return { ok: false, reason: "blocked", id };
    this.#put(id, this.columnOf(next), this.rowOf(next));
    return OK;
  }

  /** Takes an entity off the map. It stays alive, where it was last drawn. */
  remove(id: number): GridResult<"noSuchEntity"> {
    if (!this.#holds(id)) return { ok: false, reason: "noSuchEntity", id };
    this.world.remove(id, Cell);
    return OK;
  }

  /** Returns an entity to its spawn point, or else to the first that its `Spawns` names. */
  respawn(id: number): GridResult<"outsideMap" | "noSuchEntity" | "noSpawnPoint"> {
    const { world } = this;
    if (!world.alive(id)) return { ok: false, reason: "noSuchEntity", id };
    if (!world.has(id, Spawns)) return { ok: false, reason: "noSpawnPoint", id };
    const { at, point } = world.read(id, Spawns);
    const isStillItsOwn =
      this.#holds(point) &&
      world.has(point, SpawnPoint) &&
      world.read(point, SpawnPoint).name === at;
    const home: number | undefined = isStillItsOwn ? point : this.spawnPoints(at)[0];
    if (home === undefined) return { ok: false, reason: "noSpawnPoint", id };
    const { column, row } = world.read(home, Cell);
    return this.place(id, column, row);
  }

  /** Call this after writing to the columns of Cell, Wall, StepCost or Tunnel, to ask again in the same system. */
  refresh(): void {
    this.#occupantChanges.reset();
    this.#terrainChanges.reset();
    this.#terrain.distrustChanges();
    this.refreshes++;
  }

  #presentTerrain(): Terrain {
    if (this.#terrainChanges.pending) {
      this.#terrainChanges.catchUp(this.#terrain);
      this.#terrain.settle();
    }
    return this.#terrain;
  }

  #holds(id: number): boolean {
    return this.world.alive(id) && this.world.has(id, Cell);
  }

  #refusal(
    id: number,
    column: number,
    row: number,
  ): Exclude<PlaceResult, { ok: true }> | undefined {
    if (!Number.isInteger(id) || !this.world.alive(id))
      return { ok: false, reason: "noSuchEntity", id };
    return this.contains(column, row) ? undefined : { ok: false, reason: "outsideMap", id };
  }

  #put(id: number, column: number, row: number): void {
    const { world } = this;
    // This reports the change; the values, checked already, then go straight into the columns.
    world.add(id, Cell, NO_VALUES);
    const cells = world.columns(Cell);
    cells.column[id] = column;
    cells.row[id] = row;
    if (!world.has(id, Position)) world.add(id, Position);
    else if (world.has(id, Glide)) return;
    const { left, top, cellWidth, cellHeight, orientation } = world.columns(Grid);
    const { x, y } = world.columns(Position);
    if (orientation[0] !== Orientation.orthogonal) {
      ({ x: x[id], y: y[id] } = this.centreOf(column, row));
      return;
    }
    x[id] = left[0] + (column + 0.5) * cellWidth[0];
    y[id] = top[0] - (row + 0.5) * cellHeight[0];
  }
}

interface GridChanges {
  readonly occupants: Changes;
  readonly terrain: Changes;
}

const current = defineCache(
  "grid",
  (world): { changes: GridChanges; map?: GridMap } => ({
    changes: { occupants: world.track(Cell), terrain: world.track(Cell, Wall, Tunnel) },
  }),
  { survivesRewind: true },
);

/** The world's grid. Ask for it in each system instead of keeping it: a new size or shape replaces it. */
export function gridOf(world: World): GridMap {
  const cached = world.cache(current);
  const grid = world.resource(Grid);
  if (cached.map?.topology.isFor(grid)) return cached.map;
  const problem = sizeProblem(grid) ?? shapeProblem(grid);
  if (problem) throw new Error(`Give the scene a "grid", or set the resource Grid: ${problem}`);
  cached.map = new GridMap(world, cached.changes);
  return cached.map;
}

function ascending(a: number, b: number): number {
  return a - b;
}

function notADirection(value: unknown): Error {
  return new Error(`Expected a direction such as Direction.up, not ${JSON.stringify(value)}.`);
}
