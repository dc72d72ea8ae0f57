import { Direction } from "tickloom/components/grid";

/** In the order that settles ties. */
export const DIRECTIONS: readonly number[] = Object.values(Direction);

/** By direction, what a step adds to a column and to a row. */
export const COLUMN_STEP: readonly number[] = [0, 1, 0, -1];
export const ROW_STEP: readonly number[] = [-1, 0, 1, 0];

export function opposite(direction: number): number {
  return (direction + 2) % 4;
}
