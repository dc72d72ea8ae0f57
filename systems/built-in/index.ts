import type { SceneHost } from "tickloom";
import { defaultPlugins } from "./defaults.ts";

const optional = import.meta.glob<object>([
  "../*/index.ts",
  "!../{built-in,graphics,hierarchy,sound}/index.ts",
]);

/** The part of a host that knows Tickloom's own plugins. Each loads when a scene first names it. */
export const builtInPlugins: SceneHost = {
  defaultPlugins,
  plugins: Object.fromEntries(
    Object.entries(optional).map(([path, load]) => [path.split("/")[1], load]),
  ),
};
