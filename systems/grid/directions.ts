import { Direction } from "tickloom/components/grid";

/** In the order that settles ties. */
export const DIRECTIONS: readonly number[] = Object.values(Direction);

/** By direction, what a step adds to a column. */
export const COLUMN_STEP: readonly number[] = [0, 1, 0, -1];
/** By direction, what a step adds to a row. Rows count downward. */
export const ROW_STEP: readonly number[] = [-1, 0, 1, 0];

/** The direction that leads back. */
export function opposite(direction: number): number {
  return direction < 4 ? (direction + 2) % 4 : direction ^ 1;
}
