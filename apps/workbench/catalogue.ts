import { FileError, messageOf, parseJsonFile, resolvePath } from "tickloom";
import * as z from "zod/mini";
import { demosOfMaps } from "./maps/map-demo.ts";

export const GROUPS = { showcase: "Showcase", game: "Games", example: "Examples" } as const;

const DemoFile = z.strictObject({
  version: z.optional(z.literal(1)),
  title: z.string(),
  description: z.string(),
  group: z.enum(["showcase", "game", "example"]),
  scene: z.string(),
  view: z.optional(z.string()),
  controls: z._default(z.record(z.string(), z.array(z.string())), {}),
  order: z._default(z.number(), 100),
  /** What leads to its picture: ticks to run, keys to tap, hold (`+`) or let go (`-`), "no view". */
  pose: z.optional(z.array(z.union([z.int().check(z.minimum(0)), z.string()]))),
});

/** Its paths start from the project's root. */
export interface Demo extends z.output<typeof DemoFile> {
  readonly name: string;
  /** Where its picture is, if it has one. */
  readonly picture?: string;
  /** For a map that is opened as it is: the text of `scene`, which is on no disk. */
  readonly mapScene?: string;
}

export interface Catalogue {
  /** In the order of the gallery. */
  readonly demos: readonly Demo[];
  readonly maps: readonly Demo[];
  /** Why a demo's file cannot be used, by its name. One bad file spares the others. */
  readonly broken: ReadonlyMap<string, string>;
}

/** From the text of each `*.demo.json`, by path. With none, each of the scenes is a demo. */
export function readCatalogue(
  files: Readonly<Record<string, string>>,
  scenes: readonly string[] = [],
  mapFiles: readonly string[] = [],
): Catalogue {
  const demos = Object.keys(files).length === 0 ? scenes.map(demoOfScene) : [];
  const broken = new Map<string, string>();
  const fileByName = new Map<string, string>();
  for (const [path, text] of Object.entries(files)) {
    const file = fromRoot(path);
    const name = file.replace(/^.*\/|\.demo\.json$/g, "");
    try {
      const twin = fileByName.get(name);
      const message = `${twin} has the same name. Rename one.`;
      if (twin) throw new FileError([{ file, path: "", message }]);
      fileByName.set(name, file);
      const demo = parseJsonFile(file, new TextEncoder().encode(text), DemoFile);
      const view = demo.view && resolvePath(file, demo.view);
      const picture = file.replace(/json$/, "webp");
      demos.push({ ...demo, name, scene: resolvePath(file, demo.scene), view, picture });
    } catch (error) {
      broken.set(name, messageOf(error));
    }
  }
  const rank = ({ group }: Demo) => Object.keys(GROUPS).indexOf(group);
  demos.sort(
    (a, b) => rank(a) - rank(b) || a.order - b.order || a.title.localeCompare(b.title, "en"),
  );
  return { demos, maps: demosOfMaps(mapFiles.map(fromRoot)), broken };
}

/** A scene on its own goes by its path. The one called `main` or `game` comes first. */
export function demoOfScene(path: string): Demo {
  const scene = fromRoot(path);
  const title = scene.replace(/^.*\/|\.scene\.\w+$/g, "");
  const order = ["main", "game"].includes(title) ? 0 : 100;
  return { name: scene, title, description: scene, group: "game", scene, controls: {}, order };
}

export function fromRoot(path: string): string {
  return path.replace(/^\/+/, "");
}

/** The same for "a.json", "./a.json" and "/a.json". */
export function plainPath(path: string): string {
  return fromRoot(resolvePath("", path));
}
