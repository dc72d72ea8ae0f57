import type { Migration } from "tickloom";
import look from "./effects.json" with { type: "json" };

export const migrations: Migration[] = [
  {
    // Sparks, the trail and floating points were entities.
    version: 2,
    migrate(save) {
      save.despawn("Fading");
      save.removePrefab("fading");
      save.remove("Fading");
      save.remove("Scale");
      for (const table of ["trails", "particles", "effects", "shakes"] as const) {
        save.addRows(table, look[table]);
      }
      // The game's own Trail was a behaviour, and the engine's is a plain component.
      save.removeField("Trail", "$stage");
      save.deriveField("Trail", "effect", () => "ball");
      save.convertPrefab("ball", ({ components }: { components: object }) => ({
        components: { ...components, Trail: { effect: "ball" } },
      }));
    },
  },
];
