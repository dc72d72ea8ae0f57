import {
  HAZARDS,
  Hazard,
  RoomChanged,
  TERRAINS,
  Terrain,
  TerrainChanged,
  WEATHERS,
  Weather,
  WeatherChanged,
} from "tickloom/components/battle";
import * as z from "zod/mini";
import { defineEffect } from "../effect.ts";
import type { Cast } from "../fight.ts";
import { layersOf, MOST_LAYERS, setLayers } from "../hazards.ts";

/** The turn in which a field effect begins is its first. */
const FIELD_TURNS = 5;
const WORTH_OF_A_FIELD = 0.15;
/** For each creature that has yet to come in over it. */
const WORTH_OF_A_LAYER = 0.07;

export const weather = defineEffect({
  name: "weather",
  fields: () => ({ weather: z.enum(WEATHERS) }),
  run({ fight }, { weather }) {
    const { id, battle } = fight;
    if (battle.weather[id] === Weather[weather]) return false;
    battle.weather[id] = Weather[weather];
    battle.weatherTurns[id] = weather === "none" ? 0 : FIELD_TURNS;
    fight.announce(WeatherChanged, { battle: id, weather });
    return true;
  },
  worth: ({ fight }, { weather }) =>
    fight.battle.weather[fight.id] === Weather[weather] ? 0 : WORTH_OF_A_FIELD,
});

export const terrain = defineEffect({
  name: "terrain",
  fields: () => ({ terrain: z.enum(TERRAINS) }),
  run({ fight }, { terrain }) {
    const { id, battle } = fight;
    if (battle.terrain[id] === Terrain[terrain]) return false;
    battle.terrain[id] = Terrain[terrain];
    battle.terrainTurns[id] = terrain === "none" ? 0 : FIELD_TURNS;
    fight.announce(TerrainChanged, { battle: id, terrain });
    return true;
  },
  worth: ({ fight }, { terrain }) =>
    fight.battle.terrain[fight.id] === Terrain[terrain] ? 0 : WORTH_OF_A_FIELD,
});

/** A second room undoes the first. */
export const room = defineEffect({
  name: "room",
  run({ fight }) {
    const { id, battle } = fight;
    const reversed = battle.roomTurns[id] === 0;
    battle.roomTurns[id] = reversed ? FIELD_TURNS : 0;
    fight.announce(RoomChanged, { battle: id, reversed });
    return true;
  },
  worth: ({ fight, user }) =>
    2 * WORTH_OF_A_FIELD * Math.sign(fight.paceOf(fight.foeOf(user)) - fight.paceOf(user)),
});

/** Always on the foe's side. */
export const hazard = defineEffect({
  name: "hazard",
  fields: () => ({ hazard: z.enum(HAZARDS) }),
  run(cast, { hazard }) {
    const side = 1 - usersSide(cast);
    const layers = Math.min(MOST_LAYERS[hazard], layersOf(cast.fight, side, Hazard[hazard]) + 1);
    return setLayers(cast.fight, side, Hazard[hazard], layers);
  },
  worth(cast, { hazard }) {
    const side = 1 - usersSide(cast);
    const layers = layersOf(cast.fight, side, Hazard[hazard]);
    if (layers === MOST_LAYERS[hazard]) return 0;
    return (WORTH_OF_A_LAYER * cast.fight.reservesOf(side)) / (1 + layers);
  },
});

/** Always from the user's side. */
export const clearHazards = defineEffect({
  name: "clearHazards",
  run(cast) {
    let changed = false;
    for (let hazard = 0; hazard < HAZARDS.length; hazard++) {
      changed = setLayers(cast.fight, usersSide(cast), hazard, 0) || changed;
    }
    return changed;
  },
  worth(cast) {
    const side = usersSide(cast);
    const layers = HAZARDS.reduce((sum, it) => sum + layersOf(cast.fight, side, Hazard[it]), 0);
    return WORTH_OF_A_LAYER * layers * cast.fight.reservesOf(side);
  },
});

function usersSide({ fight, user }: Cast): number {
  return fight.creatures.side[user];
}
