import type { Migration, SaveEditor } from "tickloom";
import look from "./effects.json" with { type: "json" };

export const migrations: Migration[] = [
  {
    // Dust and what was left of coins and beetles were entities, and a system moved the backdrops.
    version: 2,
    migrate(save) {
      save.despawn("IsFleeting");
      save.removePrefab("dust");
      save.remove("IsFleeting");
      for (const table of ["particles", "effects", "shakes"] as const) {
        save.addRows(table, look[table]);
      }
      scrollBackdrops(save, "x", "originX");
      scrollBackdrops(save, "y", "originY");
      save.removeField("Backdrop", "share");
      save.rename("Backdrop", "Parallax");
    },
  },
];

/** A backdrop was saved where it showed from the saved camera, so that is its origin. */
function scrollBackdrops(save: SaveEditor, axis: string, origin: string): void {
  let camera = 0;
  save.convertField("Camera", axis, (saved: number) => {
    camera = saved;
    return saved;
  });
  save.removeField("Backdrop", axis);
  save.deriveField("Backdrop", axis, ({ share }: { share: number }) => Math.fround(1 - share));
  save.deriveField("Backdrop", origin, () => camera);
}
