import { definePlugin, defineSystem, type EntityData } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const root = (more: object = {}) => ({ name: "root", components: { Position: {}, ...more } });
const child = (name: string, entity: string, local: object, more: object = {}) => ({
  name,
  components: { Position: {}, Parent: { entity, ...local }, ...more },
});

async function placeOf(name: string, entities: EntityData[]) {
  const { world } = await play({ entities });
  return { world, id: world.named(name), ...world.read(world.named(name), Position) };
}

const moveRoot = defineSystem({
  name: "moveRoot",
  run(world) {
    world.get(world.named("root"), Position).x += 100;
  },
});
const family = [root(), child("arm", "root", { x: 1 }), child("hand", "arm", { x: 2, y: 3 })];

test.each([
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
])("three levels are in place on load and in the same tick: order %d %d %d", async (...order) => {
  const engine = await play({
    plugins: [definePlugin({ name: "game", late: [moveRoot] })],
    entities: order.map((index) => family[index]),
  });
  const hand = () => engine.world.read(engine.find("hand"), Position);
  expect(hand()).toEqual({ x: 3, y: 3 });
  engine.step();
  expect(hand()).toEqual({ x: 103, y: 3 });
});

test("turns and scales add up, even through a child that has no Rotation or Scale", async () => {
  const { world, id, x, y } = await placeOf("hand", [
    root({ Rotation: { angle: Math.PI / 2 }, Scale: { x: 2, y: 2 } }),
    child("arm", "root", { x: 1, angle: Math.PI / 2, scaleX: 3 }),
    child("hand", "arm", { x: 1, y: 1, angle: 1 }, { Rotation: {}, Scale: {} }),
  ]);
  expect(x).toBeCloseTo(-6);
  expect(y).toBeCloseTo(0);
  expect(world.read(id, Rotation).angle).toBeCloseTo(Math.PI + 1);
  expect(world.read(id, Scale)).toEqual({ x: 6, y: 2 });
});

test("a mirrored parent mirrors its children's offsets and turns", async () => {
  const { x, y } = await placeOf("tip", [
    root({ Scale: { x: -1 } }),
    child("sword", "root", { x: 1, angle: Math.PI / 6 }),
    child("tip", "sword", { x: 2 }),
  ]);
  expect(x).toBeCloseTo(-1 - Math.sqrt(3));
  expect(y).toBeCloseTo(1);
});

test("a child of a disabled child still follows the root", async () => {
  const entities = [family[0], { ...family[1], enabled: false }, family[2]];
  expect(await placeOf("hand", entities)).toMatchObject({ x: 3, y: 3 });
});

test("despawning a parent takes its descendants, but not a child that was let go", async () => {
  const engine = await play({ entities: [...family, child("ball", "hand", { x: 1 })] });
  engine.edit((world) => {
    world.remove(world.named("ball"), Parent);
    world.despawn(world.named("root"));
  });
  engine.step();
  expect(engine.world.entityCount).toBe(1);
  expect(engine.world.read(engine.find("ball"), Position)).toEqual({ x: 4, y: 3 });
});

test("a chain of 200,000, deepest first, is placed in one tick and despawned in one", async () => {
  const LINKS = 200_000;
  const components = { Position: {}, Parent: { x: 1 } };
  const engine = await play({ entities: [{ count: LINKS, pool: true, components }] });
  const ids = engine.world.query(Parent).slice();
  engine.edit((world) => {
    const { entity } = world.columns(Parent);
    for (let index = 1; index < LINKS; index++) entity.set(ids[index - 1], ids[index]);
  });
  engine.step();
  expect(engine.world.read(ids[0], Position).x).toBe(LINKS - 1);
  engine.edit((world) => world.despawn(ids[LINKS - 1]));
  expect(engine.world.entityCount).toBe(0);
});

test("a scene with a cycle is refused, at a place on it", async () => {
  const entities = [child("tail", "a", {}), child("a", "b", {}), child("b", "a", {})];
  await expect(play({ entities })).rejects.toThrow(
    'entities[1]: Parents form a cycle: entity 2 ("a") → entity 3 ("b") → entity 2 ("a").',
  );
  await expect(play({ entities: [child("a", "a", {})] })).rejects.toThrow("form a cycle");
});

test("a cycle made while running fails the tick, and names its members", async () => {
  const engine = await play({ entities: family });
  engine.edit((world) => world.add(1, Parent, { entity: 3 }));
  expect(() => engine.step()).toThrow(/cycle: .*"root".*"hand".*"arm".*"root"/);
});

test("an offset needs a Position on both sides, and a shared lifetime does not", async () => {
  await expect(play({ entities: [{ name: "root" }, family[1]] })).rejects.toThrow(
    'add "Position": {} to its parent, entity 1 ("root")',
  );
  const owned = child("pet", "root", {}, { Position: { x: 5 } });
  expect(await placeOf("pet", [{ name: "root" }, owned])).toMatchObject({ x: 5 });
});
