import { realpath } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { SceneHost } from "tickloom";
import { builtInPlugins } from "tickloom/systems/built-in";
import { inPlainWords, readFileWithin } from "./files.ts";
import { isInside } from "./paths.ts";

/** Reads scenes from disk, by paths from the working directory. */
export const nodeHost: SceneHost = {
  ...builtInPlugins,
  readFile: (path) => readFileWithin(path),
  importModule: (path) => import(/* @vite-ignore */ pathToFileURL(path).href),
};

/**
 * A host for opening recordings and saves. Such a file names the plugins that it needs and may come
 * from anyone, so only code inside `project` is imported, wherever links lead.
 */
export function projectHost(host: SceneHost = nodeHost, project = "."): SceneHost {
  const importModule = host.importModule?.bind(host);
  if (!importModule) return host;
  return {
    ...host,
    async importModule(path) {
      const root = await realpath(project);
      const file = await inPlainWords(() => realpath(path));
      if (isInside(root, file)) return importModule(file);
      throw new Error(
        `${file} is outside the project, ${root}. A recording or a save loads no code from there. Run this from the folder that holds the game.`,
      );
    },
  };
}
