// Sets of directions, a bit for each, as compiled code handles them: with no table where a choice will do.
import { Direction } from "tickloom/components/grid";
import { type FlowField, NO_CELL } from "tickloom/systems/grid";

type Heading = keyof typeof Direction;

export const UP = 1 << Direction.up;
export const RIGHT = 1 << Direction.right;
export const DOWN = 1 << Direction.down;
export const LEFT = 1 << Direction.left;
export const ALL = UP | RIGHT | DOWN | LEFT;

/** It divides by 2, 3 and 4, so that every member of a set has the same chance. */
const DRAW_COUNT = 12;
/** By a set and a draw, one of its members. */
const DRAWS = Array.from({ length: ALL + 1 }, (_, set) => {
  const members = [UP, RIGHT, DOWN, LEFT].filter((member) => set & member);
  return Array.from({ length: DRAW_COUNT }, (_, draw) => members[draw % members.length] ?? 0);
});

/** `chance` is from 0 up to 1. */
export function anyOf(set: number, chance: number): number {
  return DRAWS[set][(chance * DRAW_COUNT) | 0];
}

export function hasSeveral(set: number): boolean {
  return (set & (set - 1)) !== 0;
}

export function bitOf(heading: Heading): number {
  return heading === "up" ? UP : heading === "right" ? RIGHT : heading === "down" ? DOWN : LEFT;
}

export function headingOf(bit: number): Heading {
  return bit === UP ? "up" : bit === RIGHT ? "right" : bit === DOWN ? "down" : "left";
}

/** The direction in which a flow leaves a cell: none on its goal, with no way, or by a tunnel. */
export function flowFrom(flow: FlowField, cell: number): number {
  const next = flow.next[cell] | 0;
  const stride = next === NO_CELL ? 0 : (next - cell) | 0;
  const sideways = stride === 1 ? RIGHT : stride === -1 ? LEFT : 0;
  return stride === (-flow.width | 0) ? UP : stride === (flow.width | 0) ? DOWN : sideways;
}
