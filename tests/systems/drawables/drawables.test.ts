import { readFileSync } from "node:fs";
import { hashWorld } from "tickloom";
import { RepeatingSprite } from "tickloom/components/repeating";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const plugins = ["repeating", "nine-slice", "polygons", "three-objects"];
const tables = {
  Images: { art: { file: "art.png" } },
  Frames: { tile: { image: "art", width: 16, height: 8 } },
};
const playWith = (components: object) =>
  play({ plugins, tables, entities: [{ components: { Position: {}, ...components } }] });

test.each([
  [{ x: [0, 1, 2], y: [0, 1] }, /entities\[0\].*3 numbers in "x" but 2 in "y"/],
  [{ x: [0, 1], y: [0, 1] }, "at least 3 points, not 2"],
  [{ x: [0, 0, 2, 6], y: [1, 1, 2, 4] }, "all in one line"],
  [{ x: [0, 1, "two"], y: [0, 1, 0] }, /Polygon\.x\[2\]/],
  [{ x: [[0, 0]], y: [] }, /Polygon\.x\[0\]/],
  [{ x: Array(257).fill(0), y: Array(257).fill(0) }, /Polygon\.x.*256/],
])("bad points are refused: %#", async (Polygon, message) => {
  await expect(playWith({ Polygon })).rejects.toThrow(message);
});

test("borders must leave a middle", async () => {
  await expect(playWith({ NineSlice: { frame: "tile", top: 5, bottom: 3 } })).rejects.toThrow(
    '"top" (5) and "bottom" (3) leave no middle in the frame "tile", whose height is 8',
  );
});

test("a scrolling offset stays within one copy", async () => {
  const scroll = { frame: "tile", tileWidth: 32, scrollX: 600, scrollY: -60 };
  const engine = await playWith({ RepeatingSprite: scroll });
  engine.step(1003);
  const { offsetX, offsetY } = engine.world.read(1, RepeatingSprite);
  expect(offsetX).toBeCloseTo(10_030 % 32);
  expect(offsetY).toBeCloseTo(16 - (1003 % 16));
});

test("a three.js object is not in the hash", async () => {
  const plain = await playWith({});
  const drawn = await playWith({ ThreeObject: { name: "gem" } });
  for (const engine of [plain, drawn]) engine.step(3);
  expect(hashWorld(drawn.world)).toBe(hashWorld(plain.world));
});

test.each([
  ["more-drawables", 3],
  ["three", 2],
])("the scene in docs/%s.md runs", async (page, count) => {
  const [scene] = readFileSync(`docs/${page}.md`, "utf8").split("```jsonc\n")[1].split("```");
  const art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72"/>';
  const host = hostWith({ "a.scene.json": scene, "hills.svg": art, "panel.svg": art });
  const engine = await play("a.scene.json", { host });
  engine.step();
  expect(engine.world.entityCount).toBe(count);
});
