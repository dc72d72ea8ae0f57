import { createHash, randomUUID } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";
import {
  COMPILER_FLAGS,
  type Compilation,
  compileKernel,
  readIfPresent,
} from "./kernel-compiler.ts";

const KERNEL_IMPORT = /\.as\.ts\?(?:.*&)?kernel\b/;

/** Makes `import wasm from "./name.as.ts?kernel"` give that AssemblyScript file's WebAssembly. */
export function kernels(): Plugin {
  let cacheDir = "";
  return {
    name: "tickloom:kernels",
    enforce: "pre",
    configResolved(config) {
      cacheDir = join(config.cacheDir, "tickloom-kernels");
    },
    load: {
      filter: { id: KERNEL_IMPORT },
      async handler(id) {
        const file = id.slice(0, id.lastIndexOf("?"));
        const { wasm, sources } = await compileOnce(file, cacheDir);
        for (const path of Object.keys(sources)) this.addWatchFile(path);
        // Plain numbers, since the engines' shells have neither atob nor fetch.
        return { code: `export default new Uint8Array([${wasm}]);`, map: { mappings: "" } };
      },
    },
  };
}

async function compileOnce(file: string, cacheDir: string): Promise<Compilation> {
  const key = createHash("sha256").update(`${file} ${COMPILER_FLAGS}`).digest("hex");
  const path = join(cacheDir, `${key}.json`);
  const cached = readIfFresh(path);
  if (cached) return cached;
  const compilation = await compileKernel(file);
  // Renamed into place, since several processes may share the cache.
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, JSON.stringify(compilation));
  await rename(draft, path);
  return compilation;
}

function readIfFresh(path: string): Compilation | undefined {
  const text = readIfPresent(path);
  if (!text) return undefined;
  const cached: Compilation = JSON.parse(text);
  const sources = Object.entries(cached.sources);
  return sources.every(([source, was]) => readIfPresent(source) === was) ? cached : undefined;
}
