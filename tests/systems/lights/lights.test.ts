import { readFileSync } from "node:fs";
import { hashWorld } from "tickloom";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const plugins = ["lights"];
const svg = (side: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`;
const files = { "cog.svg": svg(8), "large.svg": svg(16), "words.png": "no picture" };

test.each([
  [{ Light: {} }, 'a Light needs a place. Add "Position"'],
  [{ Position: {}, Light: {}, OnScreen: {} }, 'Remove "OnScreen"'],
  [{ Position: {}, Light: { cone: 45 } }, "Light.cone"],
  [{ Position: {}, Light: { radius: -1 } }, "Light.radius"],
  [{ Position: {}, CastsShadow: {} }, "takes its shape from a Collider"],
])("the entity %j is refused", async (components, message) => {
  await expect(play({ plugins, entities: [{ components }] })).rejects.toThrow(message);
});

test.each([
  [{ normalMaps: { cgo: "cog.svg" } }, /normalMaps\.cgo.*unknown image "cgo"/],
  [{ normalMaps: { cog: "large.svg" } }, /is 16 by 16 pixels, and its picture 8 by 8/],
  [{ normalMaps: { cog: "gone.png" } }, /normalMaps\.cog.*cannot read "gone.png"/],
  [{ normalMaps: { cog: "words.png" } }, /normalMaps\.cog.*cannot read "words.png"/],
  [{ resources: { Lighting: { lowestLayer: 2, highestLayer: 1 } } }, /Lighting.*Swap them/],
])("a scene with %j is refused", async (keys, message) => {
  const scene = JSON.stringify({ plugins, images: { cog: "cog.svg" }, entities: [], ...keys });
  const host = hostWith({ ...files, "a.scene.json": scene });
  await expect(play("a.scene.json", { host })).rejects.toThrow(message);
});

test("lighting a scene leaves its hash alone", async () => {
  const hashOf = async (keys: object, more: object) => {
    const ball = { Position: {}, Velocity: { x: 50 }, Ballistic: {}, ...more };
    const entities = [{ components: ball }];
    const scene = JSON.stringify({ images: { cog: "cog.svg" }, entities, ...keys });
    const engine = await play("a.scene.json", {
      host: hostWith({ ...files, "a.scene.json": scene }),
    });
    engine.step(10);
    return hashWorld(engine.world);
  };
  const lit = {
    plugins: ["lights", "ballistics"],
    normalMaps: { cog: "cog.svg" },
    resources: { Lighting: { ambient: "#123" }, Shadows: { depth: 1 } },
  };
  expect(await hashOf(lit, { Light: { flicker: 1 }, IsUnlit: {} })).toBe(
    await hashOf({ plugins: ["ballistics"] }, {}),
  );
});

test("the manual's scene runs", async () => {
  const [scene] = readFileSync("docs/lights.md", "utf8").split("```jsonc\n")[1].split("```");
  const engine = await play("a.scene.json", { host: hostWith({ "a.scene.json": scene }) });
  engine.step();
  expect(engine.world.entityCount).toBe(3);
});
