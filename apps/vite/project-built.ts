import { basename, resolve } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { builtOnline, withLobby } from "./online.ts";
import type { TickloomOptions } from "./options.ts";
import { literal, replaceProjectModule } from "./project-module.ts";

/** A build holds what the game's scenes reach and nothing else, each file under a hashed name. */
export function builtProject(options: TickloomOptions): Plugin {
  return {
    name: "tickloom:built-project",
    apply: "build",
    ...replaceProjectModule(async function () {
      const config = this.environment.getTopLevelConfig();
      // Loaded late, since it brings the engine, which serving and testing do not need here.
      const { findReach } = await import("./reach.ts");
      const reach = await findReach(config, options);
      const fullPath = (path: string) => normalizePath(resolve(config.root, path));
      const importer = (id: string) => `() => import(${literal(id)})`;
      const emit = (path: string) => {
        const [name, originalFileName] = [basename(path), fullPath(path)];
        this.addWatchFile(originalFileName);
        const source = reach.files.get(path) as Uint8Array;
        const reference = this.emitFile({ type: "asset", name, originalFileName, source });
        return `import.meta.ROLLUP_FILE_URL_${reference}`;
      };
      const { online } = options;
      const isOnline = online !== false && reach.multiplayerScenes.size > 0;
      const lobby =
        isOnline && withLobby(await builtOnline(config, reach.multiplayerScenes, online));
      return `export const project = {
        plugins: ${table(reach.plugins, (name) => importer(`tickloom/systems/${name}`))},
        renderFeatures: ${table(reach.renderFeatures, (name) => importer(`tickloom/io/render/features/${name}`))},
        players: ${reach.hasPlayers ? importer("tickloom/io/players") : undefined},
        modules: ${table(reach.modules, (path) => importer(fullPath(path)))},
        files: ${table(reach.files.keys(), emit)},
        online: ${lobby || undefined},
      };`;
    }),
  };
}

/** Sorted, so that a build does not depend on the order in which files arrived. */
function table(keys: Iterable<string>, codeOf: (key: string) => string): string {
  return `{ ${[...keys].sort().map((key) => `${literal(key)}: ${codeOf(key)}`)} }`;
}
