import type { Migration } from "tickloom";
import look from "../effects.json" with { type: "json" };

export const migrations: Migration[] = [
  {
    // Motes, numbers and the weather were entities. A hit moved the camera and tinted its creature.
    version: 2,
    migrate(save) {
      for (const component of ["Mote", "Speck"]) {
        save.despawn(component);
        save.remove(component);
      }
      save.removePrefab("mote");
      save.removePrefab("number");
      save.removeField("ShownField", "quake");
      save.convertField("Camera", "x", () => 0);
      save.deriveField(
        "Sprite",
        "tint",
        ({ frame, tint }: { frame: string | null; tint: string }) =>
          frame?.startsWith("creatures/") ? "#ffffff" : tint,
      );
      save.addRows("particles", look.particles);
      save.addRows("effects", look.effects);
    },
  },
];
