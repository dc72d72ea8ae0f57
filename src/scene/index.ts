/** The schemas of tables, storage keys and scene keys: Zod Mini, with nothing to install. */
export { z } from "zod/mini";
export { parentEntity } from "../ecs/parent-entity.ts";
export { messageOf } from "../text/message.ts";
export { unknownName } from "../text/suggest.ts";
export { defineCheck, type Places, type SceneCheck } from "./checks.ts";
export type { EntityData, PrefabData, SceneData, SceneSource } from "./data.ts";
export { defineScene } from "./data.ts";
export type { SceneHost } from "./host.ts";
export { decodeText, jsonFileError, parseJsonFile } from "./json-source.ts";
export { readScene } from "./library.ts";
export { LARGEST_FILE } from "./limits.ts";
export { type Origin, originOf } from "./origin.ts";
export { parseValue } from "./parse-value.ts";
export { resolvePath } from "./paths.ts";
export { FileError, type Place, type Problem } from "./problems.ts";
export type { Scene } from "./scene.ts";
export { defineSceneKey, type Expansion, type SceneKey } from "./scene-key.ts";
export { readSceneSchema, sceneSchema } from "./schema.ts";
