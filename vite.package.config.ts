import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { eachCompiler } from "./apps/vite/each.ts";
import { kernels } from "./apps/vite/kernel.ts";
import { kernelWorker } from "./apps/vite/kernel-worker.ts";
import manifest from "./package.json" with { type: "json" };
import shared from "./vite.config.ts";

const root = import.meta.dirname;
/** AssemblyScript is loaded only for a user's own kernel, and that user installs it. */
const dependencies = [
  ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  "assemblyscript",
];

/** What `exports` in package.json names under a folder, such as `systems/ballistics`. */
function entriesIn(folder: string): [name: string, file: string][] {
  return readdirSync(join(root, folder))
    .map((name): [string, string] => [`${folder}/${name}`, join(root, folder, name, "index.ts")])
    .filter(([, file]) => existsSync(file));
}

/** Writes the type declarations beside the code. */
const types: Plugin = {
  name: "tickloom:types",
  writeBundle({ dir = "" }) {
    const outDir = join(dir, "types");
    const tsc = [join(root, "node_modules/typescript/bin/tsc"), "-p", "tsconfig.package.json"];
    execFileSync(process.execPath, [...tsc, "--outDir", outDir], { cwd: root, stdio: "inherit" });
    // So that whoever imports the engine can import a kernel.
    const kernels = "src/kernels/imports.d.ts";
    copyFileSync(join(root, kernels), join(outDir, kernels));
    const index = join(outDir, "src/index.d.ts");
    writeFileSync(index, `/// <reference path="./kernels/imports.d.ts" />\n${readFileSync(index)}`);
  },
};

/** The package and its command line. To build elsewhere than dist/, pass `--outDir`. */
export default defineConfig({
  root,
  publicDir: false,
  plugins: [eachCompiler(), kernels(), kernelWorker(), types],
  resolve: shared.resolve,
  // Whatever NODE_ENV is, as under a test runner.
  define: { "import.meta.env.DEV": "false" },
  build: {
    target: "es2022",
    // A user's bundler minifies, and the names of systems and watchers appear in messages.
    minify: false,
    reportCompressedSize: false,
    lib: {
      formats: ["es"],
      entry: {
        batch: join(root, "apps/batch/index.ts"),
        cli: join(root, "apps/cli/main.ts"),
        defaults: join(root, "systems/built-in/defaults.ts"),
        index: join(root, "src/index.ts"),
        vite: join(root, "apps/vite/index.ts"),
        project: join(root, "io/browser/project.ts"),
        workbench: join(root, "apps/workbench/index.ts"),
        ...Object.fromEntries(
          ["components", "systems", "io", "io/render", "io/render/features"].flatMap(entriesIn),
        ),
      },
    },
    rolldownOptions: {
      external: [
        /^node:/,
        ...Object.keys(manifest.imports),
        ...dependencies.map((name) => RegExp(`^${name}(/|$)`)),
      ],
      output: { entryFileNames: "[name].js", chunkFileNames: "chunks/[name]-[hash].js" },
    },
  },
});
