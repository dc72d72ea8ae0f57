import { definePlugin, Engine, readScene } from "tickloom";
import { expect, test } from "vitest";
import { count, Tally } from "./count.ts";

test("more worlds than a process has memories for all run on SIMD, and keep apart", async () => {
  const plugin = definePlugin({ name: "counting", components: [Tally], update: [count] });
  const entities = [{ count: 32, components: { Tally: {} } }];
  const scene = await readScene({ plugins: [plugin], capacity: 32, entities });
  const engines = Array.from({ length: 20_000 }, () => new Engine(scene));
  for (const [index, engine] of engines.entries()) engine.step(1 + (index % 3));

  const astray = engines.filter(({ world }) => {
    const totals = world.columns(Tally).total.subarray(1, 33);
    return count.report(world).body !== "simd" || totals.some((total) => total !== 3 * world.tick);
  });
  expect(astray.length).toBe(0);
});
