import { existsSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { type EnvironmentModuleNode as Module, normalizePath, type Plugin } from "vite";
import {
  CHANGE_EVENT,
  type FileChange,
  FRESH_URL,
  HELLO_EVENT,
} from "../workbench/reload/protocol.ts";
import { recoverDroppedChanges } from "./dropped-changes.ts";

const WORKBENCH = normalizePath(fileURLToPath(import.meta.url)).replace(
  /[^/]+\/[^/]+$/,
  "workbench/",
);
const FRESH = RegExp(`^${FRESH_URL}`);

/**
 * Tells the workbench of changed files, in place of reloading its page. A changed module gets a new
 * URL, and so does all of the game's code that imports it. The rest keep their identity.
 */
export function hotReload(): Plugin {
  /** For each module that has an `import()`, the ids that it also imports outright. */
  const eagerImports = new Map<string | null, Set<string | undefined | null>>();
  const workbenches = new WeakSet<object>();

  const isEager = (importer: Module, module: Module) =>
    eagerImports.get(importer.id)?.has(module.id) ?? true;

  /** An `import()` is crossed only within a game's own code. */
  function staleModules(changed: readonly Module[]): Set<Module> {
    const leadsToPage = (module: Module) => [...withImporters([module], isEager)].some(isPageCode);
    return withImporters(
      changed,
      (importer, module) => isEager(importer, module) || !leadsToPage(importer),
    );
  }

  return {
    name: "tickloom:hot-reload",
    apply: "serve",
    // After globs have become imports, and have had their say on a new or deleted file.
    enforce: "post",
    // The workbench shows errors itself, over a game that plays on.
    config: ({ server }) => (server?.hmr === false ? {} : { server: { hmr: { overlay: false } } }),
    configureServer({ ws, watcher }) {
      recoverDroppedChanges(watcher);
      ws.on(HELLO_EVENT, (_, client) => workbenches.add(client.socket));
    },
    resolveId: { filter: { id: FRESH }, handler: (id) => id },
    load: {
      filter: { id: FRESH },
      handler: (id) => `export * as module from ${JSON.stringify(specifierOf(id))};`,
    },
    transform: {
      filter: { id: { exclude: /\/node_modules\/|\.(css|json)$/ } },
      async handler(code, id) {
        if (this.environment.name !== "client") return;
        eagerImports.delete(id);
        if (!code.includes("import(")) return;
        const sources = this.parse(code).body.flatMap((node) =>
          "source" in node && node.source ? [this.resolve(node.source.value, id)] : [],
        );
        eagerImports.set(id, new Set((await Promise.all(sources)).map((found) => found?.id)));
      },
    },
    hotUpdate({ type, file, modules, timestamp, server }) {
      const { name, moduleGraph, config } = this.environment;
      if (name !== "client") return;
      // A glob that gains or loses a module is no reason to start the page again.
      const isListing = type !== "update" && /(?<!\.scene)\.m?[jt]s$/.test(file);
      const stale = staleModules(modules.filter((module) => !(isListing && isPageCode(module))));
      const isForVite = [...stale].some((module) => module.type === "css" || isPageCode(module));

      if (!isForVite) {
        for (const module of modules) moduleGraph.invalidateModule(module);
        for (const module of stale) module.lastHMRTimestamp = timestamp;
      }
      const change: FileChange = {
        path: normalizePath(relative(config.root, file)),
        stale: isForVite ? [] : [...stale].filter(isFresh).map(({ url }) => specifierOf(url)),
      };
      for (const client of server.ws.clients) {
        if (workbenches.has(client.socket)) client.send(CHANGE_EVENT, change);
        else if (!isForVite && stale.size > 0) client.send({ type: "full-reload" });
      }
      return isForVite ? undefined : [];
    },
  };
}

function withImporters(
  modules: readonly Module[],
  counts: (importer: Module, module: Module) => boolean,
): Set<Module> {
  const all = new Set(modules);
  for (const module of all) {
    for (const importer of module.importers) if (counts(importer, module)) all.add(importer);
  }
  return all;
}

function isFresh({ url }: Module): boolean {
  return FRESH.test(url);
}

function specifierOf(url: string): string {
  return Buffer.from(url.slice(FRESH_URL.length), "hex").toString();
}

/** The workbench, and the generated modules that it starts from, cannot be swapped under it. */
function isPageCode(module: Module): boolean {
  const { file, importedModules } = module;
  if (!file || isFresh(module)) return false;
  const isGenerated = !existsSync(file) && importedModules.size > 0 && !/\.m?[jt]s$/.test(file);
  return isGenerated || file.startsWith(WORKBENCH) || file.endsWith(".html");
}
