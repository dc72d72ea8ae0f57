import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { SceneHost } from "tickloom";
import { builtInPlugins } from "tickloom/systems/built-in";

/** Reads scenes from disk, by paths from the working directory. */
export const nodeHost: SceneHost = {
  ...builtInPlugins,
  readFile: (path) => readFile(path),
  importModule: (path) => import(/* @vite-ignore */ pathToFileURL(path).href),
};
