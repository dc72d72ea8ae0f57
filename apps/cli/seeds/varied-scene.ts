import { FileError, messageOf, readScene, type Scene, type SceneHost } from "tickloom";
import { type Keys, keysOf } from "./scene-path.ts";
import {
  type Variant,
  type Variation,
  variantAt,
  variantCount,
  variantOptions,
} from "./variations.ts";

/** Reads a scene with a variant's values in place of its own. */
export async function readVaried(path: string, host: SceneHost, variant: Variant): Promise<Scene> {
  const scene = await readScene(path, host);
  if (Object.keys(variant).length === 0) return scene;
  const varied = await vary(scene, variant);
  // A game that starts over by loading its own scene keeps the values, and so does its recording.
  const { scenes } = scene.library;
  for (const [address, kept] of scenes) if (kept === scene) scenes.set(address, varied);
  return varied;
}

/** Throws unless the scene takes every combination. One value may be right only beside another. */
export async function checkVariations(scene: Scene, all: readonly Variation[]): Promise<void> {
  if (all.length === 0) return;
  for (let index = 0; index < variantCount(all); index++) await vary(scene, variantAt(all, index));
}

async function vary(scene: Scene, variant: Variant): Promise<Scene> {
  const places = new Set<string>();
  let { data } = scene;
  for (const [path, value] of Object.entries(variant)) {
    try {
      const keys = keysOf(path, scene);
      if (places.has(JSON.stringify(keys))) throw new Error("another --vary has the same field.");
      places.add(JSON.stringify(keys));
      data = replaced(data, keys, value);
    } catch (thrown) {
      throw new Error(`--vary ${path}: ${messageOf(thrown)}`);
    }
  }
  return scene.with(data).catch((thrown) => {
    if (!(thrown instanceof FileError)) throw thrown;
    const problems = thrown.problems.map(({ path, message }) => `\n  ${path}: ${message}`);
    throw new Error(
      `${scene.path} cannot take ${variantOptions(variant).join(" ")}${problems.join("")}`,
    );
  });
}

/** A copy, which shares all that is not on the way to the value. */
function replaced<Data>(data: Data, [key, ...deeper]: Keys, value: unknown): Data {
  if (key === undefined) return value as Data;
  const copy = (Array.isArray(data) ? [...data] : { ...data }) as Record<string, unknown>;
  copy[key] = replaced(copy[key], deeper, value);
  return copy as Data;
}
