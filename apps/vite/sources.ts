import { relative, resolve } from "node:path";
import { convertPathToPattern, glob } from "tinyglobby";
import type { ResolvedConfig } from "vite";

export const EVERY_SCENE = "**/*.scene.{json,ts,js}";

type Folders = Pick<ResolvedConfig, "root" | "publicDir"> & { build: { outDir: string } };

/** Sorted paths from the root. */
export async function findFiles(
  { root }: Folders,
  pattern: string,
  ignore: readonly string[] = [],
): Promise<string[]> {
  return (await glob(pattern, { cwd: root, ignore, expandDirectories: false })).sort();
}

/** Like `findFiles`, but only what the game is made from: no packages, tests or output. */
export function findSources(config: Folders, pattern: string): Promise<string[]> {
  const { root, publicDir, build } = config;
  const output = [build.outDir, publicDir]
    .map((folder) => relative(root, resolve(root, folder)))
    .filter((folder) => folder !== "" && !folder.startsWith(".."))
    .map((folder) => `${convertPathToPattern(folder)}/**`);
  const others = ["dist/**", "**/{node_modules,test,tests}/**", "**/*.{test,spec}.*"];
  return findFiles(config, pattern, [...output, ...others]);
}
