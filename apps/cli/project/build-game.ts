import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { decodeText, FileError } from "tickloom";
import { build, type InlineConfig, mergeConfig, normalizePath, type Plugin } from "vite";
import { enginePath } from "../../../io/node/paths.ts";
import { COMPILER_NAME } from "../../vite/each.ts";
import { findSources } from "../../vite/sources.ts";
import { type Demo, readCatalogue } from "../../workbench/catalogue.ts";
import { readUserFile } from "../host.ts";
import { counted, print } from "../output.ts";
import { projectConfig } from "./config.ts";
import { gamePage } from "./page.ts";

const FOR_ANY_HOST: InlineConfig = {
  base: "./",
  logLevel: "warn",
  build: {
    // A strict content security policy refuses `data:` URLs.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    // three.js alone is past Vite's default.
    chunkSizeWarningLimit: 1500,
  },
};

/** Builds the project's own `index.html` or, if it has none or a demo is named, a page for that. */
export async function buildGame(demoFile: string | undefined): Promise<void> {
  const project = await projectConfig("build");
  const { root = "" } = project;
  const plugins = [summary()];
  if (demoFile !== undefined || !existsSync(join(root, "index.html"))) {
    plugins.push(gamePage(root, await readDemo(root, demoFile ?? (await onlyDemoIn(root)))));
  }
  await build(mergeConfig(mergeConfig(FOR_ANY_HOST, project), { plugins })).catch(rethrowCause);
}

async function onlyDemoIn(root: string): Promise<string> {
  const folders = { root, publicDir: "public", build: { outDir: "dist" } };
  const files = (await findSources(folders, "**/*.demo.json")).map((file) => join(root, file));
  if (files.length === 1) return files[0];
  throw new Error(
    files.length === 0
      ? `${root} has no *.demo.json and no index.html. Add a game.demo.json such as { "title": "My game", "description": "", "group": "game", "scene": "./main.scene.json" }.`
      : `Name the game to build: ${files.map(enginePath).join(", ")}.`,
  );
}

async function readDemo(root: string, file: string): Promise<Demo> {
  const path = normalizePath(relative(root, resolve(file)));
  const { demos, broken } = readCatalogue({ [path]: decodeText(path, await readUserFile(file)) });
  if (demos.length === 0) throw new Error([...broken.values()].join("\n"));
  const [demo] = demos;
  for (const key of ["scene", "view"] as const) {
    const named = demo[key];
    if (named === undefined || existsSync(join(root, named))) continue;
    throw new FileError([{ file: path, path: key, message: `there is no file ${named}.` }]);
  }
  return demo;
}

/** The bundler wraps what a plugin throws in a message of its own, with a stack. */
function rethrowCause(thrown: Error & { errors?: (Error & { plugin?: string })[] }): never {
  const [first] = thrown.errors ?? [];
  if (first?.plugin === COMPILER_NAME) throw new Error(first.message);
  throw first && "problems" in first ? new FileError((first as FileError).problems) : thrown;
}

function summary(): Plugin {
  return {
    name: "tickloom:summary",
    writeBundle({ dir = "" }, bundle) {
      const parts = Object.values(bundle).map((file) => ("code" in file ? file.code : file.source));
      const bytes = parts.reduce((sum, part) => sum + gzipSync(part).length, 0);
      const size = `${Math.ceil(bytes / 1000).toLocaleString("en")} kB gzipped`;
      print(`Built ${enginePath(dir)}: ${counted(parts.length, "file")}, ${size}.`);
    },
  };
}
