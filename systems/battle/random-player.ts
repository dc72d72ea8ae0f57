import { Action } from "tickloom/components/battle";
import { choose } from "./actions.ts";
import type { Fight } from "./fight.ts";

/** Low, since a player that picks evenly among moves and switches hardly ever attacks. */
export const RANDOM_SWITCH_CHANCE = 0.1;

/** Now and then any creature that can come in; otherwise any move that has PP. */
export function chooseAtRandom(fight: Fight, side: number): void {
  const { random } = fight;
  const creature = fight.active[side];
  const wantsOut = fight.battle.replacing[fight.id] || random.chance(RANDOM_SWITCH_CHANCE);
  const reserves = wantsOut ? fight.reservesOf(side) : 0;
  const switches = reserves > 0;
  const choices = switches ? reserves : fight.usableMovesOf(creature);
  // With no PP left this stays at slot 0, which then stands for the last resort.
  let slot = 0;
  for (let skips = choices > 0 ? random.integer(0, choices - 1) : -1; skips >= 0; slot++) {
    const isOpen = switches ? fight.canSwitchTo(side, slot) : fight.ppOf(creature, slot) > 0;
    if (isOpen && skips-- === 0) break;
  }
  choose(fight, side, switches ? Action.switch : Action.move, slot);
}
