import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Health = T.defineComponent("Health", { points: T.u16(100), title: T.text("page") });
const Fuse = T.defineBehaviour("Fuse", { fields: { seconds: T.f32(2) } });
const Pot = T.defineResource("Pot", { coins: T.u8(3) });
const entities = [false, true].map((pool) => ({ pool, components: { Health: {}, Fuse: {} } }));
const open = () => bare({ components: [Health, Fuse], resources: [Pot] }, { entities });

test("a view is copied and listed like a plain object", async () => {
  const engine = await open();
  const { world } = engine;
  engine.edit(() => world.get(4096, Health).points--);
  expect({ ...world.get(1, Health) }).toStrictEqual({ points: 100, title: "page" });
  expect(structuredClone(world.get(4096, Health))).toEqual({ points: 99, title: "page" });
  expect(Object.entries(world.get(1, Fuse))).toEqual([["seconds", 2]]);
  expect(JSON.stringify(world.get(1, Fuse))).toBe('{"seconds":2}');
  expect({ ...world.resource(Pot) }).toStrictEqual({ coins: 3 });
  engine.edit(() => world.set(1, Health, world.get(4096, Health)));
  expect(world.read(1, Health).points).toBe(99);
});

test("a write to a field that does not exist names the nearest", async () => {
  (await open()).edit((world) => {
    expect(() => {
      world.get(1, Health).pionts = 1;
    }).toThrow('Health: unknown field "pionts". Did you mean "points"?');
    expect(() => Object.assign(world.resource(Pot), { coin: 1 })).toThrow('Did you mean "coins"?');
  });
});
