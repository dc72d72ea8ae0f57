import type { Plugin } from "vite";
import { eachCompiler } from "./each.ts";
import { kernels } from "./kernel.ts";
import { onlineRooms } from "./online.ts";
import type { TickloomOptions } from "./options.ts";
import { builtProject } from "./project-built.ts";
import { servedProject } from "./project-served.ts";
import { slimThree } from "./slim-three.ts";

export const PLUGIN_NAME = "tickloom";

/** What Tickloom's modules import in a page. */
const LIBRARIES = [
  ...["bitecs", "fast-xml-parser", "fflate", "fzstd", "jsonc-parser", "three"],
  ...["zod/mini", "zod/v4/core", "@dimforge/rapier2d-deterministic-compat"],
];

/** Serves, tests and builds a game: its scenes, the files that they reach, and its compiled systems. */
export function tickloom(options: TickloomOptions = {}): Plugin[] {
  const settings: Plugin = {
    name: PLUGIN_NAME,
    config: () => ({
      // Tickloom itself must pass through Vite: a page for its project, and a test for `nodeHost`,
      // which imports the game's TypeScript.
      ssr: { noExternal: ["tickloom"] },
      optimizeDeps: {
        exclude: ["tickloom"],
        // Listed, because plugins load late and finding these then would reload the page.
        include: LIBRARIES.map((name) => `tickloom > ${name}`),
      },
    }),
  };
  return [
    settings,
    eachCompiler(),
    kernels(),
    ...servedProject(options),
    builtProject(options),
    onlineRooms(),
    slimThree(),
  ];
}
