import { Catalogue } from "../runtime/definitions/catalogue.ts";
import { isPlugin, type Plugin } from "../runtime/definitions/plugin.ts";
import { messageOf } from "../text/message.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { withPackageDefaults } from "./default-plugins.ts";
import { type Document, importModule } from "./documents.ts";
import type { SceneHost } from "./host.ts";
import { isModulePath, relativePath, resolvePath } from "./paths.ts";
import { FileError, type Place } from "./problems.ts";

/** A scene's plugins, by the name or the path (from the scene's file) that lists them. */
export type PluginListing = ReadonlyMap<string, readonly Plugin[]>;

export interface ScenePlugins {
  readonly listing: PluginListing;
  readonly catalogue: Catalogue;
  /** Lists one more of the host's plugins, and gives the new catalogue. `place` asked for it. */
  add(name: string, place: Place): Promise<Catalogue>;
}

/** Throws if a plugin is missing, since all that it defines would then be reported as unknown. */
export async function resolvePlugins(
  host: SceneHost,
  documents: readonly Document[],
  known: PluginListing,
): Promise<ScenePlugins> {
  const root = documents[documents.length - 1].place;
  const listing = new Map<string, readonly Plugin[]>();
  const found = root.problems.list.length;
  for (const { place, keys } of documents) {
    const list = place.at("plugins");
    for (const [index, entry] of list.items(keys.plugins).entries()) {
      if (isPlugin(entry)) {
        listing.set(entry.name, [...(listing.get(entry.name) ?? []), entry]);
      } else if (typeof entry !== "string") {
        list.at(index).report(`expected a plugin's name or path, not ${quote(entry)}.`);
      } else {
        const path = isPath(entry) ? resolvePath(place.source.file, entry) : undefined;
        const key = path === undefined ? entry : relativePath(root.source.file, path);
        listing.set(key, known.get(key) ?? (await load(host, entry, path, list.at(index))) ?? []);
      }
    }
  }
  if (root.problems.list.length > found) root.problems.throwIfAny();
  const gather = async () => {
    const own = catalogueOf([...listing.values(), host.defaultPlugins ?? []].flat(), root);
    await Promise.all(own.plugins.map((plugin) => prepare(plugin, root)));
    return host.defaultPlugins ? own : withPackageDefaults(own, documents);
  };
  return {
    listing,
    catalogue: await gather(),
    async add(name, place) {
      const plugins = await load(host, name, undefined, place);
      if (!plugins) throw new FileError([]);
      listing.set(name, plugins);
      return gather();
    },
  };
}

function catalogueOf(plugins: readonly Plugin[], root: Place): Catalogue {
  try {
    return new Catalogue(plugins);
  } catch (thrown) {
    root.at("plugins").report(messageOf(thrown));
    throw new FileError(root.problems.list);
  }
}

async function prepare(plugin: Plugin, root: Place): Promise<void> {
  try {
    await plugin.prepare?.();
  } catch (thrown) {
    root
      .at("plugins")
      .report(`cannot start the plugin ${quote(plugin.name)}: ${messageOf(thrown)}`);
    throw new FileError(root.problems.list);
  }
}

function isPath(entry: string): boolean {
  return /^\.{0,2}[/\\]/.test(entry) || isModulePath(entry);
}

async function load(
  host: SceneHost,
  name: string,
  path: string | undefined,
  place: Place,
): Promise<readonly Plugin[] | undefined> {
  const defaults = (host.defaultPlugins ?? []).map((plugin) => [plugin.name, plugin] as const);
  const named = new Map([...defaults, ...Object.entries(host.plugins ?? {})]);
  const source = path === undefined ? named.get(name) : () => importModule(host, path);
  if (source === undefined) {
    if (named.size > 0) return place.report(unknownName("plugin", name, named.keys()));
    return place.report(
      `unknown plugin ${quote(name)}. Give the plugin itself, or a host that knows it, such as nodeHost.`,
    );
  }
  if (isPlugin(source)) return [source];
  let module: object;
  try {
    module = await source();
  } catch (thrown) {
    return place.report(`cannot load the plugin ${quote(name)}: ${messageOf(thrown)}`);
  }
  const plugins = pluginsIn(module, name);
  if (plugins.length > 0) return plugins;
  return place.report(`${quote(name)} exports no plugin. Export the result of definePlugin.`);
}

/** A module's plugin of that name, or else its default export, or else all that it exports. */
function pluginsIn(module: object, name: string): Plugin[] {
  const exported = Object.entries(module)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .filter((entry): entry is [string, Plugin] => isPlugin(entry[1]));
  const main = exported.filter(([key, plugin]) => key === "default" || plugin.name === name);
  return (main.length > 0 ? main : exported).map(([, plugin]) => plugin);
}
