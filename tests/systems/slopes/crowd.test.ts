import { Random, readScene, verifyRun } from "tickloom";
import { Body, Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { body, wall } from "../collision/support.ts";
import { land, type Point, restingHeight } from "./support.ts";

/** A closed yard of hills, some too steep, with bodies of every kind thrown into it. */
function yard(seed: number, count: number) {
  const random = new Random(seed);
  const line = Array.from({ length: 21 }, (_, index): Point => [20 * index, random.between(0, 36)]);
  const bodies = Array.from({ length: count }, (_, index) => {
    const at = [20 + (index % 18) * 20, 60 + Math.floor(index / 18) * 20];
    const speed = [0, 0].map(() => random.between(-1, 1) * random.pick([100, 900]));
    const shape = random.pick([{ radius: 5 }, { width: 8, height: 12 }]);
    const response = random.pick(["slide", "slide", "bounce"]);
    return body(`body ${index}`, at, speed, shape, { gravity: 900, response, bounciness: 0.6 });
  });
  const fence = [-10, 410].map((x) => wall(`fence ${x}`, x, 0, { width: 20, height: 9000 }));
  return {
    line,
    scene: { plugins: ["slopes"], entities: [...bodies, ...fence, ...land(line, 20)] },
  };
}

test("bodies that run into each other on hills are never pressed into the ground", async () => {
  for (let seed = 1; seed <= Number(process.env.FUZZ_COUNT ?? 2); seed++) {
    const { line, scene } = yard(seed, 30);
    const engine = await play(scene);
    const { world } = engine;
    let deepest = 0;
    for (let tick = 0; tick < 120; tick++) {
      engine.step();
      for (const id of world.query(Body)) {
        const { x, y } = world.read(id, Position);
        deepest = Math.max(deepest, restingHeight(line, world.read(id, Collider), x) - y);
      }
    }
    expect(deepest, `seed ${seed}`).toBeLessThan(0.01);
  }
});

test("such a crowd keeps the state rule", async () => {
  const scene = await readScene(yard(1, 18).scene, nodeHost);
  expect((await verifyRun(scene, { ticks: 50 })).divergence).toBeUndefined();
});
