import type { JsonObject, Migration } from "tickloom";
import look from "../effects.json" with { type: "json" };

/** Each level's path, which was painted as dark as it looked until lights came to darken it. */
const PATHS = [
  ["#0e1a20", "#342c26"],
  ["#1e1229", "#3a2630"],
  ["#0f1830", "#322e34"],
  ["#1f1014", "#382622"],
];

export const migrations: Migration[] = [
  {
    // Embers, points and the glow were entities.
    version: 2,
    migrate(save) {
      for (const name of ["Fleeting", "IsGlow"]) {
        save.despawn(name);
        save.remove(name);
      }
      save.removePrefab("fleeting");
      save.removePrefab("glow");
      for (const table of ["Images", "Frames"]) {
        save.convertTable<JsonObject>(table, ({ glow: _, ...rest }) => rest);
      }
      for (const table of ["particles", "shakes"] as const) save.addRows(table, look[table]);
      for (const [was, is] of PATHS) {
        save.renameValue("Season", "path", was, is);
        save.renameValue("Rectangle", "colour", was, is);
      }
    },
  },
];
