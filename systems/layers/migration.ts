import type { MigrationFollower, RowOf, SaveEditor } from "tickloom";
import { Layers } from "tickloom/components/layers";

/** Keeps a saved scene's layers sorted by the same fields. One whose field goes is no longer sorted. */
export function followMigrations(save: SaveEditor): MigrationFollower {
  const edit = (change: (owner: string, field: string) => string[] | undefined) =>
    save.convertTable(Layers.name, (rows: Record<string, RowOf<typeof Layers>>) => {
      const edited = Object.entries(rows).flatMap(([layer, row]) => {
        const [owner, field] = row.sortBy.split(".");
        const sortBy = field === undefined ? row.sortBy : change(owner, field)?.join(".");
        return sortBy === undefined ? [] : [[layer, { ...row, sortBy }]];
      });
      return Object.fromEntries(edited);
    });
  return {
    rename: (from, to) => edit((owner, field) => [owner === from ? to : owner, field]),
    remove: (name) => edit((owner, field) => (owner === name ? undefined : [owner, field])),
    renameField: (name, from, to) =>
      edit((owner, field) => [owner, owner === name && field === from ? to : field]),
    removeField: (name, key) =>
      edit((owner, field) => (owner === name && field === key ? undefined : [owner, field])),
  };
}
