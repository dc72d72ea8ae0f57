import { Camera, Circle } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { Smoothing } from "../../../io/online/match/smoothing.ts";
import { drawnCamera } from "../../../io/render/corrections.ts";
import { Feed } from "../../../io/render/feed/feed.ts";
import { play } from "../../support/play.ts";

test("what a rollback moves is drawn on its way there, unless it has gone far", async () => {
  const at = (x) => ({ components: { Position: { x }, Circle: {} } });
  const engine = await play({ entities: [at(0), at(1)] });
  const { world } = engine;
  const feed = new Feed(world, { component: Circle, fields: [] }, false);
  const smoothing = Smoothing.of(world);
  function drawn() {
    smoothing.update(false);
    feed.markStale();
    feed.read();
    const [, near, far] = new Float32Array(feed.mirror("x").words.buffer);
    return { near, far, camera: drawnCamera(world).x };
  }
  drawn();
  smoothing.across(() =>
    engine.edit(() => {
      world.set(1, Position, { x: 40 });
      world.set(2, Position, { x: 900 });
      world.resource(Camera).x = 40;
    }),
  );
  const [first, ...later] = Array.from({ length: 30 }, drawn);
  expect(first).toEqual({ near: expect.closeTo(10, 0), far: 900, camera: expect.closeTo(10, 0) });
  expect(later.at(-1)).toEqual({ near: 40, far: 900, camera: 40 });
  expect(world.read(1, Position).x).toBe(40);
});
