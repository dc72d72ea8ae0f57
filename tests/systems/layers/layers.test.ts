import { readFileSync } from "node:fs";
import { hashWorld } from "tickloom";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const plugins = ["layers"];

test.each([
  [{ 0: { sortBy: "height" } }, 'cannot sort by "height". Write "y", or a field such as'],
  [{ 0: { sortBy: "Positon.x" } }, 'unknown component "Positon". Did you mean "Position"?'],
  [{ 0: { sortBy: "Circle.radios" } }, 'unknown field "radios". Did you mean "radius"?'],
  [{ 0: { sortBy: "Circle.constructor" } }, 'unknown field "constructor"'],
  [{ 0: { sortBy: "Text.value" } }, "Name a field that holds one number"],
  [{ 0: { sort: "y" } }, "sortBy"],
  [{ 0: { sortBy: 3 } }, "sortBy: expected"],
  [{ actors: { sortBy: "y" } }, '"actors" is no layer. Write the number'],
  [{ "01": { sortBy: "y" } }, '"01" is no layer'],
  [{ 1.5: { sortBy: "y" } }, '"1.5" is no layer'],
  [{ 40000: { sortBy: "y" } }, "from -32768 to 32767"],
])("the layers %j are refused", async (layers, message) => {
  await expect(play({ plugins, layers, entities: [] })).rejects.toThrow(message);
});

test("a mask needs something to draw, and only a mask can mask", async () => {
  const bare = [{ components: { Position: {}, Mask: {} } }];
  await expect(play({ plugins, entities: bare })).rejects.toThrow(/entities\[0\].*needs a shape/);
  const entities = [
    { name: "moon", components: { Circle: {} } },
    { components: { Circle: {}, Masked: { by: "moon" } } },
  ];
  await expect(play({ plugins, entities })).rejects.toThrow(/entities\[1\].*moon.*is no mask/);
});

test("the manual's scene runs", async () => {
  const [scene] = readFileSync("docs/layers.md", "utf8").split("```jsonc\n")[1].split("```");
  const engine = await play("a.scene.json", { host: hostWith({ "a.scene.json": scene }) });
  engine.step();
  expect(engine.world.entityCount).toBe(6);
});

test("a run hashes the same with and without all of it", async () => {
  const hashOf = async (keys: object, looks: object) => {
    const components = { Position: {}, Velocity: { x: 5 }, Ballistic: {}, Circle: {}, ...looks };
    const engine = await play({ ...keys, entities: [{ name: "ball", components }] });
    engine.step(5);
    return hashWorld(engine.world);
  };
  const layers = { "-1": { sortBy: "y" }, 0: { sortBy: "Velocity.x", reverse: true } };
  const looks = {
    Depth: { offset: 2 },
    Blend: { mode: "screen" },
    Parallax: { x: 0.5 },
    Mask: { invert: true },
    Masked: { by: "ball" },
  };
  expect(await hashOf({ plugins: ["ballistics", "layers"], layers }, looks)).toBe(
    await hashOf({ plugins: ["ballistics"] }, {}),
  );
});
