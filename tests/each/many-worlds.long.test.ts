import { definePlugin, Engine, readScene } from "tickloom";
import { expect, test } from "vitest";
import { count, Tally } from "./count.ts";
import { lookUp } from "./look-up.ts";

test("more worlds than a process has memories for all run on SIMD, and keep apart", async () => {
  const plugin = definePlugin({ name: "counting", components: [Tally], update: [count, lookUp] });
  const entities = [{ count: 32, components: { Tally: {} } }];
  const scene = await readScene({ plugins: [plugin], capacity: 32, entities });
  const engines = Array.from({ length: 20_000 }, () => new Engine(scene));
  for (const [index, engine] of engines.entries()) engine.step(1 + (index % 3));

  const astray = engines.filter(({ world }) => {
    const totals = world.columns(Tally).total.subarray(1, 33);
    const expected = 3 * world.tick + (world.tick * (world.tick + 1)) / 2;
    const isSimd = [count, lookUp].every((system) => system.report(world).body === "simd");
    return !isSimd || totals.some((total) => total !== expected);
  });
  expect(astray.length).toBe(0);
});
