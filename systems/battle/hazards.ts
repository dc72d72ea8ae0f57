import { HAZARDS, Hazard, HazardChanged, Stat, Status } from "tickloom/components/battle";
import type { Fight } from "./fight.ts";
import { hurt } from "./health.ts";
import { changeStat, inflict } from "./statuses.ts";

export const MOST_LAYERS = { shards: 1, caltrops: 3, barbs: 2, web: 1 };
/** By layers: caltrops take a creature's HP over this. */
const CALTROP_DIVISORS = [Infinity, 8, 6, 4];

export function layersOf(fight: Fight, side: number, hazard: number): number {
  return fight.sides.hazards[fight.side[side] * HAZARDS.length + hazard];
}

/** Gives whether that is a change. */
export function setLayers(fight: Fight, side: number, hazard: number, layers: number): boolean {
  if (layersOf(fight, side, hazard) === layers) return false;
  fight.sides.hazards[fight.side[side] * HAZARDS.length + hazard] = layers;
  fight.announce(HazardChanged, { battle: fight.id, side, hazard: HAZARDS[hazard], layers });
  return true;
}

/** What the ground does to a side's creature as it comes in. */
export function springHazards(fight: Fight, side: number): void {
  const creature = fight.active[side];
  const { grounded, clearsBarbs, shardEffectiveness } = fight.speciesOf(creature);
  const maxHp = fight.creatures.maxHp[creature];
  if (layersOf(fight, side, Hazard.shards) > 0 && shardEffectiveness > 0) {
    hurt(fight, creature, (maxHp * shardEffectiveness) / 8, "shards");
  }
  if (!grounded) return;
  const caltrops = layersOf(fight, side, Hazard.caltrops);
  if (caltrops > 0) hurt(fight, creature, maxHp / CALTROP_DIVISORS[caltrops], "caltrops");
  if (fight.creatures.hp[creature] === 0) return;
  const barbs = layersOf(fight, side, Hazard.barbs);
  if (clearsBarbs) setLayers(fight, side, Hazard.barbs, 0);
  else if (barbs > 0) inflict(fight, creature, barbs > 1 ? Status.badPoison : Status.poison);
  if (layersOf(fight, side, Hazard.web) > 0) changeStat(fight, creature, Stat.speed, -1, true);
}
