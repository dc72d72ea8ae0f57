import type { ValueChanges, World } from "tickloom";
import { Cell, FixedWalls, Tunnel, Wall } from "tickloom/components/grid";
import { isInside, type Size } from "./cells.ts";
import { opposite } from "./directions.ts";
import { NO_CELL, Occupancy } from "./occupancy.ts";
import type { Topology } from "./topology.ts";

/** The bit of `#flags` for a cell in a shifted row or column, and how far on its strides are. */
const SHIFTED = 64;
const EVERY_MOVER = 255;

interface Passage {
  readonly from: number;
  readonly direction: number;
  readonly to: number;
}

/** The map's walls and tunnels: where a step leads. */
export class Terrain {
  /** By cell, the kinds of mover that its walls stop. */
  readonly blocked: Uint8Array;
  /** Rises whenever a step may lead somewhere else than before. */
  version = 0;
  /** By the cell that they lead to. */
  readonly tunnelsInto = new Map<number, Passage[]>();
  /** By cell, a bit for each direction in which a step does not simply lead next door, and `SHIFTED`. */
  readonly #flags: Uint8Array;
  /** By direction, what a step adds to a cell's index. */
  readonly #strides = new Int32Array(2 * SHIFTED);
  /** By cell, what its `FixedWalls` stop. */
  readonly #fixed: Uint8Array | undefined;
  readonly #tunnelExits = new Map<number, number[]>();
  readonly #walls: Occupancy;
  /** By id, `Wall.blocks` as `blocked` last took it in. */
  readonly #knownBlocks: Uint8Array;
  readonly #staleCells = new Set<number>();
  readonly #wallChanges: ValueChanges;
  /** Walls that were read within a system, of which `wallChanges` may never hear. */
  readonly #readEarly = new Set<number>();
  #fullReadsLeft = 0;
  #passages: readonly Passage[] = [];
  #tunnelIds = new Set<number>();
  #tunnelsAreStale = false;

  constructor(
    private readonly world: World,
    readonly size: Topology,
  ) {
    const { width, height } = size;
    this.#fixed = fixedWallsOf(world, size);
    this.blocked = this.#fixed?.slice() ?? new Uint8Array(width * height);
    this.#flags = new Uint8Array(width * height);
    for (const line of [0, 1]) {
      for (let direction = 0; direction < size.sides; direction++) {
        const { column, row } = size.step(line, line, direction);
        const stride = (row - line) * width + column - line;
        this.#strides[size.shiftAt(line, line) * SHIFTED + direction] = stride;
      }
    }
    this.#walls = new Occupancy(world, size, Wall, (cell) => this.#staleCells.add(cell));
    this.#knownBlocks = new Uint8Array(world.idLimit);
    this.#wallChanges = world.trackValues([
      [Cell, "column", "row"],
      [Wall, "blocks"],
    ]);
    this.#markIrregular();
  }

  /** The cell that a step leads to, walls aside. */
  ahead(cell: number, direction: number): number {
    const flags = this.#flags[cell];
    if ((flags & (1 << direction)) === 0)
      return cell + this.#strides[(flags & SHIFTED) + direction];
    return this.#tunnelExits.get(cell)?.[direction] ?? NO_CELL;
  }

  /** The same, but `NO_CELL` for a step through a tunnel. */
  nextDoor(cell: number, direction: number): number {
    const flags = this.#flags[cell];
    return (flags & (1 << direction)) === 0
      ? cell + this.#strides[(flags & SHIFTED) + direction]
      : NO_CELL;
  }

  /** The cell from which a step in `direction` leads here with no tunnel, walls aside. */
  behind(cell: number, direction: number): number {
    if (this.size.staggerAxis) return this.#behindStaggered(cell, direction);
    const from = cell - this.#strides[direction];
    if (from < 0 || from >= this.blocked.length) return NO_CELL;
    return (this.#flags[from] & (1 << direction)) === 0 ? from : NO_CELL;
  }

  /** False for most cells, which saves looking them up in `tunnelsInto`. */
  mayEndTunnel(cell: number): boolean {
    return (this.#flags[cell] & ~SHIFTED) !== 0;
  }

  /**
   * `trackValues` compares once in a system, so after a later write every wall must be read. Its
   * copy is then out of date, so the next system reads every wall too.
   */
  distrustChanges(): void {
    this.#fullReadsLeft = 2;
  }

  readAll(): void {
    this.#tunnelsAreStale = true;
    this.#wallChanges.catchUp(this.#readWall);
    if (this.#readEarly.size > 0) {
      this.#readEarly.forEach(this.#readWall);
      this.#readEarly.clear();
    }
    if (this.#fullReadsLeft === 0) return;
    this.#fullReadsLeft--;
    this.#walls.readAll();
    const { blocks } = this.world.columns(Wall);
    const known = this.#knownBlocks;
    const ids = this.world.query(Cell, Wall);
    for (let index = 0; index < ids.length; index++) {
      if (blocks[ids[index]] !== known[ids[index]]) this.#noteBlocks(ids[index]);
    }
  }

  readOne(id: number): void {
    if (this.world.has(id, Wall) || this.#walls.cellOf[id] !== NO_CELL) {
      this.#readWall(id);
      this.#readEarly.add(id);
    }
    if (this.world.has(id, Tunnel) || this.#tunnelIds.has(id)) this.#tunnelsAreStale = true;
  }

  /** Acts on what has been read. */
  settle(): void {
    if (this.#staleCells.size > 0) this.#sumWalls();
    if (this.#tunnelsAreStale) this.#linkTunnels();
  }

  #behindStaggered(cell: number, direction: number): number {
    const from = cell + this.#strides[(this.#flags[cell] & SHIFTED) + opposite(direction)];
    if (from < 0 || from >= this.blocked.length) return NO_CELL;
    return this.nextDoor(from, direction) === cell ? from : NO_CELL;
  }

  readonly #readWall = (id: number): void => {
    this.#walls.readOne(id);
    this.#noteBlocks(id);
  };

  #noteBlocks(id: number): void {
    const cell = this.#walls.cellOf[id];
    this.#knownBlocks[id] = this.world.columns(Wall).blocks[id];
    if (cell !== NO_CELL) this.#staleCells.add(cell);
  }

  #sumWalls(): void {
    const { first, next } = this.#walls;
    for (const cell of this.#staleCells) {
      let kinds = this.#fixed?.[cell] ?? 0;
      for (let id = first[cell]; id !== 0; id = next[id]) kinds |= this.#knownBlocks[id];
      if (kinds !== this.blocked[cell]) this.version++;
      this.blocked[cell] = kinds;
    }
    this.#staleCells.clear();
  }

  #linkTunnels(): void {
    this.#tunnelsAreStale = false;
    const ids = this.world.query(Cell, Tunnel);
    if (ids.length === 0 && this.#tunnelIds.size === 0) return;
    this.#tunnelIds = new Set(ids);
    const passages = passagesOf(this.world, this.size);
    if (samePassages(passages, this.#passages)) return;

    this.version++;
    this.#passages = passages;
    this.#tunnelExits.clear();
    this.tunnelsInto.clear();
    for (const passage of passages) {
      const exits = this.#tunnelExits.get(passage.from) ?? [];
      if (exits[passage.direction] !== undefined) continue;
      exits[passage.direction] = passage.to;
      this.#tunnelExits.set(passage.from, exits);
      this.tunnelsInto.set(passage.to, [...(this.tunnelsInto.get(passage.to) ?? []), passage]);
    }
    this.#markIrregular();
  }

  #markIrregular(): void {
    const { size } = this;
    const { width, height } = size;
    const flags = this.#flags.fill(0);
    const markEdge = (column: number, row: number) => {
      for (let direction = 0; direction < size.sides; direction++) {
        const next = size.step(column, row, direction);
        if (!isInside(size, next.column, next.row)) flags[row * width + column] |= 1 << direction;
      }
    };
    for (let column = 0; column < width; column++) {
      markEdge(column, 0);
      markEdge(column, height - 1);
    }
    for (let row = 0; row < height; row++) {
      markEdge(0, row);
      markEdge(width - 1, row);
      for (let column = 0; size.staggerAxis && column < width; column++)
        flags[row * width + column] |= size.shiftAt(column, row) * SHIFTED;
    }
    for (const { from, direction } of this.#passages) flags[from] |= 1 << direction;
  }
}

function fixedWallsOf(world: World, { width, height }: Size): Uint8Array | undefined {
  if (world.scene.catalogue.tables.get(FixedWalls.name) !== FixedWalls) return undefined;
  const walls = world.table(FixedWalls);
  const blocked = new Uint8Array(width * height);
  for (const { runs } of walls.names.map((name) => walls.get(name))) {
    for (let at = 0; at < runs.length; at += 2)
      blocked.fill(EVERY_MOVER, runs[at], runs[at] + runs[at + 1]);
  }
  return blocked;
}

/** The ids of the map's tunnels, in groups that share a `pair`. */
export function tunnelGroups(world: World, ids: Iterable<number>): Iterable<number[]> {
  const { pair } = world.columns(Tunnel);
  const groups = new Map<number, number[]>();
  for (const id of ids) {
    const group = groups.get(pair[id]);
    if (group) group.push(id);
    else groups.set(pair[id], [id]);
  }
  return groups.values();
}

function passagesOf(world: World, size: Size): Passage[] {
  const { column, row } = world.columns(Cell);
  const { direction } = world.columns(Tunnel);
  const onMap = world.query(Cell, Tunnel).filter((id) => isInside(size, column[id], row[id]));
  const cellOf = (id: number) => row[id] * size.width + column[id];
  const passage = (from: number, to: number) => ({
    from: cellOf(from),
    direction: direction[from],
    to: cellOf(to),
  });
  return [...tunnelGroups(world, onMap)]
    .filter((group) => group.length === 2)
    .flatMap(([a, b]) => [passage(a, b), passage(b, a)]);
}

function samePassages(a: readonly Passage[], b: readonly Passage[]): boolean {
  const same = ({ from, direction, to }: Passage, index: number) =>
    from === b[index].from && direction === b[index].direction && to === b[index].to;
  return a.length === b.length && a.every(same);
}
