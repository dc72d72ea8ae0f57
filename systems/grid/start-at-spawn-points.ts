import { defineSystem } from "tickloom";
import { Cell, SpawnPoint, Spawns } from "tickloom/components/grid";
import { gridOf } from "./grid-map.ts";

export const startAtSpawnPoints = defineSystem({
  name: "startAtSpawnPoints",
  run(world) {
    const { name } = world.columns(SpawnPoint);
    const byName = new Map<number, { points: number[]; turn: number }>();
    for (const id of world.query(SpawnPoint, Cell)) {
      const group = byName.get(name[id]) ?? { points: [], turn: 0 };
      group.points.push(id);
      byName.set(name[id], group);
    }

    const { at, point } = world.columns(Spawns);
    for (const id of world.find(Spawns)) {
      const group = byName.get(at[id]);
      if (!group) continue;
      if (point.get(id) === 0) point.set(id, group.points[group.turn++ % group.points.length]);
      gridOf(world).respawn(id);
    }
  },
});
