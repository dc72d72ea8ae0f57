import { definePlugin, defineSceneKey } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import {
  LdtkData,
  LdtkIntGrids,
  LdtkLevel,
  LdtkLevels,
  LdtkObject,
  Traveller,
} from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import * as z from "zod/mini";
import { addLevel } from "./add-level.ts";
import { ldtkOptions } from "./options.ts";
import { arrive, crossIntoNeighbour, Porter } from "./travel.ts";

export { addLdtkLevel } from "./add-level.ts";
export { currentLevel, intGridAt, type LevelInfo, levelAt } from "./levels.ts";
export type { LdtkOptions } from "./options.ts";
export { despawnForGood, forgetDespawned, travelTo, travelToPoint } from "./travel.ts";

const oneLevel = z.union([z.string(), ldtkOptions]);

const ldtkKey = defineSceneKey(
  "ldtk",
  z.union([z.string(), ldtkOptions, z.array(oneLevel)]),
  async (levels, scene) => {
    const prefabs = scene.prefabNames();
    for (const [index, level] of [levels].flat().entries()) {
      const options = typeof level === "string" ? { project: level } : level;
      const from = Array.isArray(levels) ? scene.place.at(index) : scene.place;
      await addLevel(scene, options, { from, isFirst: index === 0, hasOthers: true, prefabs });
    }
  },
);

/** Turns the levels of LDtk projects into entities, and takes travellers from one to the next. */
export const ldtk = definePlugin({
  name: "ldtk",
  components: [LdtkObject, Traveller, Porter, Position, Collider, IsStatic, Parent],
  resources: [LdtkLevel],
  tables: [LdtkData, LdtkLevels, LdtkIntGrids],
  sceneKeys: [ldtkKey],
  setup: [arrive],
  late: [crossIntoNeighbour],
});
