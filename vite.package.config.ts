import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import shared from "./vite.config.ts";

const root = import.meta.dirname;
/** AssemblyScript is loaded only for a user's own kernel, and that user installs it. */
const dependencies = [...Object.keys(manifest.dependencies), "assemblyscript"];

/** What `exports` in package.json names under a folder, such as `systems/ballistics`. */
function entriesIn(folder: string): [name: string, file: string][] {
  return readdirSync(join(root, folder))
    .map((name): [string, string] => [`${folder}/${name}`, join(root, folder, name, "index.ts")])
    .filter(([, file]) => existsSync(file));
}

/** The package and its command line. To build elsewhere than dist/, pass `--outDir`. */
export default defineConfig({
  root,
  publicDir: false,
  plugins: shared.plugins,
  resolve: shared.resolve,
  build: {
    target: "es2022",
    // A user's bundler minifies, and the names of systems and watchers appear in messages.
    minify: false,
    reportCompressedSize: false,
    lib: {
      formats: ["es"],
      entry: {
        cli: join(root, "apps/cli/main.ts"),
        index: join(root, "src/index.ts"),
        ...Object.fromEntries(["components", "systems", "io"].flatMap(entriesIn)),
      },
    },
    rolldownOptions: {
      external: [/^node:/, ...dependencies.map((name) => RegExp(`^${name}(/|$)`))],
      output: { entryFileNames: "[name].js", chunkFileNames: "chunks/[name]-[hash].js" },
    },
  },
});
