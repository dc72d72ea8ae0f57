import { defineKey, type World, z } from "tickloom";

export type SideName = "west" | "east";

/** The side that each seat last chose. It is in storage, so that it goes from the lobby to the match. */
const Sides = defineKey("sides", z.record(z.string(), z.enum(["west", "east"])));

export function chooseSide(world: World, seat: number, side: SideName): void {
  world.storage.set(Sides, { ...world.storage.getOption(Sides), [seat]: side });
}

/** The side that this seat chose or, for a newcomer, the one that has fewer of the `others`. */
export function sideOf(world: World, seat: number, others: readonly SideName[]): SideName {
  const westerners = others.filter((side) => side === "west").length;
  return (
    world.storage.getOption(Sides)?.[seat] ?? (2 * westerners > others.length ? "east" : "west")
  );
}
