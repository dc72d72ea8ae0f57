// A compiled system can call these functions, so they keep to its language.
import type { Coordinates } from "../cells.ts";
import { cellIn, centreIn, type Lattice } from "../geometry.ts";
import { NO_CELL } from "../occupancy.ts";

type ByCell = ArrayLike<number> & Iterable<number>;

/**
 * The cheapest way to a goal from every cell, on the map as it was when the field was made. It is
 * only numbers and arrays, so a compiled system's `prepare` can give it.
 */
export type FlowField = {
  /** By cell index, the index to step to: its own on a goal, and `NO_CELL` with no way. */
  readonly next: ByCell;
  /** By cell index, what the whole way costs, or `Infinity`. */
  readonly cost: ByCell;
  /** These two are as in the resource `Grid`. */
  readonly width: number;
  readonly height: number;
  /** Where the cells lie in the world, for `directionAt`. */
  readonly lattice: Lattice;
};

/** The cell to step to. On a goal, off the map or with no way there, it is the cell that you gave. */
export function nextCell(flow: FlowField, { column, row }: Coordinates): Coordinates {
  const next =
    indexIn(flow, column, row) === NO_CELL ? NO_CELL : flow.next[row * flow.width + column];
  if (next === NO_CELL) return { column, row };
  const nextRow = Math.floor(next / flow.width);
  return { column: next - nextRow * flow.width, row: nextRow };
}

/** What the way from a cell costs: 0 on a goal, and `Infinity` off the map or with no way there. */
export function costFrom(flow: FlowField, { column, row }: Coordinates): number {
  const cell = indexIn(flow, column, row);
  return cell === NO_CELL ? Infinity : flow.cost[cell];
}

/**
 * Which way to go from a point of the world, as a vector of length 1: to the middle of the next
 * cell or, in a goal, of that one. It is 0, 0 there, off the map, and with no way to a goal.
 */
export function directionAt(
  flow: FlowField,
  { x, y }: { readonly x: number; readonly y: number },
): { x: number; y: number } {
  const { column, row } = cellIn(flow.lattice, x, y);
  const cell = indexIn(flow, column, row);
  const next = cell === NO_CELL ? NO_CELL : flow.next[cell];
  const nextRow = Math.floor(next / flow.width);
  const centre = centreIn(flow.lattice, next - nextRow * flow.width, nextRow);
  const dx = centre.x - x;
  const dy = centre.y - y;
  const length = Math.sqrt(dx * dx + dy * dy);
  if (next === NO_CELL || length === 0) return { x: 0, y: 0 };
  return { x: dx / length, y: dy / length };
}

function indexIn({ width, height }: FlowField, column: number, row: number): number {
  const isInside = column >>> 0 === column && row >>> 0 === row && column < width && row < height;
  return isInside ? row * width + column : NO_CELL;
}
