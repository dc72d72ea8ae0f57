import { resolvePath, type SceneHost } from "tickloom";
import { project } from "#tickloom-project";
import { defaultPlugins } from "../../systems/built-in/defaults.ts";

/** Where `createBrowserHost` finds a game's files and code. */
export interface BrowserHostOptions {
  /** The URL that paths start from. The default is Vite's root or, without the plugin, the page. */
  readonly base?: string;
  /** Plugins and scenes in code, by path, as `import.meta.glob` gives them. */
  readonly modules?: Readonly<Record<string, () => Promise<unknown>>>;
  /** The URLs of files that a build has moved, by path. Any other file is fetched from `base`. */
  readonly files?: Readonly<Record<string, string>>;
}

/** Fetches the files and imports the code that scenes name, and gives the URLs of assets. */
export interface BrowserHost extends SceneHost {
  readFile(path: string): Promise<Uint8Array>;
  importModule(path: string): Promise<object>;
  assetUrl(path: string): string;
}

/** Reads scenes over HTTP, with the built-in plugins. With the Vite plugin it needs no options. */
export function createBrowserHost(options: BrowserHostOptions = {}): BrowserHost {
  const base = new URL(options.base ?? project.base ?? "", globalThis.document?.baseURI);
  const modules = byPath({ ...project.modules, ...options.modules });
  const files = byPath({ ...project.files, ...options.files });

  function assetUrl(path: string): string {
    // In a URL, two slashes would start the name of another site.
    const escaped = path.replace(/^[/\\]+/, "/").replace(/[%#?:]/g, encodeURIComponent);
    return files.get(plain(path)) ?? new URL(escaped, base).href;
  }

  return {
    defaultPlugins,
    plugins: project.plugins,
    assetUrl,
    readFile(path) {
      const isTileset = path.endsWith(".tsx") && !files.has(plain(path));
      return isTileset ? fetchTileset(assetUrl(path)) : fetchBytes(assetUrl(path));
    },
    async listFolder(path) {
      const folder = plain(`${path}/-`).slice(0, -1);
      const names = [...files.keys()]
        .filter((file) => file.startsWith(folder) && !file.includes("/", folder.length))
        .map((file) => file.slice(folder.length));
      if (names.length > 0 || !project.folderUrl) return names;
      const url = new URL(`${project.folderUrl}?${new URLSearchParams({ path: folder })}`, base);
      return JSON.parse(new TextDecoder().decode(await fetchBytes(url.href)));
    },
    async importModule(path) {
      const load = modules.get(plain(path));
      if (load) return (await load()) as object;
      return project.importModule?.(plain(path)) ?? importUrl(assetUrl(path));
    },
  };
}

async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  // Many servers, Vite's among them, answer for a missing file with the site's front page.
  const isPage = response.ok && response.headers.get("content-type")?.startsWith("text/html");
  if (response.status === 404 || isPage) throw new Error("no such file");
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Vite would compile a Tiled `.tsx` as TypeScript. With `?raw` it gives the text as a module. */
async function fetchTileset(url: string): Promise<Uint8Array> {
  const bytes = await fetchBytes(`${url}?raw`);
  if (!new TextDecoder().decode(bytes).startsWith("export default")) return bytes;
  return new TextEncoder().encode((await importUrl(`${url}?raw`)).default);
}

function importUrl(url: string): Promise<{ default: string }> {
  return import(/* @vite-ignore */ url);
}

function byPath<Value>(entries: Readonly<Record<string, Value>>): Map<string, Value> {
  return new Map(Object.entries(entries).map(([path, value]) => [plain(path), value]));
}

/** The same for "a.ts", "./a.ts" and "/a.ts". */
function plain(path: string): string {
  return resolvePath("", path).replace(/^\/+/, "");
}
