import type { Component } from "../ecs/definitions.ts";
import { messageOf } from "../text/message.ts";
import type { PrefabData } from "./data.ts";
import { type Document, readBytes } from "./documents.ts";
import type { Draft } from "./draft.ts";
import type { Guesses } from "./guesses.ts";
import type { SceneHost } from "./host.ts";
import { decodeText, parseJson } from "./json-source.ts";
import { DEEPEST_NESTING } from "./limits.ts";
import { relativePath, resolvePath } from "./paths.ts";
import type { ScenePlugins } from "./plugins.ts";
import { FileError, isObject, type Place, type Problems, type Source } from "./problems.ts";
import type { Expansion } from "./scene-key.ts";

/** Lets each plugin's scene keys add to the draft, in the order of the plugins. */
export async function expandKeys(
  host: SceneHost,
  documents: readonly Document[],
  draft: Draft,
  plugins: ScenePlugins,
  guesses: Guesses,
): Promise<void> {
  for (const key of draft.catalogue.sceneKeys.values()) {
    for (const document of documents) {
      if (document.keys[key.name] === undefined) continue;
      const place = document.place.at(key.name);
      const value = place.parse(key.schema, document.keys[key.name]);
      if (value === undefined) continue;
      try {
        await key.expand(value, expansionAt(place, host, draft, plugins, guesses));
      } catch (thrown) {
        if (!(thrown instanceof FileError)) place.report(messageOf(thrown));
        else for (const problem of thrown.problems) place.problems.add(problem);
      }
    }
  }
}

function expansionAt(
  place: Place,
  host: SceneHost,
  draft: Draft,
  plugins: ScenePlugins,
  guesses: Guesses,
): Expansion {
  const sceneFile = draft.root.source.file;
  const fileName = (resolved: string) => resolvePath(sceneFile, resolved);
  return {
    place,
    fragment: draft.fragment,
    offerFragment: (name) => void draft.fragments.add(name),
    get components() {
      return draft.catalogue.components;
    },
    get catalogue() {
      return draft.catalogue;
    },
    async addPlugin(name, from = place) {
      if (draft.catalogue.plugins.some((plugin) => plugin.name === name)) return;
      draft.catalogue = await plugins.add(name, from);
    },
    prefabNames: () => [...draft.prefabs.keys()],
    entityNames: () =>
      draft.entities.values.flatMap((entry) =>
        isObject(entry) && typeof entry.name === "string" ? entry.name : [],
      ),
    componentsOf: (prefab) => componentsOf(draft, prefab),
    valuesOf(prefab, { name }) {
      const written = lineageOf(draft, prefab).map((components) => components[name]);
      return Object.assign({}, ...written.reverse());
    },
    rowOf: (table, name) => draft.tables.get(table.name)?.get(name)?.value,
    willHave: (name, table) => guesses.guess(name, table),
    resolve(path, from) {
      const writtenIn = from === undefined ? place.source.file : fileName(from);
      return relativePath(sceneFile, resolvePath(writtenIn, path));
    },
    fileName,
    readFile: (resolved) => readBytes(host, fileName(resolved)),
    async listFolder(resolved) {
      if (!host.listFolder) throw new Error("the host has no listFolder.");
      return [...(await host.listFolder(fileName(resolved) || "."))].sort();
    },
    parseJson(resolved, bytes) {
      const file = fileName(resolved);
      const text = decodeText(file, bytes);
      if (draft.fragment === undefined) return place.inFile(parseJson(file, text, place.problems));
      return place.inFile(parseOnce(host, file, text, place.problems));
    },
    addEntity(value, from = place, placeOfMember = undefined) {
      draft.entities.add(value, from, placeOfMember);
    },
    addPrefab(name, value, from = place) {
      draft.prefabs.set(name, { value, place: from });
    },
    addRow(table, name, value, from = place) {
      draft.rowsOf(table.name).set(name, { value, place: from });
    },
    addResource(resource, value, from = place) {
      draft.resources.unshift([resource.name, { value, place: from }]);
    },
  };
}

/** Every fragment of a scene reads the same large file, and a game waits for each. */
const parsed = new WeakMap<SceneHost, Map<string, { text: string; source: Source }>>();

function parseOnce(host: SceneHost, file: string, text: string, problems: Problems): Source {
  const files = parsed.get(host) ?? new Map();
  const kept = files.get(file);
  if (kept?.text === text) return kept.source;
  const found = problems.list.length;
  const source = parseJson(file, text, problems);
  if (problems.list.length === found) parsed.set(host, files.set(file, { text, source }));
  return source;
}

function componentsOf(draft: Draft, prefab: string): Component[] {
  const names = new Set(lineageOf(draft, prefab).flatMap((components) => Object.keys(components)));
  return [...names].flatMap((component) => draft.catalogue.components.get(component) ?? []);
}

/** The components that a prefab writes, then those of the prefab that it extends, and so on. */
function lineageOf(draft: Draft, prefab: string): NonNullable<PrefabData["components"]>[] {
  const lineage = [];
  let name: string | undefined = prefab;
  // The prefabs are not checked yet, so they may hold anything, a cycle included.
  for (let depth = 0; name !== undefined && depth <= DEEPEST_NESTING; depth++) {
    const data = draft.prefabs.get(name)?.value as PrefabData | null | undefined;
    lineage.push(data?.components ?? {});
    name = data?.extends;
  }
  return lineage;
}
