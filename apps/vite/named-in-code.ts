import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { resolvePath } from "tickloom";
import { builtInPlugins } from "tickloom/systems/built-in";
import { escapePath } from "tinyglobby";
import type { ResolvedConfig } from "vite";
import { PLACEHOLDER, pathsInCalls } from "./paths-in-calls.ts";
import { findFiles, findSources } from "./sources.ts";

/** Paths from the root of what the game's code asks for while `scene` plays. */
export interface NamedInCode {
  /** The built-in plugins that the code imports, by name. */
  readonly importedPlugins: ReadonlySet<string>;
  /** Whether it may hold a scene, or a variant, that has "players" or binds a finger. */
  readonly mentionsPlayers: boolean;
  scenesFrom(scene: string): Promise<string[]>;
  filesFrom(scene: string): Promise<string[]>;
}

/** Finds the paths written in calls of `loadScene` and `assetUrl`. A `${…}` stands for any name. */
export async function namedInCode(config: ResolvedConfig): Promise<NamedInCode> {
  const written = { loadScene: new Set<string>(), assetUrl: new Set<string>() };
  const importedPlugins = new Set<string>();
  let mentionsPlayers = false;
  for (const file of await findSources(config, "**/*.{ts,tsx,mts,js,jsx,mjs,vue,svelte}")) {
    const code = await readFile(resolve(config.root, file), "utf8");
    for (const name of Object.keys(builtInPlugins.plugins ?? {})) {
      if (code.includes(`tickloom/systems/${name}`)) importedPlugins.add(name);
    }
    mentionsPlayers ||= ["players:", '"players"', "Finger1"].some((word) => code.includes(word));
    for (const [call, path] of pathsInCalls(file, code)) {
      // With no fixed ending, a pattern would take in sources and whatever else lies there.
      if (/\.\w+$/.test(path)) written[call].add(path);
    }
  }

  const searches = new Map<string, Promise<string[]>>();
  function search(path: string): Promise<string[]> {
    const pattern = path.replace(/^\//, "").split(PLACEHOLDER).map(escapePath).join("*");
    const found = searches.get(pattern) ?? findFiles(config, pattern);
    searches.set(pattern, found);
    return found;
  }
  const from = (paths: Set<string>) => async (scene: string) =>
    (await Promise.all([...paths].map((path) => search(resolvePath(scene, path))))).flat();

  // `${name}.json` may well match a package.json, so only scenes' names fill a pattern.
  const scenes = [...written.loadScene].filter(
    (path) => !path.includes(PLACEHOLDER) || /\.scene\.\w+$/.test(path),
  );
  return {
    importedPlugins,
    mentionsPlayers,
    scenesFrom: from(new Set(scenes)),
    filesFrom: from(written.assetUrl),
  };
}
