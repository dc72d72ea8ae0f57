import { resolve } from "node:path";
import {
  FileError,
  type Problem,
  readScene,
  resolvePath,
  type Scene,
  type SceneHost,
} from "tickloom";
import { renderFeatures } from "tickloom/io/render/features";
import { builtInPlugins } from "tickloom/systems/built-in";
import type { ResolvedConfig } from "vite";
import { needsPlayers } from "../../io/browser/needs-players.ts";
import { listFiles, readFileWithin } from "../../io/node/files.ts";
import { readFragments } from "../cli/fragments.ts";
import { userModules } from "../cli/user-modules.ts";
import { namedInCode } from "./named-in-code.ts";
import type { TickloomOptions } from "./options.ts";
import { EVERY_SCENE, findFiles, findSources } from "./sources.ts";

/** All that a game needs at run time, by the paths and names that the engine asks its host for. */
export interface Reach {
  readonly files: Map<string, Uint8Array>;
  readonly modules: Set<string>;
  readonly plugins: Set<string>;
  /** The plugins that have code of their own in the renderer. */
  readonly renderFeatures: Set<string>;
  readonly multiplayerScenes: Set<string>;
  /** Whether any scene has several players, or reads several fingers. */
  hasPlayers: boolean;
}

/** Reads each scene as a page would, and notes what it asks for. Throws every problem in them. */
export async function findReach(config: ResolvedConfig, options: TickloomOptions): Promise<Reach> {
  const reach: Reach = {
    files: new Map(),
    modules: new Set(),
    plugins: new Set(),
    renderFeatures: new Set(),
    multiplayerScenes: new Set(),
    hasPlayers: false,
  };
  const host = notingHost(config, reach);
  const scenes = new Set(
    await (options.scenes
      ? findListed(config, "scenes", options.scenes)
      : findSources(config, EVERY_SCENE)),
  );

  const failures = new Map<string, readonly Problem[]>();
  const included = new Set<string>();
  const extraFiles = new Set(await findListed(config, "files", options.files));
  const code = await namedInCode(config);
  const noteFeature = (name: string) =>
    Object.hasOwn(renderFeatures, name) && reach.renderFeatures.add(name);
  // A scene that is written inside a page's code is in no file to be read.
  code.importedPlugins.forEach(noteFeature);
  reach.hasPlayers = code.mentionsPlayers;
  // The set grows as scenes turn up.
  for (const scene of scenes) {
    const asked = new Set<string>();
    try {
      const read = await readScene(scene, host(asked));
      const note = ({ catalogue }: Scene) => {
        for (const { name } of catalogue.plugins) noteFeature(name);
      };
      note(read);
      if ((read.players ?? 1) > 1) reach.multiplayerScenes.add(scene);
      reach.hasPlayers ||= needsPlayers(read);
      for (const warning of await readFragments(read, host(new Set()), note))
        config.logger.warn(warning);
      for (const path of asked) included.add(path);
    } catch (thrown) {
      if (!(thrown instanceof FileError)) throw thrown;
      failures.set(scene, thrown.problems);
    }
    for (const path of await code.scenesFrom(scene)) scenes.add(path);
    for (const path of await code.filesFrom(scene)) extraFiles.add(path);
  }
  // A file that another includes need not be a whole scene.
  const problems = [...failures].flatMap(([scene, found]) => (included.has(scene) ? [] : found));
  if (problems.length > 0) throw new FileError(distinct(problems));

  for (const path of extraFiles) {
    reach.files.set(path, await readFileWithin(resolve(config.root, path), Infinity));
  }
  return reach;
}

async function findListed(config: ResolvedConfig, option: string, globs: readonly string[] = []) {
  const found = await Promise.all(globs.map((glob) => findFiles(config, glob)));
  const idle = globs.find((_, index) => found[index].length === 0);
  if (idle === undefined) return found.flat();
  throw new Error(`tickloom({ ${option} }): no file in ${config.root} matches "${idle}".`);
}

function notingHost(config: ResolvedConfig, reach: Reach): (asked: Set<string>) => SceneHost {
  const { root, define } = config;
  const importModule = userModules({ root, define, resolve: { alias: config.resolve.alias } });
  // In a page, "/art/a.png" starts at the root too.
  const plain = (path: string) => resolvePath("", path).replace(/^\/+/, "");
  const plugins = Object.entries(builtInPlugins.plugins ?? {}).map(([name, source]) => {
    const load = async () => {
      reach.plugins.add(name);
      return typeof source === "function" ? source() : { source };
    };
    return [name, load];
  });
  return (asked) => ({
    ...builtInPlugins,
    plugins: Object.fromEntries(plugins),
    async readFile(written) {
      const path = plain(written);
      const bytes = reach.files.get(path) ?? (await readFileWithin(resolve(root, path)));
      asked.add(path);
      reach.files.set(path, bytes);
      return bytes;
    },
    listFolder: (written) => listFiles(resolve(root, plain(written))),
    importModule(written) {
      const path = plain(written);
      asked.add(path);
      reach.modules.add(path);
      return importModule(resolve(root, path));
    },
  });
}

/** Scenes that share an include would each report its problems. */
function distinct(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
}
