import { Engine, type EngineOptions } from "../runtime/live/engine.ts";
import { World } from "../runtime/world.ts";
import type { Snapshot } from "./snapshot.ts";

/** Puts an engine into a snapshot's state, calling no hook. Its timeline starts afresh from there. */
export function restore(engine: Engine, snapshot: Snapshot): void {
  engine.live.demandIdle("restore a snapshot");
  engine.live.demandOffline("restore a snapshot");
  const { simulation } = engine;
  simulation.restore(snapshot);
  simulation.world.givenSeed = snapshot.seed;
  simulation.options = { ...simulation.options, seed: snapshot.seed };
  engine.startOver();
}

/** A new engine, with a world of its own, that goes on from a snapshot. */
export function resume(snapshot: Snapshot, options: EngineOptions = {}): Engine {
  const seeded = { ...options, seed: options.seed ?? snapshot.seed };
  const world = new World(snapshot.scene, seeded);
  try {
    snapshot.restoreInto(world);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return new Engine(snapshot.scene, seeded, world);
}
