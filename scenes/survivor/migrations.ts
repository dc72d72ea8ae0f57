import type { JsonObject, Migration, SaveEditor } from "tickloom";
import look from "./effects.json" with { type: "json" };

export const migrations: Migration[] = [
  {
    // The game moved its own cursor over the cards.
    version: 2,
    migrate(save) {
      save.removeField("Offer", "cursor");
      dropRows(save, "input", "previous", "next");
    },
  },
  {
    // Ash and blasts were entities, which faded as shots did. A blow tinted whoever took it.
    version: 3,
    migrate(save) {
      const frames = ["sheet/17", "ring", "lightning"];
      save.despawn("Sprite", ({ frame }: { frame: string }) => frames.includes(frame));
      for (const prefab of ["ash", "blast", "lightning"]) save.removePrefab(prefab);
      save.rename("Fading", "Lifetime");
      for (const field of ["fade", "growth"]) save.removeField("Lifetime", field);
      save.removeField("Foe", "flinch");
      for (const red of ["#ff5040", "#ff6b6b"]) save.renameValue("Sprite", "tint", red, "#ffffff");
      for (const [table, rows] of Object.entries(look)) save.addRows(table, rows);
      addToPrefab(save, "sickle", { Trail: { effect: "sweep" } });
    },
  },
  {
    // The lantern's light was a picture, on ground that was painted as dark as it looked.
    version: 4,
    migrate(save) {
      save.despawn("Sprite", ({ frame }: { frame: string }) => frame === "glow");
      save.convertField("Sprite", "frame", (frame) => (frame === "glow" ? null : frame));
      for (const table of ["Images", "Frames"]) dropRows(save, table, "glow");
      save.renameValue("Camera", "background", "#0c1220", "#403a36");
      addToPrefab(save, "foe", { CastsShadow: {} });
    },
  },
];

function dropRows(save: SaveEditor, table: string, ...names: string[]): void {
  save.convertTable<JsonObject>(table, (rows) =>
    Object.fromEntries(Object.entries(rows).filter(([name]) => !names.includes(name))),
  );
}

function addToPrefab(save: SaveEditor, name: string, more: JsonObject): void {
  save.convertPrefab(name, (prefab: { components: JsonObject }) => ({
    ...prefab,
    components: { ...prefab.components, ...more },
  }));
}
