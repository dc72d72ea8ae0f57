import { defineComponent, definePlugin, readScene, u16 } from "tickloom";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const Seat = defineComponent("Seat", { number: u16() });
const plugins = [definePlugin({ name: "seats", components: [Seat] })];
const seats = (each: unknown) => ({ components: { Seat: { number: { each } } } });

test("`each` gives every entity of an entry its own value, also across a pool's ids", async () => {
  const numbers = Array.from({ length: 5000 }, (_, index) => index);
  const entities = [
    { count: 1, pool: true },
    { count: 5000, ...seats(numbers) },
  ];
  const { world } = await play({ plugins, entities });
  expect(Array.from(world.query(Seat), (id) => world.read(id, Seat).number)).toEqual(numbers);
});

test.each([
  [{ entities: [{ count: 3, ...seats([1, 2]) }] }, "expected a list of 3 values"],
  [{ entities: [{ count: 2, ...seats([1, -2]) }] }, "number.each[1]: expected a whole number"],
  [{ entities: [], prefabs: { seat: seats([1]) } }, 'only an entry of "entities"'],
])("a misused `each` is refused", async (scene, message) => {
  await expect(readScene({ plugins, ...scene })).rejects.toThrow(message);
});
