import { resolve } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { gameConfig } from "../../support/build-game.ts";

async function modulesOf(root: string, scene: string): Promise<string[]> {
  const config = gameConfig({ root: resolve(root), scene });
  const { output } = await build({ ...config, build: { write: false } });
  return output.flatMap(({ moduleIds, fileName }) => moduleIds ?? [fileName]);
}

test("a game with a map and slopes is built without physics, and without the workbench", async () => {
  const modules = await modulesOf("scenes/platformer", "level.scene.json");
  expect(modules).toContainEqual(expect.stringContaining("systems/slopes/walker.ts"));
  // The map's reader shares one file of plain geometry with the physics plugin.
  const unwanted = /rapier|apps\/workbench|(systems|components)\/physics\/(?!polygons)/i;
  expect(modules.filter((id) => unwanted.test(id))).toEqual([]);
});

test("a game that collides on level ground is built without slopes", async () => {
  const modules = await modulesOf("apps/starter", "scenes/game.scene.json");
  expect(modules).toContainEqual(expect.stringContaining("systems/collision/mover.ts"));
  expect(modules.filter((id) => /(systems|components)\/slopes\//.test(id))).toEqual([]);
});
