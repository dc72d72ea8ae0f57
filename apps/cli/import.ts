import { lstat } from "node:fs/promises";
import { dirname, relative, resolve, sep } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import {
  definePlugin,
  defineSceneKey,
  type EntityData,
  type Expansion,
  FileError,
  LARGEST_FILE,
  readScene,
  type SceneData,
} from "tickloom";
import type { Compromise, TiledOptions } from "tickloom/systems/tiled";
import * as z from "zod/mini";
import { enginePath } from "../../io/node/paths.ts";
import { host, readUserFile, writeUserFile } from "./host.ts";
import { counted, print, tell } from "./output.ts";

interface ImportOptions extends Pick<TiledOptions, "project" | "scale" | "grid" | "otherShapes"> {
  readonly output: string;
  readonly include?: readonly string[];
  readonly force?: boolean;
  readonly level?: string;
}

/** What a map adds to a scene. */
interface Additions {
  readonly plugins: string[];
  readonly resources: Record<string, object>;
  readonly prefabs: Record<string, object>;
  readonly tables: Record<string, Record<string, unknown>>;
  readonly entities: EntityData[];
}

export function importCommand(): Command {
  return new Command("import")
    .description("turns a Tiled map or an LDtk level into a scene")
    .argument("<map>", "a .tmx, .tmj, .world or .ldtk file")
    .requiredOption("-o, --output <scene>", "the *.scene.json to write", jsonPath)
    .option(
      "--include <file>",
      "a file with the prefabs that the map's classes name (repeatable)",
      (file, files: string[] = []) => [...files, file],
    )
    .option("--level <name>", "the level of an LDtk project (default: the first)")
    .option("--project <file>", "the .tiled-project with the defaults of the map's custom classes")
    .option("--scale <units>", "the scene's units in a pixel of the map", positiveNumber)
    .option("--grid", "puts classed tiles and objects on a grid")
    .addOption(
      new Option("--other-shapes <what>", "for collision shapes that are not boxes or circles")
        .choices(["box", "slopes", "skip", "refuse"])
        .default("box"),
    )
    .option("--force", "replaces the scene if it exists")
    .action(importMap);
}

async function importMap(map: string, options: ImportOptions): Promise<void> {
  const { output, include = [], force, scale, grid, otherShapes, level, project } = options;
  const file = enginePath(output);
  const refusal = (message: string) => new FileError([{ file, path: "", message }]);
  const [bytes] = await Promise.all([map, ...include].map((path) => readUserFile(path)));
  if (!force && (await lstat(output).catch(() => undefined))) {
    throw refusal("the file exists. Choose another name, or add --force to replace it.");
  }

  // LDtk can also save a project as ".json".
  const isLdtk = /\.ldtkl?$/i.test(map) || Buffer.from(bytes).includes('"jsonVersion":');
  const plugin = isLdtk ? "ldtk" : "tiled";
  if (level !== undefined && plugin !== "ldtk") {
    const message = "only an LDtk project has levels. Leave out --level.";
    throw new FileError([{ file: enginePath(map), path: "", message }]);
  }
  if (project !== undefined && plugin !== "tiled") {
    const message = "only a Tiled map has a project apart from it. Leave out --project.";
    throw new FileError([{ file: enginePath(map), path: "", message }]);
  }

  const fromScene = (path: string) =>
    relative(dirname(resolve(output)), resolve(path)).replaceAll(sep, "/");
  const head = {
    version: 1 as const,
    plugins: [grid ? "grid" : "collision", plugin],
    ...(include.length > 0 && { include: include.map(fromScene) }),
  };
  const compromises: Compromise[] = [];
  const note = (one: Compromise) => void compromises.push(one);
  const settings = { scale, grid, otherShapes, unknown: "keep" } as const;
  const addMap = async (scene: Expansion) => {
    compromises.length = 0;
    if (plugin === "tiled") {
      const { addTiledMap } = await import("tickloom/systems/tiled");
      const files = { map: fromScene(map), project: project && fromScene(project) };
      return addTiledMap(scene, { ...settings, ...files }, note);
    }
    const { addLdtkLevel } = await import("tickloom/systems/ldtk");
    return addLdtkLevel(scene, { ...settings, project: fromScene(map), level }, note);
  };
  const { plugins, ...added } = await convert(file, head, addMap).catch((thrown) => {
    throw withoutStandIn(thrown, file, enginePath(map));
  });
  const text = `${layOut({ ...head, plugins: [...new Set([...head.plugins, ...plugins])], ...added })}\n`;
  if (Buffer.byteLength(text) > LARGEST_FILE) {
    throw refusal(
      `the scene would be larger than the limit of ${LARGEST_FILE / 1024 / 1024} MiB. Name the map from a scene instead: "${plugin}": "${fromScene(map)}".`,
    );
  }
  await writeUserFile(output, text);
  warnOf(compromises, otherShapes === "skip", plugin === "ldtk" ? "LdtkData" : "TiledData");
  const entities = added.entities.reduce((sum, { count = 1 }) => sum + count, 0);
  print(`${file}: ${counted(entities, "entity", "entities")}`);
}

/** Reads the map as a scene at `file` would, which checks it too, and gives what it added. */
async function convert(
  file: string,
  head: Omit<SceneData, "entities"> & { plugins: string[] },
  addMap: (scene: Expansion) => Promise<void>,
): Promise<Additions> {
  let added = noAdditions();
  const key = defineSceneKey("import", z.unknown(), (_, scene) => {
    // A key may be expanded twice, and the last time counts.
    added = noAdditions();
    return addMap(recording(scene, added));
  });
  const standIn = { ...head, plugins: [...head.plugins, "import"], import: true, entities: [] };
  let isFirst = true;
  await readScene(file, {
    ...host,
    plugins: { ...host.plugins, import: definePlugin({ name: "import", sceneKeys: [key] }) },
    async readFile(path) {
      const bytes = isFirst
        ? new TextEncoder().encode(JSON.stringify(standIn))
        : host.readFile?.(path);
      isFirst = false;
      return bytes as Uint8Array | Promise<Uint8Array>;
    },
  });
  return added;
}

function noAdditions(): Additions {
  return { plugins: [], resources: {}, prefabs: {}, tables: {}, entities: [] };
}

/** The scene that `convert` reads is on no disk, so what is reported at its key is about the map. */
function withoutStandIn(thrown: unknown, scene: string, map: string): unknown {
  if (!(thrown instanceof FileError)) return thrown;
  return new FileError(
    thrown.problems.map((problem) =>
      problem.file === scene && /^import\b/.test(problem.path)
        ? { file: map, path: "", message: problem.message }
        : problem,
    ),
  );
}

function recording(scene: Expansion, added: Additions): Expansion {
  return {
    ...scene,
    get components() {
      return scene.components;
    },
    get catalogue() {
      return scene.catalogue;
    },
    addPlugin(name, from) {
      added.plugins.push(name);
      return scene.addPlugin(name, from);
    },
    addEntity(entity, ...places) {
      added.entities.push(entity);
      scene.addEntity(entity, ...places);
    },
    addPrefab(name, prefab, from) {
      added.prefabs[name] = prefab;
      scene.addPrefab(name, prefab, from);
    },
    addRow(table, name, row, from) {
      added.tables[table.name] ??= {};
      added.tables[table.name][name] = row;
      scene.addRow(table, name, row, from);
    },
    addResource(resource, values, from) {
      added.resources[resource.name] = values;
      scene.addResource(resource, values, from);
    },
  };
}

/** JSON with a line for each resource, prefab, row and entity. */
function layOut(value: unknown, levels = 2, indent = ""): string {
  const parts = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (levels === 0 || parts.every(([, part]) => typeof part !== "object"))
    return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const lines = parts.map(([key, part]) => {
    const below = indent === "" && key === "tables" ? levels : levels - 1;
    return `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${layOut(part, below, inner)}`;
  });
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

function warnOf(compromises: readonly Compromise[], skipsShapes: boolean, table: string): void {
  const warnings = {
    class: "these classes are no prefabs, so the scene has an empty prefab for each",
    property: `these properties set no field, and are kept in the table ${table}`,
    shape: `these collision shapes are not supported, and ${skipsShapes ? "were left out" : "became the boxes around them"}`,
  };
  for (const [kind, warning] of Object.entries(warnings)) {
    const names = new Set(
      compromises.filter((one) => one.kind === kind).map(({ name }) => JSON.stringify(name)),
    );
    if (names.size > 0) tell(`warning: ${warning}: ${[...names].join(", ")}.`);
  }
}

function jsonPath(path: string): string {
  if (/\.json$/i.test(path)) return path;
  throw new InvalidArgumentError("Expected a name that ends in .scene.json.");
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a number above 0.");
}
