import { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { Plugin } from "../runtime/definitions/plugin.ts";
import type { Document } from "./documents.ts";
import { SCENE_KEYS } from "./format.ts";
import { DEEPEST_CHILDREN } from "./limits.ts";
import { hasChildren, parentLink } from "./parent-link.ts";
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
  const lists = documents.flatMap(({ keys }) => [keys.prefabs, keys.entities]);
  const lacksLink =
    lists.some((list) => Object.values(list ?? {}).some(hasChildren)) && parentLink(own).size === 0;
  if (missing.length === 0 && !lacksLink) return own;
  const defaults: readonly Plugin[] = (await import("#tickloom-defaults")).defaultPlugins;
  try {
    const joined = new Catalogue([...own.plugins, ...defaults]);
    return lacksLink || missing.some((name) => defines(joined, name)) ? joined : own;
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
  const addComponents = (holders: unknown, level: number) => {
    for (const holder of level > DEEPEST_CHILDREN ? [] : Object.values(holders ?? {})) {
      addKeys(holder?.components);
      if (holder?.children) addComponents(holder.children, level + 1);
    }
  };
  for (const { keys } of documents) {
    for (const object of [keys, keys.resources, keys.tables]) addKeys(object);
    for (const list of [keys.prefabs, keys.entities]) addComponents(list, 0);
  }
  for (const key of SCENE_KEYS) names.delete(key);
  return names;
}
