import { BattleFinished, Result } from "tickloom/components/battle";
import type { Fight } from "./fight.ts";

/** Lets abilities answer what has happened, then gives whether the battle is over. */
export function settle(fight: Fight): boolean {
  fight.fireAbilities();
  if (fight.battle.result[fight.id] !== Result.undecided) return true;
  const firstIsOut = isOut(fight, 0);
  const secondIsOut = isOut(fight, 1);
  if (firstIsOut) finish(fight, secondIsOut ? "draw" : "second");
  else if (secondIsOut) finish(fight, "first");
  return firstIsOut || secondIsOut;
}

export function finish(fight: Fight, result: "first" | "second" | "draw"): void {
  const { id, battle } = fight;
  battle.result[id] = Result[result];
  fight.announce(BattleFinished, { battle: id, result, turn: battle.turn[id] });
  fight.fireAbilities();
}

function isOut(fight: Fight, side: number): boolean {
  return fight.creatures.hp[fight.active[side]] === 0 && fight.reservesOf(side) === 0;
}
