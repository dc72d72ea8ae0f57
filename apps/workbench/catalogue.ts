import { FileError, messageOf, parseJsonFile, resolvePath } from "tickloom";
import * as z from "zod/mini";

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
});

/** Its `scene` and `view` are paths from the repository's root. */
export interface Demo extends z.output<typeof DemoFile> {
  readonly name: string;
}

export interface Catalogue {
  /** In the order of the menu. */
  readonly demos: readonly Demo[];
  /** Why a demo's file cannot be used, by its name. One bad file spares the others. */
  readonly broken: ReadonlyMap<string, string>;
}

/** From the text of each `*.demo.json`, by path. */
export function readCatalogue(files: Readonly<Record<string, string>>): Catalogue {
  const demos: Demo[] = [];
  const broken = new Map<string, string>();
  const fileByName = new Map<string, string>();
  for (const [path, text] of Object.entries(files)) {
    const file = path.replace(/^\//, "");
    const name = file.replace(/^.*\/|\.demo\.json$/g, "");
    try {
      const twin = fileByName.get(name);
      const message = `${twin} has the same name. Rename one.`;
      if (twin) throw new FileError([{ file, path: "", message }]);
      fileByName.set(name, file);
      const demo = parseJsonFile(file, new TextEncoder().encode(text), DemoFile);
      const view = demo.view && resolvePath(file, demo.view);
      demos.push({ ...demo, name, scene: resolvePath(file, demo.scene), view });
    } catch (error) {
      broken.set(name, messageOf(error));
    }
  }
  demos.sort((a, b) => a.order - b.order || a.title.localeCompare(b.title, "en"));
  return { demos, broken };
}
