// Which page of the reference an export is on.
import { isGame, placeOf } from "../../../lint/layout.ts";
import type { Export } from "./declarations.ts";

export const PARTS = {
  "The engine": "What every game uses. Import it from `tickloom`.",
  Plugins:
    "Features for any game. A plugin's data is in `tickloom/components/NAME`, and the plugin and its functions are in `tickloom/systems/NAME`.",
  "Input, output and tools": "What joins a world to a page, to Node or to a build.",
  Games:
    "The rules of the sample games, to play, extend or learn from. The engine needs none of them.",
};

/** `tickloom` is too long for one page, so it has one for each folder of `src/`. */
const TITLES = {
  each: "Per-entity systems",
  ecs: "Components, fields and queries",
  kernels: "Kernels and threads",
  math: "Maths and random numbers",
  runtime: "Engines, worlds, systems and plugins",
  scene: "Scenes",
  text: "Error messages",
  timeline: "Rewinding, saves and recordings",
};

export interface Page {
  /** Its file, without `.md`. */
  readonly name: string;
  readonly title: string;
  readonly part: keyof typeof PARTS;
}

export function pageOf({ entry, declaration }: Export): Page {
  if (entry === "tickloom") {
    // What has no declaration here is bitecs's.
    const folder = declaration ? placeOf(declaration.module.file).folder : "ecs";
    return { name: `engine-${folder}`, title: TITLES[folder] ?? folder, part: "The engine" };
  }
  const path = entry.slice("tickloom/".length);
  const place = placeOf(path);
  if (!["components", "systems"].includes(place.layer)) {
    return { name: path.replace("/", "-"), title: path, part: "Input, output and tools" };
  }
  return { name: place.folder, title: place.folder, part: isGame(place) ? "Games" : "Plugins" };
}
