import { orDispose } from "../runtime/live/create-engine.ts";
import { Engine } from "../runtime/live/engine.ts";
import { combineIo, type Io } from "../runtime/live/io.ts";
import type { Scene } from "../scene/scene.ts";
import { Timeline } from "./timeline.ts";

/**
 * A new engine at the start of `scene`, whose future is the inputs of another run, with no hash to
 * meet: what the player did, under new rules. It starts with the storage that the other run did.
 * A run that began with a save or an edit has no future to give, since no scene leads to it.
 */
export async function rerun(earlier: Timeline, scene: Scene, io: Io = {}): Promise<Timeline> {
  const { origin, initialStorage, simulation, tick } = earlier.engine;
  const inputs = earlier.inputs.entries();
  // A tick that failed, and those after an early ending, have left their input beyond the end.
  const end = Math.max(earlier.end, tick, inputs.at(-1)?.[0] ?? 0);
  const engine = new Engine(scene, {
    ...simulation.options,
    io: origin ? { ...combineIo(io), loadStorage: () => initialStorage } : io,
  });
  await orDispose(engine, () => engine.advance(0));
  const timeline = new Timeline(engine, { budget: earlier.budget });
  if (origin) timeline.foresee(inputs, end);
  return timeline;
}
