import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { escapePath, globSync } from "tinyglobby";
import {
  type AliasOptions,
  BuildEnvironment,
  createIdResolver,
  normalizePath,
  type ResolvedConfig,
  resolveConfig,
} from "vite";
import { PLACEHOLDER } from "../paths-in-calls.ts";
import { referencesIn } from "./references.ts";

/** Pictures, sounds, fonts and shaders, which no rule can read. */
const PRESENTATION =
  /\.(png|jpe?g|gif|webp|avif|svg|ase(prite)?|wav|ogg|mp3|m4a|flac|opus|webm|[ot]tf|woff2?|glsl|frag|vert|css)$/i;
const PATH = /^[^\n]{1,1000}\.[a-z][\w-]*$/i;
const ENGINE_SOURCES = "{src,components,systems}/**/*.ts";
const PACKAGES = "/node_modules/";
const HEX_DIGITS = 20;

/** Where `identifyGame` finds a game's files. */
export interface IdentityOptions {
  /** The game's folder. The default is the working directory. */
  readonly root?: string;
  /** Vite's `resolve.alias`, if the game's rules import through one. */
  readonly alias?: AliasOptions;
}

/**
 * Gives a game's identity, such as `0.2.0-9f2c41d07be3a586c0de`: the engine's version, and a hash of
 * the engine's rules, the scene, and all the data and code that the scene leads to. It is the same in
 * development, in a build and here. Views, pictures and sounds do not count, and no code is run.
 */
export async function identifyGame(scene: string, options: IdentityOptions = {}): Promise<string> {
  const { root, alias } = options;
  const settings = { root, resolve: { alias }, configFile: false, envDir: false } as const;
  return identifier(await resolveConfig({ ...settings, logLevel: "silent" }, "build"))(scene);
}

/** For several scenes of one project at one moment. It reads the engine's sources once. */
export function identifier(config: ResolvedConfig): (scene: string) => Promise<string> {
  const { root } = config;
  const engine = engineIdentity();
  // An environment of its own, since a development server's leads to the bundles of packages.
  const environment = new BuildEnvironment("client", config);
  const resolveId = createIdResolver(config);

  return async (written) => {
    const first = resolve(root, written);
    if (!isFile(first)) throw new Error(`${written}: no such file.`);
    // Each file names the next, so their order stands for their paths, which differ by machine.
    const hash = createHash("sha256").update(engine.digest);
    const seen = new Set<string>();

    async function add(file: string, fromScene: string): Promise<void> {
      const scene = /\.scene\.\w+$/.test(file) ? file : fromScene;
      const key = `${file}\0${dirname(scene)}`;
      if (seen.has(key)) return;
      seen.add(key);
      hash.update(digestOf(file));
      const { modules, strings, isCode } = referencesIn(file, textOf(file));
      for (const specifier of modules) await addModule(specifier, file, scene);
      for (const string of new Set(strings)) {
        const folder = string.startsWith("/") ? root : dirname(isCode ? scene : file);
        for (const found of filesNamed(string, folder)) {
          hash.update(normalizePath(relative(folder, found)));
          await add(found, scene);
        }
      }
    }

    async function addModule(specifier: string, importer: string, scene: string): Promise<void> {
      if (specifier.split("/")[0] === "tickloom") return;
      const id = await resolveId(environment, specifier.split("?")[0], normalizePath(importer));
      if (id === undefined || !isAbsolute(id) || PRESENTATION.test(id)) return;
      const isPackage = id.includes(PACKAGES) && !specifier.startsWith(".");
      if (isPackage) hash.update(packageVersionOf(id));
      else await add(resolve(id), scene);
    }

    await add(first, first);
    return `${engine.version}-${hash.digest("hex").slice(0, HEX_DIGITS)}`;
  };
}

/** The sources as well as the version, since two commits of the engine can share a version. */
function engineIdentity(): { version: string; digest: Buffer } {
  const manifest = createRequire(import.meta.url).resolve("tickloom/package.json");
  const cwd = dirname(manifest);
  const hash = createHash("sha256");
  for (const file of globSync(ENGINE_SOURCES, { cwd }).sort()) {
    hash.update(digestOf(join(cwd, file)));
  }
  return { version: JSON.parse(textOf(manifest)).version, digest: hash.digest() };
}

function filesNamed(string: string, folder: string): string[] {
  // A "#" picks a part of a file, such as one level.
  const [path] = string.replaceAll("\\", "/").split(/#(?=[^/.]*$)/);
  if (!PATH.test(path) || PRESENTATION.test(path)) return [];
  if (!path.includes(PLACEHOLDER)) return [join(folder, path)].filter(isFile);
  if (!/\.scene\.\w+$/.test(path)) return [];
  const pattern = path.replace(/^\//, "").split(PLACEHOLDER).map(escapePath).join("*");
  return globSync(pattern, { cwd: folder })
    .sort()
    .map((found) => join(folder, found));
}

function packageVersionOf(id: string): string {
  const start = id.lastIndexOf(PACKAGES) + PACKAGES.length;
  const name = id.slice(start).split("/", id[start] === "@" ? 2 : 1);
  return JSON.parse(textOf(join(id.slice(0, start), ...name, "package.json"))).version ?? "";
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Without the byte order mark and line endings that an editor or a checkout on Windows adds. */
function textOf(file: string): string {
  return new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
}

function digestOf(file: string): Buffer {
  const bytes = readFileSync(file);
  return createHash("sha256")
    .update(isUtf8(bytes) ? textOf(file) : bytes)
    .digest();
}
