import {
  RoomChanged,
  Status,
  Terrain,
  TerrainChanged,
  WEATHERS,
  Weather,
  WeatherChanged,
  WeatherContinued,
} from "tickloom/components/battle";
import type { Fight } from "./fight.ts";
import { heal, hurt } from "./health.ts";
import { finish, settle } from "./verdict.ts";

/** Bad poison takes a sixteenth more each turn, up to this many. */
const WORST_POISON = 15;

/** Each touches one creature. They run in this order, the faster creature first within each. */
const LINGERING = [graze, sufferPoison, sufferBurn];

export function endTurn(fight: Fight): void {
  const { id, battle, active } = fight;
  if (battle.replacing[id]) return;
  const first = fight.fasterSide();
  passWeather(fight, first);
  if (settle(fight)) return;
  for (const linger of LINGERING) {
    if (linger(fight, active[first]) && settle(fight)) return;
    if (linger(fight, active[1 - first]) && settle(fight)) return;
  }
  if (runsOut(battle.roomTurns, id)) fight.announce(RoomChanged, { battle: id, reversed: false });
  if (runsOut(battle.terrainTurns, id)) {
    battle.terrain[id] = Terrain.none;
    fight.announce(TerrainChanged, { battle: id, terrain: "none" });
  }
  dropGuard(fight, active[0]);
  dropGuard(fight, active[1]);
  if (!settle(fight) && battle.turn[id] >= battle.turnLimit[id]) finish(fight, "draw");
}

function passWeather(fight: Fight, first: number): void {
  const { id, battle, active } = fight;
  if (battle.weather[id] === Weather.none) return;
  if (runsOut(battle.weatherTurns, id)) {
    battle.weather[id] = Weather.none;
    fight.announce(WeatherChanged, { battle: id, weather: "none" });
    return;
  }
  fight.announce(WeatherContinued, { battle: id, weather: WEATHERS[battle.weather[id]] });
  if (battle.weather[id] !== Weather.sand) return;
  sufferSand(fight, active[first]);
  sufferSand(fight, active[1 - first]);
}

function sufferSand(fight: Fight, creature: number): void {
  if (fight.speciesOf(creature).ignoresSand) return;
  hurt(fight, creature, fight.creatures.maxHp[creature] / 16, "sand");
}

function graze(fight: Fight, creature: number): boolean {
  if (fight.terrainUnder(creature) !== Terrain.meadow) return false;
  return heal(fight, creature, fight.creatures.maxHp[creature] / 16, "meadow") > 0;
}

function sufferPoison(fight: Fight, creature: number): boolean {
  const { status, statusTurns, maxHp } = fight.creatures;
  if (status[creature] === Status.poison) {
    return hurt(fight, creature, maxHp[creature] / 8, "poison") > 0;
  }
  if (status[creature] !== Status.badPoison) return false;
  statusTurns[creature] = Math.min(WORST_POISON, statusTurns[creature] + 1);
  const dose = Math.max(1, Math.floor(maxHp[creature] / 16));
  return hurt(fight, creature, dose * statusTurns[creature], "poison") > 0;
}

function sufferBurn(fight: Fight, creature: number): boolean {
  const { status, maxHp } = fight.creatures;
  if (status[creature] !== Status.burn) return false;
  return hurt(fight, creature, maxHp[creature] / 16, "burn") > 0;
}

function dropGuard({ creatures }: Fight, creature: number): void {
  if (!creatures.protecting[creature]) creatures.protectStreak[creature] = 0;
  creatures.protecting[creature] = 0;
  creatures.flinching[creature] = 0;
}

/** Counts a turn off, and gives whether that was the last. */
function runsOut(turns: Uint8Array, id: number): boolean {
  return turns[id] > 0 && --turns[id] === 0;
}
