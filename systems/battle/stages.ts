import { defineSystem, type World } from "tickloom";
import {
  Battle,
  BattleStage,
  Control,
  Duel,
  Result,
  STAGES,
  StageReached,
} from "tickloom/components/battle";
import { everyoneHasChosen, executeActions, mustChoose, orderActions } from "./actions.ts";
import { chooseWell } from "./computer.ts";
import { endTurn } from "./end-turn.ts";
import type { Fight } from "./fight.ts";
import { Fights } from "./fights.ts";
import { chooseAtRandom } from "./random-player.ts";
import { arriveTogether } from "./switching.ts";
import { settle } from "./verdict.ts";

/** By `BattleStage`. */
const WORK = [sendOutLeads, askTrainers, orderActions, executeActions, endTurn];

export const advanceBattles = defineSystem({
  name: "advanceBattles",
  run(world) {
    const { hold } = world.columns(Battle);
    const battles = world.query(Battle);
    if (battles.length === 0) return;
    const fight = world.cache(Fights);
    for (const id of battles) {
      if (hold[id] > 0) hold[id]--;
      else if (canAdvance(fight, id)) advance(fight.focus(id));
    }
  },
});

/** Runs late, so that a watcher of this tick's events can still hold a battle or start another. */
export const stopOrWait = defineSystem({
  name: "stopOrWait",
  run(world) {
    const battles = world.query(Battle);
    if (battles.length === 0) return;
    stopIfFinished(world);
    const fight = world.cache(Fights);
    const { waits, hold } = fight.battle;
    for (const id of battles) if (!waits[id] || hold[id] > 0 || canAdvance(fight, id)) return;
    world.waitForInput();
  },
});

function canAdvance(fight: Fight, id: number): boolean {
  const { result, stage } = fight.battle;
  if (result[id] !== Result.undecided) return false;
  return stage[id] !== BattleStage.WaitingForActions || everyoneHasChosen(fight.focus(id));
}

function advance(fight: Fight): void {
  const { id, battle, creatures, active } = fight;
  const stage = (battle.stage[id] + 1) % STAGES.length;
  battle.stage[id] = stage;
  if (stage === BattleStage.Started) {
    battle.replacing[id] = Number(creatures.hp[active[0]] === 0 || creatures.hp[active[1]] === 0);
    if (!battle.replacing[id]) battle.turn[id]++;
  }
  const replacing = battle.replacing[id] === 1;
  const reached = { battle: id, turn: battle.turn[id], stage: STAGES[stage], replacing };
  // An ability of a stage fires once a turn, so not in the pass that replaces the fainted.
  if (replacing) fight.world.emit(StageReached, reached);
  else fight.announce(StageReached, reached);
  if (settle(fight)) return;
  WORK[stage](fight);
  settle(fight);
}

function sendOutLeads(fight: Fight): void {
  if (fight.battle.turn[fight.id] === 1 && !fight.battle.replacing[fight.id]) arriveTogether(fight);
}

function askTrainers(fight: Fight): void {
  for (let side = 0; side < 2; side++) {
    const control = fight.sides.control[fight.side[side]];
    if (control === Control.human || !mustChoose(fight, side)) continue;
    if (control === Control.computer) chooseWell(fight, side);
    else chooseAtRandom(fight, side);
  }
}

function stopIfFinished(world: World): void {
  const { stopsAtEnd } = world.columns(Duel);
  const { result, hold } = world.columns(Battle);
  const duels = world.query(Duel, Battle);
  let anyAsks = false;
  for (const id of duels) {
    if (!stopsAtEnd[id]) continue;
    if (result[id] === Result.undecided || hold[id] > 0) return;
    anyAsks = true;
  }
  if (!anyAsks) return;
  const tally = { first: 0, second: 0, draw: 0 };
  for (const id of duels) {
    const { result } = world.get(id, Battle);
    if (stopsAtEnd[id] && result !== "undecided") tally[result]++;
  }
  world.stop(tally);
}
