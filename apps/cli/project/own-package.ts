import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import { glob } from "tinyglobby";

const root = dirname(createRequire(import.meta.url).resolve("tickloom/package.json"));

/**
 * The running Tickloom as a tarball that npm installs. Whether this one came from a tarball, a git
 * URL or a checkout, a game that holds the copy installs the same code on any machine.
 */
export async function packSelf(): Promise<Uint8Array> {
  // It is built already, so nothing is to run when it is installed.
  const { scripts, devDependencies, ...manifest } = JSON.parse(
    await readFile(join(root, "package.json"), "utf8"),
  );
  const others = manifest.files.filter((pattern: string) => pattern !== "dist");
  const files = [
    { name: "package/package.json", data: `${JSON.stringify(manifest, undefined, 2)}\n` },
    ...(await read(root, [...others, "LICENSE", "README.md"], "package")),
    ...(await (import.meta.env.DEV ? buildSources() : readBuilt(join(root, "dist")))),
  ];
  return gzipSync(createTar(files, { attrs: { mode: "644" } }));
}

/** The command line is running from a checkout's sources, whose dist/ may be old or missing. */
async function buildSources() {
  const { build } = await import("vite");
  const outDir = await mkdtemp(join(tmpdir(), "tickloom-dist-"));
  try {
    const configFile = join(root, "vite.package.config.ts");
    await build({ configFile, logLevel: "error", build: { outDir } });
    return await readBuilt(outDir);
  } finally {
    await rm(outDir, { recursive: true });
  }
}

function readBuilt(folder: string) {
  return read(folder, ["**"], "package/dist");
}

async function read(cwd: string, patterns: readonly string[], prefix: string) {
  const files = [];
  for (const path of (await glob(patterns, { cwd })).sort()) {
    files.push({ name: `${prefix}/${path}`, data: await readFile(join(cwd, path)) });
  }
  return files;
}
