import { parse } from "jsonc-parser";
import { resolvePath, type SceneData, type World } from "tickloom";
import type { Project } from "../bench.ts";
import { plainPath } from "../catalogue.ts";

/** The components in which a map's entities carry their class. */
const RECORDS = ["TiledObject", "LdtkObject"];

/** The entities of each class that a map's scene had to make an empty prefab for. */
export function classesIn(world: World): Map<string, number[]> {
  const { catalogue, prefabs } = world.scene;
  const classes = new Map<string, number[]>();
  for (const record of RECORDS.flatMap((name) => catalogue.components.get(name) ?? [])) {
    for (const id of world.query(record)) {
      const name = world.read(id, record).class as string;
      if (!prefabs.has(name)) continue;
      if (!classes.has(name)) classes.set(name, []);
      classes.get(name)?.push(id);
    }
  }
  return classes;
}

/** The names of the prefabs in all of the project's scenes, and in what they include. */
export async function prefabsOf(
  { sceneFiles }: Project,
  host: Project["host"],
): Promise<Set<string>> {
  const seen = new Set<string>();
  const names = new Set<string>();
  async function visit(path: string): Promise<void> {
    if (seen.has(path)) return;
    seen.add(path);
    try {
      const { prefabs = {}, include = [] }: SceneData = path.endsWith(".json")
        ? parse(new TextDecoder().decode(await host.readFile(path)))
        : ((await host.importModule(path)) as { default: SceneData }).default;
      for (const name of Object.keys(prefabs)) names.add(name);
      await Promise.all(include.map((part) => visit(resolvePath(path, part))));
    } catch {
      // A broken scene says so when it is opened.
    }
  }
  await Promise.all(sceneFiles.map((path) => visit(plainPath(path))));
  return names;
}
