import { readFileSync } from "node:fs";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { Bag, errands, pickUp, Route, useUp } from "../../docs/excerpts/inventory.ts";
import { play } from "../support/play.ts";

const [, json] = /```json\n(.*?)```/s.exec(readFileSync("docs/list-fields.md", "utf8"));
const start = () => play({ ...JSON.parse(json), plugins: [errands] });

test("a bag fills up, and gives up what is used", async () => {
  const engine = await start();
  const hero = engine.find("hero");
  engine.edit((world) => {
    expect([useUp(world, hero, "key"), useUp(world, hero, "key")]).toEqual([true, false]);
    const taken = Array.from({ length: 9 }, () => pickUp(world, hero, "key"));
    expect(taken.filter(Boolean)).toHaveLength(7);
  });
  expect(engine.world.read(hero, Bag).items).toHaveLength(8);
});

test("a route is followed to its end, past a stop that is gone", async () => {
  const engine = await start();
  const hero = engine.find("hero");
  engine.edit((world) => world.despawn(world.named("well")));
  engine.step(6);
  expect(engine.world.read(hero, Position)).toMatchObject({ x: 3, y: 4 });
  expect(engine.world.read(hero, Route).stops).toEqual([]);
});
