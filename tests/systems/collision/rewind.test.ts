import { restore, Snapshot } from "tickloom";
import { Position } from "tickloom/components/motion";
import { overlapping } from "tickloom/systems/collision";
import { expect, test, vi } from "vitest";
import { Statics } from "../../../systems/collision/collider-index.ts";
import { play } from "../../support/play.ts";

test("a rewind puts back the walls that changed, and leaves the others' grid as it is", async () => {
  const entities = Array.from({ length: 200 }, (_, index) => ({
    components: { Position: { x: 10 * (index + 1) }, Collider: { radius: 1 }, IsStatic: {} },
  }));
  const engine = await play({ plugins: ["collision"], entities });
  const { world } = engine;
  const found = () => [10, 20, 30, -50].map((x) => overlapping(world, { x, y: 0 }));
  const before = new Snapshot(world);
  expect(found()).toEqual([[1], [2], [3], []]);
  const index = world.cache(Statics);
  const build = vi.spyOn(index.settled, "build");

  engine.edit(() => [world.despawn(1), world.columns(Position).x.fill(-50, 2, 3)]);
  expect(found()).toEqual([[], [], [3], [2]]);
  restore(engine, before);
  expect(found()).toEqual([[1], [2], [3], []]);
  expect(world.cache(Statics)).toBe(index);
  expect(build).not.toHaveBeenCalled();
});
