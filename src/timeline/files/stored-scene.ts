import { isPlugin, type Plugin } from "../../runtime/definitions/plugin.ts";
import { compileScene } from "../../scene/compile.ts";
import type { SceneData } from "../../scene/data.ts";
import { importModule } from "../../scene/documents.ts";
import type { SceneHost } from "../../scene/host.ts";
import { SceneLibrary } from "../../scene/library.ts";
import { isModulePath, resolvePath } from "../../scene/paths.ts";
import { FileError, formatProblem, Problems } from "../../scene/problems.ts";
import type { Scene } from "../../scene/scene.ts";
import { messageOf } from "../../text/message.ts";
import type { StoredScene } from "./schemas.ts";

/** A dropped field is one problem for each entity that wrote it, so many must be borne. */
const MOST_UNPLACED = 1_000_000;

export function storeScene({ path, data }: Scene): StoredScene {
  return { path, data } as StoredScene;
}

/** A library for scenes out of a file, which may be a stranger's: it imports no outside code. */
export function confinedLibrary(host: SceneHost): SceneLibrary {
  return new SceneLibrary({
    ...host,
    async importModule(path) {
      if (/^(\.\.|\/)|[:?#%]/.test(resolvePath("", path))) {
        throw new Error("it is outside the project, and a save or a recording loads no such code.");
      }
      return importModule(host, path);
    },
  });
}

/** What today's plugins no longer accept is left out, and added to `unplaced`. */
export async function openScene(
  { path, data }: StoredScene,
  library: SceneLibrary,
  file: string,
  unplaced: string[],
  atHand: readonly Scene[] = [],
): Promise<Scene> {
  const problems = new Problems(MOST_UNPLACED);
  const source = { file: path, value: data };
  try {
    const known = new Map([
      ...atHand.flatMap((scene) =>
        [...scene.listing].filter(([name]) => isShared(name, scene, path)),
      ),
      ...(await pluginsOfModule(path, library.host)),
    ]);
    const scene = await compileScene(library, source, problems, { known, lenient: true });
    for (const problem of problems.list) unplaced.push(formatProblem(problem));
    return scene;
  } catch (thrown) {
    const reasons =
      thrown instanceof FileError ? thrown.problems.map(formatProblem) : [messageOf(thrown)];
    throw new FileError(reasons.map((reason) => ({ file, path: "", message: reason })));
  }
}

/** A plugin's path means the same plugin only from the same scene. */
function isShared(listedAs: string, scene: Scene, path: string): boolean {
  return !listedAs.startsWith(".") || scene.path === path;
}

/** A scene in TypeScript holds its plugins as objects, which are stored by their names alone. */
async function pluginsOfModule(path: string, host: SceneHost): Promise<[string, Plugin[]][]> {
  if (!isModulePath(path)) return [];
  const module = await importModule(host, path).catch((thrown) => {
    throw new Error(`cannot load ${path}: ${messageOf(thrown)}`);
  });
  const listed = (module as { default?: SceneData }).default?.plugins ?? [];
  return listed.filter(isPlugin).map((plugin) => [plugin.name, [plugin]]);
}
