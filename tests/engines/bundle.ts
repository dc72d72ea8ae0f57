import { resolve } from "node:path";
import type { SceneHost } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { build, type Plugin, type Rolldown } from "vite";
import { runTrials } from "./trials.ts";

/**
 * One script that holds the engine, the trials and every file that they read, since a bare shell
 * has no way to read one. Running the trials here first is what finds those files.
 */
export async function bundleTrials(scenes: readonly string[]) {
  const files: Record<string, number[]> = {};
  const modules = new Set<string>();
  const { readFile, importModule } = nodeHost as Required<SceneHost>;
  const unbundled = await runTrials(scenes, {
    ...nodeHost,
    async readFile(path) {
      const bytes = await readFile(path);
      files[path] = [...bytes];
      return bytes;
    },
    importModule(path) {
      modules.add(path);
      return importModule(path);
    },
  });

  const { stringify } = JSON;
  const imports = [...modules].map(
    (path) => `${stringify(path)}: () => import(${stringify(resolve(path))})`,
  );
  const source = `export const scenes = ${stringify(scenes)};
    export const files = ${stringify(files)};
    export const modules = { ${imports} };`;
  const embed: Plugin = {
    name: "embed-scenes",
    resolveId: (id) => (id === "virtual:scenes" ? `\0${id}` : undefined),
    load: (id) => (id === "\0virtual:scenes" ? source : undefined),
  };
  const [{ output }] = (await build({
    logLevel: "error",
    plugins: [embed],
    build: {
      write: false,
      target: "es2022",
      lib: { entry: "tests/engines/entry.ts", formats: ["iife"], name: "trials" },
    },
  })) as Rolldown.RolldownOutput[];
  return { script: output[0].code, unbundled };
}
