import { Engine, type EngineOptions } from "../runtime/engine.ts";
import { World } from "../runtime/world.ts";
import type { Snapshot } from "./snapshot.ts";

/** Puts an engine into a snapshot's state, calling no hook. Its timeline starts afresh from there. */
export function restore(engine: Engine, snapshot: Snapshot): void {
  engine.driver.demandIdle("restore a snapshot");
  snapshot.restoreInto(engine.simulation.worldFor(snapshot.scene));
  engine.startOver();
}

/** A new engine, with a world of its own, that goes on from a snapshot. */
export function resume(snapshot: Snapshot, options: EngineOptions = {}): Engine {
  const world = new World(snapshot.scene, options);
  snapshot.restoreInto(world);
  return new Engine(snapshot.scene, options, world);
}
