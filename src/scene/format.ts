import * as z from "zod/mini";
import { MOST_ENTITIES } from "../ecs/ids.ts";
import { MOST_PLAYERS } from "../runtime/input/players.ts";

const entityCount = z.int().check(z.minimum(0), z.maximum(MOST_ENTITIES));
/** Checked piece by piece elsewhere, against what the scene's plugins define. */
const checkedLater = z.unknown();

/** The keys that hold one value for the whole scene. */
export const SETTINGS = {
  name: z.string(),
  seed: z.int().check(z.minimum(0), z.maximum(0xffff_ffff)),
  tickRate: z.number().check(z.minimum(1), z.maximum(10_000)),
  capacity: z.int().check(z.minimum(1), z.maximum(MOST_ENTITIES)),
  players: z.int().check(z.minimum(1), z.maximum(MOST_PLAYERS)),
};

export const PREFAB_KEYS = {
  extends: z.string(),
  components: checkedLater,
  relations: checkedLater,
  children: checkedLater,
};

export const CHILD_KEYS = {
  prefab: z.string(),
  enabled: z.boolean(),
  components: checkedLater,
  relations: checkedLater,
  children: checkedLater,
};

export const ENTITY_KEYS = {
  name: z.string().check(z.minLength(1)),
  prefab: z.string(),
  count: entityCount,
  pool: z.union([z.boolean(), entityCount]),
  enabled: z.boolean(),
  components: checkedLater,
  relations: checkedLater,
  children: checkedLater,
};

/** Every key of a scene that does not come from a plugin. */
export const SCENE_KEYS = [
  "$schema",
  "version",
  ...Object.keys(SETTINGS),
  "include",
  "plugins",
  "resources",
  "tables",
  "prefabs",
  "entities",
];
