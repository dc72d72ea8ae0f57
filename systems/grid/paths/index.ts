import type { World } from "tickloom";
import type { Coordinates } from "../cells.ts";
import type { GridMap } from "../grid-map.ts";
import { NO_CELL } from "../occupancy.ts";
import type { FlowField } from "./flow-field.ts";
import { navigatorOf, type PathOptions } from "./navigator.ts";

export type { PathOptions };

type OneOrMore = Coordinates | readonly Coordinates[];

/**
 * The cells of a cheapest way, from the first step to `to` itself. The list is empty if the two are
 * one cell, and undefined if there is no way.
 */
export function findPath(
  world: World,
  from: Coordinates,
  to: Coordinates,
  options: PathOptions = {},
): Coordinates[] | undefined {
  const navigator = navigatorOf(world);
  const { map, search } = navigator;
  const graph = navigator.graph(options);
  const [start, goal] = [indexOf(map, from), indexOf(map, to)];
  if (start === NO_CELL || !graph.isOpen(goal)) return undefined;
  const { parent } = search.forward(graph, start, goal);
  if (parent[goal] === NO_CELL) return undefined;
  const path: Coordinates[] = [];
  for (let cell = goal; cell !== start; cell = parent[cell]) path.push(cellAt(map, cell));
  return path.reverse();
}

/**
 * `to` if there is a way there, or else the open cell nearest to it, in a straight line, that has
 * one. Of equals it is the cheapest to reach. Undefined if `from` is off the map or deep in a wall.
 */
export function nearestReachable(
  world: World,
  from: Coordinates,
  to: Coordinates,
  options: PathOptions = {},
): Coordinates | undefined {
  const navigator = navigatorOf(world);
  const { map, search } = navigator;
  const graph = navigator.graph(options);
  const [start, goal] = [indexOf(map, from), indexOf(map, to)];
  if (start === NO_CELL) return undefined;
  const { cost, reached } = search.forward(graph, start, graph.isOpen(goal) ? goal : NO_CELL);
  let nearest = NO_CELL;
  let least = Infinity;
  for (const cell of reached) {
    const gap = map.topology.gap(map.columnOf(cell), map.rowOf(cell), to);
    const isBetter = gap < least || (gap === least && cost[cell] < cost[nearest]);
    if (!isBetter || !graph.isOpen(cell)) continue;
    nearest = cell;
    least = gap;
  }
  return nearest === NO_CELL ? undefined : cellAt(map, nearest);
}

/**
 * Whether a wall in `cell` would cover or cut off any of `from` that now has a way to one of `to`.
 * It changes nothing.
 */
export function wouldBlock(
  world: World,
  cell: Coordinates,
  from: OneOrMore,
  to: OneOrMore,
  options: PathOptions = {},
): boolean {
  const navigator = navigatorOf(world);
  const { map, search } = navigator;
  const wall = indexOf(map, cell);
  const goals = indicesOf(map, to);
  const { next } = navigator.flowTo(goals, options);
  const starts = indicesOf(map, from).filter((start) => next[start] !== NO_CELL);
  if (starts.length === 0 || !navigator.graph(options).isOpen(wall)) return false;
  const { parent } = search.backward(navigator.graph(options, wall), goals);
  return starts.some((start) => start === wall || parent[start] === NO_CELL);
}

/**
 * The cheapest way from every cell to `to`, or to any of several. Read it with `directionAt`,
 * `nextCell` and `costFrom`. Asking again costs no new search, until the map changes.
 */
export function flowField(world: World, to: OneOrMore, options: PathOptions = {}): FlowField {
  const navigator = navigatorOf(world);
  return navigator.flowTo(indicesOf(navigator.map, to), options);
}

function indexOf(map: GridMap, cell: Coordinates): number {
  if (Number.isInteger(cell?.column) && Number.isInteger(cell.row)) {
    return map.indexOf(cell.column, cell.row);
  }
  throw new Error(
    `Expected a cell such as { column: 3, row: 0 }, not ${JSON.stringify(cell)}. Use world.read(id, Cell) for an entity, or map.cellAt(x, y) for a point.`,
  );
}

/** Of those that are on the map. */
function indicesOf(map: GridMap, cells: OneOrMore): number[] {
  return [cells]
    .flat()
    .map((cell) => indexOf(map, cell))
    .filter((index) => index !== NO_CELL);
}

function cellAt(map: GridMap, index: number): Coordinates {
  return { column: map.columnOf(index), row: map.rowOf(index) };
}
