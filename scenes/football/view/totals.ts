import type { World } from "tickloom";
import { Match, Side, Statistics } from "tickloom/components/football";

/** West's and East's. */
export type Pair = readonly [west: number, east: number];
export type Totals = Record<keyof typeof Statistics.fields | "goals", Pair>;

/** The figures of one match or, for 0, of all. They are read from the world, so they rewind. */
export function totalsOf(world: World, focus: number): Totals {
  const matches = focus ? [focus] : [...world.query(Match)];
  const sum = (figure: (west: number) => number) =>
    matches.reduce((total, id) => total + figure(id * 2), 0);
  const pair = (column: ArrayLike<number>): Pair => [
    sum((at) => column[at + Side.west]),
    sum((at) => column[at + Side.east]),
  ];
  const { goals } = world.columns(Match);
  const counts = world.columns(Statistics);
  return {
    goals: pair(goals),
    possessionTicks: pair(counts.possessionTicks),
    passes: pair(counts.passes),
    completedPasses: pair(counts.completedPasses),
    shots: pair(counts.shots),
    saves: pair(counts.saves),
    tackles: pair(counts.tackles),
  };
}
