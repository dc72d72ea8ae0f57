import {
  STATS,
  STATUSES,
  StatChanged,
  Status,
  StatusCured,
  StatusInflicted,
  Terrain,
  Weather,
} from "tickloom/components/battle";
import type { Fight } from "./fight.ts";

export const MOST_STAGES = 6;

export function hasStatus({ creatures }: Fight, creature: number, status: number): boolean {
  if (status === Status.confusion) return creatures.confusionTurns[creature] > 0;
  if (status === Status.flinch) return creatures.flinching[creature] === 1;
  return creatures.status[creature] === status;
}

export function canInflict(fight: Fight, creature: number, status: number): boolean {
  if (fight.creatures.hp[creature] === 0 || hasStatus(fight, creature, status)) return false;
  if (status === Status.flinch) return true;
  const terrain = fight.terrainUnder(creature);
  if (terrain === Terrain.mist) return false;
  if (status === Status.confusion) return true;
  if (status === Status.sleep && terrain === Terrain.charge) return false;
  if (status === Status.freeze && fight.battle.weather[fight.id] === Weather.sun) return false;
  return hasStatus(fight, creature, Status.none) && !fight.speciesOf(creature).immuneTo[status];
}

/** Gives whether the status took hold. */
export function inflict(fight: Fight, creature: number, status: number): boolean {
  if (!canInflict(fight, creature, status)) return false;
  const { creatures, random } = fight;
  if (status === Status.flinch) {
    creatures.flinching[creature] = 1;
    return true;
  }
  if (status === Status.confusion) creatures.confusionTurns[creature] = random.integer(2, 5);
  else {
    creatures.status[creature] = status;
    creatures.statusTurns[creature] = status === Status.sleep ? random.integer(2, 4) : 0;
  }
  fight.announce(StatusInflicted, { battle: fight.id, creature, status: STATUSES[status] });
  return true;
}

/** Gives whether the creature had the status. */
export function cure(fight: Fight, creature: number, status: number): boolean {
  const { creatures } = fight;
  if (creatures.hp[creature] === 0 || !hasStatus(fight, creature, status)) return false;
  if (status === Status.confusion) creatures.confusionTurns[creature] = 0;
  else {
    creatures.status[creature] = Status.none;
    creatures.statusTurns[creature] = 0;
  }
  fight.announce(StatusCured, { battle: fight.id, creature, status: STATUSES[status] });
  return true;
}

/** How much of a change of stage fits between the limits. */
export function roomFor(fight: Fight, creature: number, stat: number, wanted: number): number {
  const stage = fight.stageOf(creature, stat);
  return Math.max(-MOST_STAGES, Math.min(MOST_STAGES, stage + wanted)) - stage;
}

/** Gives whether the stage moved. */
export function changeStat(
  fight: Fight,
  creature: number,
  stat: number,
  wanted: number,
  byFoe: boolean,
): boolean {
  const change = roomFor(fight, creature, stat, wanted);
  if (change === 0 || fight.creatures.hp[creature] === 0) return false;
  fight.creatures.stages[creature * STATS.length + stat] += change;
  fight.announce(StatChanged, {
    battle: fight.id,
    creature,
    stat: STATS[stat],
    change,
    stage: fight.stageOf(creature, stat),
    fell: change < 0,
    byFoe,
  });
  return true;
}
