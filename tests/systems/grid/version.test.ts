import { expect, test } from "vitest";
import { playRows } from "./support.ts";

test("the version rises when a wall goes, and not when a walker moves", async () => {
  const { edit, hero } = await playRows(["#H "]);
  edit((map, world) => {
    const before = map.version;
    map.place(hero, 2, 0);
    expect(map.version).toBe(before);
    world.despawn(map.entitiesAt(0, 0)[0]);
    expect(map.version).toBeGreaterThan(before);
  });
});
