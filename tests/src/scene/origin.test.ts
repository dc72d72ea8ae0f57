import { createEngine, originOf } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const host = hostWith({
  "more.json": '{ "entities": [{ "count": 2, "pool": true }] }',
  "a.scene.json": `{
  "include": ["more.json"], "plugins": ["grid"], "prefabs": { "wall": {} },
  "grid": { "rows": ["  ", " #"], "legend": { "#": "wall" } },
  "entities": [{ "prefab": "wall", "count": 0, "pool": 5 },
    { "name": "hero" }]
}`,
});

test("an entity's origin is the file, line and entry that it was written in", async () => {
  const { world } = await createEngine("a.scene.json", { host });
  expect(originOf(world, world.named("hero"))).toEqual({
    file: "a.scene.json",
    line: 5,
    column: 5,
    path: ["entities", 1],
    entry: { name: "hero" },
    index: 0,
  });
  expect(originOf(world, 4097)).toMatchObject({ file: "more.json", index: 1 });
  expect(originOf(world, world.only(Cell))).toMatchObject({ line: 3, path: ["grid", "rows", 1] });
});

test("data in code has no line, and a later owner of the id has no origin", async () => {
  const engine = await play({ entities: [{ name: "hero" }] });
  expect(originOf(engine.world, 1)).toEqual({
    file: "(scene)",
    path: ["entities", 0],
    entry: { name: "hero" },
    index: 0,
  });
  engine.edit((world) => world.despawn(1));
  expect(originOf(engine.world, 1)).toBeUndefined();
  engine.edit((world) => expect(world.spawn()).toBe(1));
  expect(originOf(engine.world, 1)).toBeUndefined();
});

test("origins follow a scene load", async () => {
  const engine = await createEngine({ entities: [{ count: 9 }] }, { host });
  engine.edit((world) => world.loadScene("a.scene.json"));
  await engine.advance(1);
  expect(originOf(engine.world, engine.find("hero"))?.path).toEqual(["entities", 1]);
});
