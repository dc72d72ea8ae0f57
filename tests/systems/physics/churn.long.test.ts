import { readScene, verifyRun, type World } from "tickloom";
import { PhysicsContactEnded, PhysicsContactStarted } from "tickloom/components/physics";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { PhysicsState } from "../../../systems/physics/state.ts";
import { play } from "../../support/play.ts";
import { churning } from "./churn.ts";

const SEEDS = Array.from({ length: Number(process.env.FUZZ_COUNT ?? 6) }, (_, at) => 10 + at);

/** The pairs that touch, asked of Rapier shape by shape. */
function touching(world: World): string[] {
  const { solver, shapes } = world.part(PhysicsState).space ?? expect.unreachable();
  const pairs = new Set<string>();
  for (const one of shapes.byId.values()) {
    for (const other of shapes.byId.values()) {
      if (one.party >= other.party) continue;
      let touches = solver.narrowPhase.intersectionPair(one.handle, other.handle);
      solver.narrowPhase.contactPair(one.handle, other.handle, solver.bodies, (manifold) => {
        touches ||= manifold.numSolverContacts() > 0;
      });
      if (touches) pairs.add(`${one.party} ${other.party}`);
    }
  }
  return [...pairs].sort();
}

test.each(SEEDS)(
  "with seed %d, the events account for just the contacts that Rapier has",
  async (seed) => {
    const engine = await play(churning(seed));
    let open = 0;
    engine.watch(PhysicsContactStarted, () => open++);
    engine.watch(PhysicsContactEnded, () => open--);
    for (let round = 0; round < 30; round++) {
      engine.step(20);
      const ids = engine.world.part(PhysicsState).contacts.ids();
      const pairs = Array.from(
        { length: ids.length / 2 },
        (_, at) => `${ids[2 * at]} ${ids[2 * at + 1]}`,
      );
      expect(pairs.sort(), `tick ${engine.tick}`).toEqual(touching(engine.world));
      expect(open).toBe(pairs.length);
    }
    engine.dispose();
  },
);

test.each(SEEDS.slice(0, SEEDS.length / 3))("with seed %d, 400 ticks pass verify", async (seed) => {
  const { divergence, engine } = await verifyRun(await readScene(churning(seed), nodeHost), {
    ticks: 400,
  });
  engine.dispose();
  expect(divergence?.message).toBeUndefined();
});
