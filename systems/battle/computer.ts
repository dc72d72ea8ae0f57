import { Action, MOST_CREATURES, MOST_MOVES } from "tickloom/components/battle";
import { choose } from "./actions.ts";
import type { Fight } from "./fight.ts";
import { castOf, hitChanceOf, obstacleTo } from "./use-move.ts";

/** How much better a reserve must stand against the foe to be worth the turn that a switch costs. */
const SWITCH_MARGIN = 0.7;
/** Each move's worth is scaled by up to this much either way, so that it is harder to read. */
const WHIM = 0.1;
/** The worth of striking first with a move that fells the foe. */
const FINISHER_BONUS = 0.3;

/** Looks one move ahead. It knows the foe's moves, but never what the foe has chosen. */
export function chooseWell(fight: Fight, side: number): void {
  const { id, battle, creatures } = fight;
  const creature = fight.active[side];
  const foe = fight.active[1 - side];
  // One that has only just come in stays, or two computers could switch for ever.
  const hasSettled = battle.turn[id] - creatures.arrivedOn[creature] > 1;
  let toBeat = hasSettled ? standing(fight, creature, foe) + SWITCH_MARGIN : Infinity;
  if (battle.replacing[id]) toBeat = -Infinity;
  let reserve = -1;
  for (let slot = 0; slot < MOST_CREATURES && toBeat < Infinity; slot++) {
    if (!fight.canSwitchTo(side, slot)) continue;
    const score = standing(fight, fight.member(side, slot), foe);
    if (score > toBeat) [reserve, toBeat] = [slot, score];
  }
  if (reserve >= 0) choose(fight, side, Action.switch, reserve);
  else choose(fight, side, Action.move, pickMove(fight, creature, foe));
}

function pickMove(fight: Fight, creature: number, foe: number): number {
  let chosen = 0;
  let best = -Infinity;
  for (let slot = 0; slot < MOST_MOVES; slot++) {
    if (fight.ppOf(creature, slot) === 0) continue;
    const score = worthOf(fight, creature, slot, foe) * fight.random.between(1 - WHIM, 1 + WHIM);
    if (score > best) [chosen, best] = [slot, score];
  }
  return chosen;
}

/** What the creature can do to the foe, less what the foe can do to it. */
function standing(fight: Fight, creature: number, foe: number): number {
  const ours = bestWorth(fight, creature, foe);
  const theirs = bestWorth(fight, foe, creature);
  // The slower of the two may not live to strike.
  return fight.paceOf(creature) > fight.paceOf(foe) ? ours - theirs * 0.7 : ours * 0.7 - theirs;
}

function bestWorth(fight: Fight, creature: number, foe: number): number {
  let best = 0;
  for (let slot = 0; slot < MOST_MOVES; slot++) {
    if (fight.ppOf(creature, slot) > 0) best = Math.max(best, worthOf(fight, creature, slot, foe));
  }
  return best;
}

function worthOf(fight: Fight, creature: number, slot: number, foe: number): number {
  const move = fight.moveIn(creature, slot);
  const cast = castOf(fight, creature, move, foe);
  if (obstacleTo(cast)) return 0;
  const worth = move.effect?.worth(cast) ?? 0;
  const finishes = move.priority > 0 && cast.dealt >= fight.creatures.hp[foe];
  return (finishes ? worth + FINISHER_BONUS : worth) * hitChanceOf(cast);
}
