import { existsSync } from "node:fs";
import { join } from "node:path";

/** A layer imports only from itself and from those after it. */
export const LAYERS = ["apps", "scenes", "io", "systems", "components", "src"];

/** Where a file is: `systems/maze/ghosts.ts` is in the folder `maze` of the layer `systems`. */
export interface Place {
  readonly layer: string;
  readonly folder: string;
}

/** `path` is from the repository's root. Benchmarks count as apps. */
export function placeOf(path: string): Place {
  const [layer, folder = ""] = path.split("/");
  return { layer: layer === "bench" ? "apps" : layer, folder };
}

/** A game is a folder of `scenes/`, with the folders of its name in `systems/` and `components/`. */
export function isGame({ layer, folder }: Place, root = "."): boolean {
  return (
    ["scenes", "systems", "components"].includes(layer) &&
    folder !== "" &&
    existsSync(join(root, "scenes", folder, "/"))
  );
}
