import { readScene } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";

const read = (keys: object) => readScene({ entities: [], ...keys }, nodeHost);
const HINT = 'If a plugin defines it, list that under "plugins".';

test.each([
  { particles: {} },
  { shakes: {} },
  { resources: { Bloom: {} } },
  { entities: [{ components: { Parallax: {} } }] },
])("%j without its plugin points to the list of plugins", async (keys) => {
  await expect(read(keys)).rejects.toThrow(HINT);
});

test("a typo does not", async () => {
  await expect(read({ prefab: {} })).rejects.toThrow(/Did you mean "prefabs"\?$/);
});

test.each([
  [{ tweens: { a: { to: { x: 3 } } } }, "tweens.a.to.x: name a component and then its fields"],
  [{ particles: { a: { count: 1, speed: [1, 2] } } }, 'write { "between": [a, b] }'],
  [{ particles: { a: { count: 1, spread: 45 } } }, "a.spread: expected radians"],
  [{ shakes: { a: {} } }, "shakes.a.on: missing; name the event"],
  [{ effects: { a: { flash: {}, text: "Ouch" } } }, "effects.a.text: nothing shows it."],
])("%j is refused with the way out", async (keys, message) => {
  const plugins = ["tweens", "particles", "effects", "shake"];
  await expect(read({ plugins, ...keys })).rejects.toThrow(message);
});
