import type { Catalogue } from "../../runtime/definitions/catalogue.ts";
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
import { stepsDue, versionsOf } from "../migrations/versions.ts";
import type { SavedState } from "./saved-state.ts";
import type { StoredScene } from "./schemas.ts";

/** A dropped field is one problem for each entity that wrote it, so many must be borne. */
const MOST_UNPLACED = 1_000_000;

export function storeScene({ path, fragment, data, catalogue }: Scene): StoredScene {
  return { path, fragment, versions: versionsOf(catalogue), data } as StoredScene;
}

/** A library for scenes out of a file, which may be a stranger's: it imports no outside code. */
export function confinedLibrary(host: SceneHost): SceneLibrary {
  return new SceneLibrary({
    ...host,
    async importModule(path) {
      if (isOutsideProject(path)) {
        throw new Error("it is outside the project, and a save or a recording loads no such code.");
      }
      return importModule(host, path);
    },
  });
}

export function isOutsideProject(path: string): boolean {
  return /^(\.\.|\/)|[:?#%]/.test(resolvePath("", path));
}

/** A file that is being opened, and where its scenes go. */
export interface Opening {
  readonly file: string;
  readonly library: SceneLibrary;
  readonly unplaced: string[];
  /** Scenes whose plugins need not be looked up again. */
  readonly atHand?: readonly Scene[];
}

/**
 * Migrates the scene, and with it the state that was saved in it. What today's plugins still do not
 * accept is left out, and added to `unplaced`.
 */
export async function openScene(
  stored: StoredScene,
  opening: Opening,
  saved?: SavedState,
): Promise<Scene> {
  // Only a compiled scene knows its plugins, and so whether any has a migration to run.
  let compiled = await compileStored(stored, opening);
  if (await bringUpToDate(opening.file, compiled.scene.catalogue, stored, saved)) {
    compiled = await compileStored(stored, opening);
  }
  for (const problem of compiled.problems.list) opening.unplaced.push(formatProblem(problem));
  return compiled.scene;
}

/** Runs the migrations that are due, and tells whether there were any. */
export async function bringUpToDate(
  file: string,
  catalogue: Catalogue,
  scene: StoredScene,
  saved?: SavedState,
): Promise<boolean> {
  const steps = stepsDue(file, catalogue, scene.versions);
  if (steps.length === 0) return false;
  const { migrate } = await import("../migrations/migrate.ts");
  migrate(file, steps, catalogue, scene, saved);
  return true;
}

async function compileStored(stored: StoredScene, { file, library, atHand = [] }: Opening) {
  const { path, fragment, data } = stored;
  const problems = new Problems(MOST_UNPLACED);
  const source = { file: path, value: data };
  try {
    const known = new Map([
      ...atHand.flatMap((scene) =>
        [...scene.listing].filter(([name]) => isShared(name, scene, path)),
      ),
      ...(await pluginsOfModule(path, library.host)),
    ]);
    const scene = await compileScene(library, source, problems, { known, lenient: true, fragment });
    return { scene, problems };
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
