import * as T from "tickloom";
import { Position } from "tickloom/components/motion";
import { collision } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";
import { play } from "../../support/play.ts";

const pluginsOf = ({ world }: T.Engine) => world.scene.catalogue.plugins.map(({ name }) => name);

test("scene data that uses the default plugins plays and saves as it does with a host", async () => {
  const scene = {
    prefabs: { moon: { components: { Position: {}, Parent: { entity: "ball" } } } },
    entities: [
      { name: "ball", components: { Position: { x: 3 }, Circle: {} } },
      { prefab: "moon" },
    ],
  };
  const [engine, hosted] = [await T.createEngine(scene), await play(scene)];
  engine.step();
  hosted.step();
  expect(engine.get(2, Position).x).toBe(3);
  expect(T.hashWorld(engine.world)).toBe(T.hashWorld(hosted.world));
  const opened = await T.openGame(T.saveGame(engine));
  expect([opened.unplaced, T.hashWorld(opened.engine.world)]).toEqual([
    [],
    T.hashWorld(engine.world),
  ]);
});

test("a scene that uses none of them has none, and may take their names", async () => {
  const components = [T.defineComponent("Position", { z: T.f32() })];
  const engine = await bare({ components }, { entities: [{ components: { Position: { z: 1 } } }] });
  expect(pluginsOf(engine)).toEqual(["tickloom", "test"]);
  await expect(
    bare({ components }, { entities: [{ components: { Circle: {} } }] }),
  ).rejects.toThrow('unknown component "Circle"');
});

test("collision neither takes the name Parent nor stands in for the hierarchy", async () => {
  const components = [T.defineComponent("Parent", { children: T.u8() })];
  const body = { components: { Position: { x: 3 }, Velocity: {}, Collider: {}, Body: {} } };
  const own = await bare({ requires: [collision], components }, { entities: [body] });
  expect(() => own.step()).not.toThrow();

  const child = { components: { Position: {}, Parent: { entity: "ball" } } };
  const entities = [{ ...body, name: "ball" }, child];
  const engine = await T.createEngine({ plugins: [collision], entities });
  engine.step();
  expect(engine.get(2, Position).x).toBe(3);
});

test.each([
  [{ entities: [{ components: { Position: {}, Circel: {} } }] }, 'Did you mean "Circle"?'],
  [{ plugins: ["ballistics"], entities: [] }, "a host that knows it, such as nodeHost"],
  ["level.scene.json", "Pass one, such as nodeHost"],
])("what does need a host, or is a mistake, says so: case %#", async (scene, message) => {
  await expect(T.createEngine(scene)).rejects.toThrow(message);
});
