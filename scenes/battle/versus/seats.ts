import { array, bool, defineResource, u16, type World } from "tickloom";
import { Battle } from "tickloom/components/battle";
import { shownBattle } from "../look/parts.ts";

export const SIDES = [0, 1];

/** By side. */
export const Versus = defineResource("Versus", {
  /** Ticks for which it has been away, or has owed its secret. They stop at the end of patience. */
  heldUpFor: array(u16(), 2),
  wantsRematch: array(bool(), 2),
});

export const playerOf = (side: number): number => side + 1;
export const sideOf = (player: number): number => player - 1;

export function isPresent(world: World, side: number): boolean {
  return world.input.player(playerOf(side)).isPresent;
}

export function phaseOf(world: World): "picking" | "fighting" | "over" {
  const battle = shownBattle(world);
  if (battle === 0) return "picking";
  return world.get(battle, Battle).result === "undecided" ? "fighting" : "over";
}
