import { existsSync } from "node:fs";
import { join } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { awkwardNames } from "./awkward-names.ts";
import { FOLDER_URL, mapFolders } from "./map-folders.ts";
import { servedOnline, withLobby } from "./online.ts";
import type { TickloomOptions } from "./options.ts";
import { literal, replaceProjectModule } from "./project-module.ts";

const RELAY = "/@tickloom/module/";

const projectCode = ({ online }: TickloomOptions) => `
import { renderFeatures } from "tickloom/io/render/features";
import { builtInPlugins } from "tickloom/systems/built-in";
const base = import.meta.env.BASE_URL;
// As bytes, so that no character of a name means anything in the URL.
const relay = (path) => base + ${literal(RELAY.slice(1))} + new TextEncoder().encode(path).join("-");
export const project = {
  base,
  folderUrl: ${literal(FOLDER_URL)},
  plugins: builtInPlugins.plugins,
  renderFeatures,
  online: ${online === false ? undefined : withLobby(servedOnline(online))},
  players: () => import("tickloom/io/players"),
  importModule: async (path) => (await import(/* @vite-ignore */ relay(path))).load(),
};`;

/**
 * In development every file is at its own path. Modules go through a relay, whose import Vite
 * rewrites as it does the page's own: after an edit, the two would otherwise get different copies.
 */
export function servedProject(options: TickloomOptions = {}): Plugin[] {
  const relays: Plugin = {
    name: "tickloom:relays",
    apply: "serve",
    resolveId: { filter: { id: RegExp(`^${RELAY}`) }, handler: (id) => id },
    load: {
      filter: { id: RegExp(`^${RELAY}`) },
      handler(id) {
        const path = Buffer.from(id.slice(RELAY.length).split("-").map(Number)).toString();
        const file = normalizePath(join(this.environment.config.root, path));
        this.addWatchFile(file);
        return existsSync(file)
          ? `export const load = () => import(${literal(file)});`
          : `export function load() { throw new Error("no such file"); }`;
      },
    },
  };
  const project = replaceProjectModule(() => projectCode(options));
  return [
    relays,
    mapFolders(),
    awkwardNames(),
    { name: "tickloom:served-project", apply: "serve", ...project },
  ];
}
