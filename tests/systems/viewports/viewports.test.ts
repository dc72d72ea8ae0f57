import { Position } from "tickloom/components/motion";
import { Viewport } from "tickloom/components/viewports";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

function withViewport(settings: object) {
  return play({
    plugins: ["viewports"],
    entities: [
      { name: "cart", components: { Position: { x: 100 } } },
      { name: "post", components: { Position: { x: -500 } } },
      { name: "idea", components: {} },
      { name: "eye", components: { Viewport: { width: 100, height: 100, ...settings } } },
    ],
  });
}

test("a viewport starts on its target, trails it, cuts to another, and stays when that has gone", async () => {
  const engine = await withViewport({ target: "cart", lag: 1 / 60, offsetY: 3 });
  const { world } = engine;
  const [cart, post, eye] = ["cart", "post", "eye"].map((name) => world.named(name));
  const place = () => [world.read(eye, Viewport).x, world.read(eye, Viewport).y];
  expect(place()).toEqual([100, 3]);
  engine.edit(() => world.set(cart, Position, { x: 140 }));
  const [x] = place();
  engine.step();
  expect(place()).toEqual([(x + 140) / 2, 3]);
  engine.edit(() => world.set(eye, Viewport, { target: post }));
  expect(place()).toEqual([-500, 3]);
  engine.edit(() => world.despawn(post));
  engine.step();
  expect(place()).toEqual([-500, 3]);
});

test("a viewport keeps within its limits", async () => {
  const { world } = await withViewport({ target: "cart", right: 120, zoom: 2 });
  expect(world.read(world.named("eye"), Viewport).x).toBe(95);
});

test.each([
  [{ screenX: 0.5 }, 'runs off the screen: "screenX" and "screenWidth" add up to 1.5.'],
  [{ lowestLayer: 3, highestLayer: 2 }, "shows no layer"],
  [{ target: "idea" }, "has no Position to follow"],
  [{ screenWidth: 50 }, "expected a number from 0 to 1, not 50."],
])("%j is refused", async (settings, message) => {
  await expect(withViewport(settings)).rejects.toThrow(message);
});
