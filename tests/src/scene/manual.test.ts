import { readFileSync } from "node:fs";
import { createEngine } from "tickloom";
import { Circle } from "tickloom/components/graphics";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import weapons, { Weapons } from "../../../docs/examples/weapons.ts";
import { hostWith, play } from "../../support/play.ts";

function sceneWithChildren(page: string) {
  const blocks = readFileSync(page, "utf8")
    .split("```jsonc")
    .slice(1)
    .map((rest) => rest.split("```")[0]);
  const text = blocks.find((block) => block.includes('"children"')) as string;
  return createEngine("a.json", { host: hostWith({ "a.json": text }) });
}

test("the sniper has a wide ring, and the plain tower none", async () => {
  const { world } = await sceneWithChildren("docs/scenes.md");
  const ring = world.only(Circle);
  expect([world.read(ring, Circle).radius, world.read(ring, Position).x]).toEqual([150, 100]);
  expect(world.entityCount).toBe(5);
});

test("the gun is ahead of the tank", async () => {
  const { world } = await sceneWithChildren("docs/hierarchy.md");
  expect(world.read(world.only(Parent), Position).x).toBeCloseTo(12 * Math.cos(0.5));
});

test("a table that is described with Tickloom's z checks its rows", async () => {
  const open = (bow: object) =>
    play({ plugins: [weapons], tables: { weapons: { bow } }, entities: [] });
  expect((await open({ damage: 3, range: 80 })).world.table(Weapons).get("bow").range).toBe(80);
  await expect(open({ damage: 3 })).rejects.toThrow("bow.range: missing; expected a number.");
});
