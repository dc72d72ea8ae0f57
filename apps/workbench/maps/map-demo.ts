import { resolvePath } from "tickloom";
import type { BrowserHost } from "tickloom/io/browser";
import type { Demo } from "../catalogue.ts";

const TILED_PROJECT = /\.tiled-project$/;

/** A demo for each map among `files`, with a scene that is on no disk and needs no prefab. */
export function demosOfMaps(files: readonly string[]): Demo[] {
  const projects = files.filter((file) => TILED_PROJECT.test(file));
  const maps = files.filter((file) => !TILED_PROJECT.test(file)).sort();
  return maps.map((path) => ({
    name: path,
    title: nameOf(path),
    description: path,
    group: "game",
    scene: `${path}.scene.json`,
    controls: {},
    order: 100,
    mapScene: `${JSON.stringify(sceneOf(path, projects), undefined, 2)}\n`,
  }));
}

/** The host's `readFile`, which also finds a map's scene. */
export function readerFor(host: BrowserHost, { scene, mapScene }: Demo): BrowserHost["readFile"] {
  return async (path) =>
    mapScene !== undefined && resolvePath("", path) === scene
      ? new TextEncoder().encode(mapScene)
      : host.readFile(path);
}

function sceneOf(path: string, projects: readonly string[]): object {
  const file = `./${nameOf(path)}`;
  if (path.endsWith(".ldtk"))
    return { plugins: ["ldtk"], ldtk: { project: file, unknown: "keep" }, entities: [] };
  const [nearest] = projects
    .filter((project) => path.startsWith(folderOf(project)))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  const levelsDown = nearest ? path.slice(folderOf(nearest).length).split("/").length - 1 : 0;
  const project = nearest && ("../".repeat(levelsDown) || "./") + nameOf(nearest);
  const tiled = { map: file, project, unknown: "keep" };
  return { plugins: ["tiled"], tiled, entities: [] };
}

function nameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/** With its last slash. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
