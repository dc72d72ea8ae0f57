import { definePlugin, defineSceneKey } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import * as z from "zod/mini";
import { addTiledMaps } from "./add-map.ts";
import { tiledOptions } from "./options.ts";

export type { Compromise } from "../maps/options.ts";
export { addTiledMap } from "./add-map.ts";
export type { TiledOptions } from "./options.ts";

const oneMap = z.union([z.string(), tiledOptions]);

const tiledKey = defineSceneKey(
  "tiled",
  z.union([z.string(), tiledOptions, z.array(oneMap)]),
  (maps, scene) =>
    addTiledMaps(
      scene,
      [maps].flat().map((map) => (typeof map === "string" ? { map } : map)),
    ),
);

/** Turns Tiled maps into entities while a scene is read. It has no systems. */
export const tiled = definePlugin({
  name: "tiled",
  components: [TiledObject, Collider, IsStatic, Parent],
  tables: [TiledData],
  sceneKeys: [tiledKey],
});
