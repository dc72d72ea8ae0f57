import { defineEvent, definePlugin, defineSystem, hashWorld, u8 } from "tickloom";
import { Shakes } from "tickloom/components/shake";
import { shake } from "tickloom/systems/shake";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const Hit = defineEvent("Hit", { damage: u8() });
const hit = defineSystem({ name: "hit", run: (world) => world.emit(Hit, { damage: world.tick }) });
const game = definePlugin({ name: "game", events: [Hit], update: [hit] });
const withShakes = (shakes: object) => play({ plugins: [game, "shake"], shakes, entities: [] });

test("an event shakes when its fields match, and the hash is that of a game with no shakes", async () => {
  const shaken = await withShakes({
    hurt: { on: { event: "Hit", when: { damage: [2, 4] } }, strength: 3 },
  });
  const plain = await play({ plugins: [game], entities: [] });
  for (const engine of [shaken, plain]) engine.step(5);
  const shakes = shaken.world.part(Shakes).current();
  expect(shakes.map(({ tick, values }) => [tick, values.strength])).toEqual([
    [2, 3],
    [4, 3],
  ]);
  expect(hashWorld(shaken.world)).toBe(hashWorld(plain.world));
});

test.each([
  [{ a: { on: "Hitt" } }, 'unknown event "Hitt". Did you mean "Hit"?'],
  [{ a: { on: "Hit", strenght: 2 } }, 'Did you mean "strength"?'],
  [{ Hit: { strength: 2 } }, "shakes.Hit.on: missing"],
  [{ a: { on: { event: "Hit", when: { damag: 1 } } } }, 'Did you mean "damage"?'],
])("the shakes %j are refused", async (shakes, message) => {
  await expect(withShakes(shakes)).rejects.toThrow(message);
});

test.each([
  [{ strength: Number.NaN }, 'shake: "strength": expected a number of at least 0, not NaN.'],
  [{ second: 1 }, 'Did you mean "seconds"?'],
])("the options %o are refused", async (options, message) => {
  const engine = await withShakes({});
  expect(() => engine.edit((world) => shake(world, options))).toThrow(message);
});
