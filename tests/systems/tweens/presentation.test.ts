import { readScene, verifyRun } from "tickloom";
import { Light } from "tickloom/components/lights";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";

test.each([
  ["to", { to: { Light: { radius: 50 } } }, 50],
  ["by", { by: { Light: { radius: 50 } } }, 350],
])("a tween of a light, %s a value, keeps the state rule", async (_, move, radius) => {
  const data = {
    plugins: ["lights", "tweens"],
    tweens: { dim: { ...move, delay: 0.3, seconds: 0.2 } },
    entities: [
      {
        name: "lamp",
        components: { Position: {}, Light: { radius: 300 }, Tween: { play: ["dim"] } },
      },
    ],
  };
  const { engine, divergence } = await verifyRun(await readScene(data, nodeHost), { ticks: 40 });
  expect(divergence).toBeUndefined();
  expect(engine.world.read(engine.world.named("lamp"), Light).radius).toBeCloseTo(radius);
});
