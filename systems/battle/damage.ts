import { Stat, Status, Weather } from "tickloom/components/battle";
import type { Cast, Fight } from "./fight.ts";

/** Damage is scaled by a roll of 85 to 100 percent. */
export const LOWEST_ROLL = 85;
export const HIGHEST_ROLL = 100;

/** 1.3, as near as 4,096ths come. */
const TERRAIN_BOOST = 5325 / 4096;

/** The order of the steps and the rounding after each are part of the rules. */
export function damageOf(cast: Cast, power: number, critical: boolean, roll: number): number {
  const { fight, user, target, move } = cast;
  const { type } = move;
  const effectiveness = fight.speciesOf(target).effectiveness[type.code];
  if (effectiveness === 0) return 0;
  const weather = fight.battle.weather[fight.id];
  const isPhysical = move.category !== "special";

  let strength = power;
  if (type.onTerrain[fight.terrainUnder(user)] > 0) strength = scale(strength, TERRAIN_BOOST);
  if (type.onTerrain[fight.terrainUnder(target)] < 0) strength = Math.max(1, scale(strength, 0.5));

  // A critical hit ignores the stages that would lessen it.
  const attackStat = isPhysical ? Stat.attack : Stat.specialAttack;
  const defenceStat = isPhysical ? Stat.defence : Stat.specialDefence;
  const attackStage = fight.stageOf(user, attackStat);
  const defenceStage = fight.stageOf(target, defenceStat);
  const attack = fight.statOf(user, attackStat, critical ? Math.max(0, attackStage) : attackStage);
  let defence = fight.statOf(
    target,
    defenceStat,
    critical ? Math.min(0, defenceStage) : defenceStage,
  );
  const shelter = isPhysical ? Weather.snow : Weather.sand;
  if (weather === shelter && fight.speciesOf(target).shelteredBy[shelter]) {
    defence = scale(defence, 1.5);
  }

  let damage = baseDamage(fight, strength, attack, defence);
  damage = scale(damage, 1 + type.inWeather[weather] / 2);
  if (critical) damage = Math.floor(damage * 1.5);
  damage = Math.floor((damage * roll) / 100);
  if (fight.speciesOf(user).types.includes(type.code)) damage = scale(damage, 1.5);
  damage = Math.floor(damage * effectiveness);
  if (isPhysical && fight.creatures.status[user] === Status.burn) damage = scale(damage, 0.5);
  return Math.max(1, damage);
}

export function baseDamage(fight: Fight, power: number, attack: number, defence: number): number {
  const levelFactor = Math.floor((2 * fight.battle.level[fight.id]) / 5) + 2;
  const force = Math.floor((levelFactor * power * attack) / Math.max(1, defence));
  return Math.floor(force / 50) + 2;
}

export function drawRoll({ random }: Fight): number {
  return HIGHEST_ROLL - random.integer(0, HIGHEST_ROLL - LOWEST_ROLL);
}

/** To the nearest whole number, with halves going down. */
function scale(value: number, factor: number): number {
  return Math.ceil(value * factor - 0.5);
}
