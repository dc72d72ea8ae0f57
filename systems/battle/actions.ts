import { Action, Control } from "tickloom/components/battle";
import type { Fight } from "./fight.ts";
import { arrive, arriveTogether, exchange } from "./switching.ts";
import { useMove } from "./use-move.ts";
import { settle } from "./verdict.ts";

/** Above that of any move. */
const SWITCH_PRIORITY = 8;

/** While the fainted are replaced, the other side has nothing to choose. */
export function mustChoose(fight: Fight, side: number): boolean {
  return !fight.battle.replacing[fight.id] || fight.creatures.hp[fight.active[side]] === 0;
}

export function everyoneHasChosen(fight: Fight): boolean {
  return hasChosen(fight, 0) && hasChosen(fight, 1);
}

export function choose(fight: Fight, side: number, action: number, slot: number): void {
  fight.sides.action[fight.side[side]] = action;
  fight.sides.slot[fight.side[side]] = slot;
}

export function actionOf(fight: Fight, side: number): number {
  return fight.sides.action[fight.side[side]];
}

/** Switches, then priority, then speed, then a toss. */
export function orderActions(fight: Fight): void {
  const lead = priorityOf(fight, 0) - priorityOf(fight, 1);
  fight.battle.firstToAct[fight.id] = lead === 0 ? fight.fasterSide() : Number(lead < 0);
}

export function executeActions(fight: Fight): void {
  const first = fight.battle.firstToAct[fight.id];
  if (fight.battle.replacing[fight.id]) replaceFainted(fight, first);
  else {
    act(fight, first);
    if (!settle(fight)) act(fight, 1 - first);
  }
}

/** The computer chooses as the stage begins or not at all, so only a human is waited for. */
function hasChosen(fight: Fight, side: number): boolean {
  if (fight.sides.control[fight.side[side]] !== Control.human) return true;
  return actionOf(fight, side) !== Action.none || !mustChoose(fight, side);
}

function priorityOf(fight: Fight, side: number): number {
  const action = actionOf(fight, side);
  if (action !== Action.move) return action === Action.switch ? SWITCH_PRIORITY : 0;
  return fight.moveIn(fight.active[side], fight.sides.slot[fight.side[side]]).priority;
}

/** Empties the side's buffer, and gives the slot that was in it. */
function takeSlot(fight: Fight, side: number): number {
  const slot = fight.sides.slot[fight.side[side]];
  choose(fight, side, Action.none, 0);
  return slot;
}

function act(fight: Fight, side: number): void {
  const action = actionOf(fight, side);
  const slot = takeSlot(fight, side);
  const creature = fight.active[side];
  if (action === Action.none || fight.creatures.hp[creature] === 0) return;
  if (action === Action.move) useMove(fight, creature, slot);
  else {
    exchange(fight, side, slot);
    arrive(fight, side);
  }
}

function replaceFainted(fight: Fight, first: number): void {
  const both = actionOf(fight, 1 - first) === Action.switch;
  exchange(fight, first, takeSlot(fight, first));
  if (!both) arrive(fight, first);
  else {
    exchange(fight, 1 - first, takeSlot(fight, 1 - first));
    arriveTogether(fight);
  }
}
