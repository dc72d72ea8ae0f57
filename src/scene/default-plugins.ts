import { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { Plugin } from "../runtime/definitions/plugin.ts";
import type { Document } from "./documents.ts";
import { SCENE_KEYS } from "./format.ts";
import { isObject } from "./problems.ts";

/**
 * For a host that names no default plugins. The package's own join a scene that uses something of
 * theirs; any other scene neither loads them nor gives up their names.
 */
export async function withPackageDefaults(
  own: Catalogue,
  documents: readonly Document[],
): Promise<Catalogue> {
  const missing = [...namesUsed(documents)].filter((name) => !defines(own, name));
  if (missing.length === 0) return own;
  const defaults: readonly Plugin[] = (await import("#tickloom-defaults")).defaultPlugins;
  try {
    const joined = new Catalogue([...own.plugins, ...defaults]);
    return missing.some((name) => defines(joined, name)) ? joined : own;
  } catch {
    // The scene's plugins define one of their names, and so stand in for them.
    return own;
  }
}

function defines({ components, resources, tables, sceneKeys }: Catalogue, name: string): boolean {
  return [components, resources, tables, sceneKeys].some((byName) => byName.has(name));
}

/** The documents are not checked yet, so they may hold anything. */
function namesUsed(documents: readonly Document[]): Set<string> {
  const names = new Set<string>();
  const addKeys = (object: unknown) => {
    if (isObject(object)) for (const key in object) names.add(key);
  };
  for (const { keys } of documents) {
    for (const object of [keys, keys.resources, keys.tables]) addKeys(object);
    for (const list of [keys.prefabs, keys.entities]) {
      for (const entry of Object.values(list ?? {})) addKeys(entry?.components);
    }
  }
  for (const key of SCENE_KEYS) names.delete(key);
  return names;
}
