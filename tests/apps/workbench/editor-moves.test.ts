import { createEngine, originOf, type World } from "tickloom";
import { Cell, Wall } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { moveOf } from "../../../apps/workbench/editor/moves.ts";
import { hostWith } from "../../support/play.ts";

const load = (text: string) =>
  createEngine("a.scene.json", { host: hostWith({ "a.scene.json": text }) });

/** The text after a drag of the entity "it", at ten pixels a unit. */
async function drag(
  text: string,
  x: number,
  y: number,
  find = (world: World) => world.named("it"),
) {
  const engine = await load(text);
  engine.step(30);
  const id = find(engine.world);
  const origin = originOf(engine.world, id);
  if (!origin) throw new Error("The entity has no origin.");
  return moveOf(engine.world, id, origin, { unitsPerPixel: 0.1, zoom: 1 })(text, { x, y });
}

test("a drag moves the start of something that has moved since, to the nearest pixel", async () => {
  const scene = (x: number) => `{ "plugins": ["ballistics"], "entities": [{ "name": "it",
    "components": { "Position": { "x": ${x}, "y": 1.50 }, "Velocity": { "x": 9 }, "Ballistic": {} } }] }`;
  expect(await drag(scene(0.1), 0.2134, 0.04)).toBe(scene(0.3));
});

test("an inherited position is overridden on the entity, and the prefab is left alone", async () => {
  const scene = (
    own: string,
  ) => `{ "prefabs": { "a": { "components": { "Position": { "x": 1, "y": 7 } } },
    "b": { "extends": "a", "components": { "Position": { "x": 2 } } } },
    "entities": [{ "name": "it", "prefab": "b"${own} }] }`;
  expect(await drag(scene(""), 1, -1)).toBe(
    scene(', "components": { "Position": { "x": 3, "y": 6 } }'),
  );
});

test("a crowd moves as one", async () => {
  const scene = (low: number, high: number) =>
    `{ "entities": [{ "count": 9, "components": { "Position": { "x": { "between": [${low},${high}] } } } }] }`;
  expect(await drag(scene(-1, 1), 2, 0, () => 4)).toBe(scene(1, 3));
});

test("a child follows the pointer through its ancestors' turns and scales", async () => {
  const scene = `{ "entities": [
    { "name": "a", "components": { "Position": {}, "Rotation": { "angle": 1 }, "Scale": { "x": -2, "y": 2 } } },
    { "name": "b", "components": { "Position": {}, "Parent": { "entity": "a", "angle": 0.4, "scaleY": 3 } } },
    { "name": "it", "components": { "Position": {}, "Parent": { "entity": "b" } } }] }`;
  const engine = await load(await drag(scene, 30, -20));
  engine.step();
  const { x, y } = engine.world.read(engine.find("it"), Position);
  expect(Math.hypot(x - 30, y + 20)).toBeLessThan(0.2);
});

test("something fixed to the screen moves in the screen's units", async () => {
  const scene = (x: number) => `{ "entities": [{ "name": "it",
    "components": { "Position": { "x": ${x} }, "OnScreen": { "pixels": true } } }] }`;
  expect(await drag(scene(0), 2, 0)).toBe(scene(20));
});

const onGrid = (row: string, at: string, column: number) => `{ "plugins": ["grid"],
  "prefabs": { "wall": { "components": { "Wall": {} } } },
  "grid": { "cellSize": 2, "rows": ["${row}", "@   "], "legend": { "#": "wall", "@": { "spawnPoint": "p" } },
    "place": [{ "name": "it", "at": ${at} }] },
  "entities": [{ "name": "own", "components": { "Position": {}, "Cell": { "column": ${column} } } },
    { "name": "hero", "components": { "Spawns": { "at": "p" } } }] }`;

test("on a grid it moves by whole cells, and stops at the edge", async () => {
  const scene = onGrid("##  ", "[1, 0]", 2);
  const secondWall = (world: World) => world.query(Wall, Cell)[1];
  expect(await drag(scene, 99, 0, secondWall)).toBe(onGrid("#  #", "[1, 0]", 2));
  expect(await drag(scene, 2.6, -2)).toBe(onGrid("##  ", "[2, 1]", 2));
  expect(await drag(scene, -2, 0, (world) => world.named("own"))).toBe(onGrid("##  ", "[1, 0]", 1));
  await expect(drag(scene, 2, 0, (world) => world.named("hero"))).rejects.toThrow("spawn point");
});
