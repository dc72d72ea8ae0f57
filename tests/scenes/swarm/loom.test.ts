import { Engine, readScene } from "tickloom";
import { Ballistic } from "tickloom/components/ballistics";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";

test("after five minutes the swarm is still mirrored left and right, not noise", async () => {
  const swarm = await readScene("scenes/swarm/swarm.scene.json", nodeHost);
  const entities = swarm.data.entities.map((entity) =>
    entity.pool ? { ...entity, count: 3000 } : entity,
  );
  const engine = new Engine(await swarm.with({ entities, tickRate: 10 }));
  engine.step(3000);

  const { x, y } = engine.world.columns(Position);
  const bodies = [...engine.world.query(Ballistic)].filter((id) => y[id] > 60);
  const gapToMirror = (id: number) =>
    Math.min(...bodies.map((other) => Math.hypot(x[id] + x[other], y[id] - y[other])));
  expect(bodies.length).toBeGreaterThan(200);
  // Bodies on a thread are under 2.5 units apart up here. Scattered at random, some gaps pass 5.
  expect(Math.max(...bodies.map(gapToMirror))).toBeLessThan(2.5);
});
