import type { SceneHost } from "tickloom";
import { graphics } from "tickloom/systems/graphics";
import { hierarchy } from "tickloom/systems/hierarchy";
import { sound } from "tickloom/systems/sound";

const optional = import.meta.glob<object>([
  "../*/index.ts",
  "!../{built-in,graphics,hierarchy,sound}/index.ts",
]);

/** The part of a host that knows Tickloom's own plugins. Each loads when a scene first names it. */
export const builtInPlugins: SceneHost = {
  // These run last, so that children and the camera follow whatever a game moved in this tick.
  defaultPlugins: [hierarchy, graphics, sound],
  plugins: Object.fromEntries(
    Object.entries(optional).map(([path, load]) => [path.split("/")[1], load]),
  ),
};
