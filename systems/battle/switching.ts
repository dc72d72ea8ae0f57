import { STATS, Status, SwitchedIn, SwitchedOut } from "tickloom/components/battle";
import type { Fight } from "./fight.ts";
import { springHazards } from "./hazards.ts";

/** Takes a side's creature off the field, and puts the one in `slot` in its place. */
export function exchange(fight: Fight, side: number, slot: number): void {
  const { creatures } = fight;
  const leaving = fight.active[side];
  if (creatures.hp[leaving] > 0) {
    fight.announce(SwitchedOut, { battle: fight.id, creature: leaving });
    fight.fireAbilities();
  }
  creatures.stages.fill(0, leaving * STATS.length, (leaving + 1) * STATS.length);
  creatures.confusionTurns[leaving] = 0;
  creatures.flinching[leaving] = 0;
  creatures.protecting[leaving] = 0;
  creatures.protectStreak[leaving] = 0;
  if (creatures.status[leaving] === Status.badPoison) creatures.statusTurns[leaving] = 0;

  const arriving = fight.member(side, slot);
  fight.active[side] = arriving;
  fight.sides.active.set(fight.side[side], arriving);
  creatures.arrivedOn[arriving] = fight.battle.turn[fight.id];
}

/** Its ability waits for `fireAbilities`, so that two who come in together are both there first. */
export function arrive(fight: Fight, side: number): void {
  const creature = fight.active[side];
  fight.announce(SwitchedIn, { battle: fight.id, creature, hp: fight.creatures.hp[creature] });
  springHazards(fight, side);
}

export function arriveTogether(fight: Fight): void {
  const first = fight.fasterSide();
  arrive(fight, first);
  arrive(fight, 1 - first);
}
