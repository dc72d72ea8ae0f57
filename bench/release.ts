// The latest release as a peer: its sources from git, bundled as run.js bundles ours.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Scene, SceneHost } from "tickloom";

const COMMIT = "686904f";
/** Under node_modules, so that a bundle finds the packages that it leaves out. */
const CACHE = resolve("node_modules", ".cache");

export interface Release {
  /** Its `"tickloom"`. Its worlds know only its own definitions, so mix none of ours in. */
  readonly tickloom: typeof import("tickloom");
  /** Reads a scene as the release had it, such as `"scenes/maze/horde.scene.json"`. */
  readScene(path: string): Promise<Scene>;
}

/**
 * Gives the release's engine, and further modules of it under your keys. They have today's types,
 * though the release lacks what was added since.
 *
 *     const { tickloom, grid } = await loadRelease<{ grid: typeof Grid }>({
 *       grid: "tickloom/systems/grid",
 *     });
 */
export async function loadRelease<Modules extends object = object>(
  specifiers = {} as Record<keyof Modules, string>,
): Promise<Release & Modules> {
  const root = await releaseSources();
  const entry = Object.entries({ ...specifiers, tickloom: "tickloom" })
    .map(([key, specifier]) => `export * as ${key} from ${JSON.stringify(specifier)};`)
    .concat('export { bundledHost } from "./bench/host.ts";')
    .join("\n");
  const name = createHash("sha256").update(entry).digest("hex").slice(0, 12);
  const outDir = await cached(`release-${COMMIT}-${name}`, (into) => {
    writeFileSync(join(root, `${name}.ts`), entry);
    return bundle(root, `${name}.ts`, into);
  });
  const modules: Release & Modules & { bundledHost: Required<SceneHost> } = await import(
    /* @vite-ignore */ pathToFileURL(join(outDir, "main.mjs")).href
  );
  const { bundledHost, tickloom } = modules;
  const host: SceneHost = {
    ...bundledHost,
    readFile: (path) => bundledHost.readFile(join(root, path)),
  };
  return { ...modules, readScene: (path: string) => tickloom.readScene(path, host) };
}

/** A folder that holds the release's checkout. */
export function releaseSources(): Promise<string> {
  return cached(`release-${COMMIT}`, extract);
}

/** A folder that is filled once. It takes its name when whole, so a run that is cut short does no harm. */
async function cached(name: string, fill: (folder: string) => unknown): Promise<string> {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}.`);
  try {
    await fill(draft);
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

function extract(folder: string): void {
  const archive = spawnSync("git", ["archive", COMMIT], { maxBuffer: Infinity });
  if (archive.status !== 0) {
    throw new Error(
      `This benchmark compares with the release, commit ${COMMIT}, which git cannot find here. Run it in a clone with the whole history; "git fetch --unshallow" completes a shallow one.\n${archive.error ?? archive.stderr}`,
    );
  }
  const tar = spawnSync("tar", ["-x", "-C", folder], { input: archive.stdout });
  if (tar.status !== 0) throw new Error(`Cannot unpack the release: ${tar.error ?? tar.stderr}`);
}

/** With the release's own Vite configuration, which resolves "tickloom" to its sources. */
async function bundle(root: string, entry: string, outDir: string): Promise<void> {
  const { build } = await import("vite");
  await build({
    root,
    logLevel: "error",
    publicDir: false,
    ssr: { noExternal: ["tickloom"] },
    build: {
      ssr: entry,
      outDir,
      ssrEmitAssets: true,
      target: "node20",
      rolldownOptions: { output: { entryFileNames: "main.mjs", chunkFileNames: "[hash].mjs" } },
    },
  });
}
