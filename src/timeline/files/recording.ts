import type { Engine } from "../../runtime/engine.ts";
import { hashWorld } from "../hash.ts";
import { resume } from "../restore.ts";
import type { Timeline } from "../timeline.ts";
import { pack } from "./container.ts";
import { fingerprintOf } from "./fingerprint.ts";
import type { StoredRecording } from "./schemas.ts";
import { storeScene } from "./stored-scene.ts";
import { writeWorld } from "./write-world.ts";

/** A timeline from its start to its end as the bytes of a file: scenes, inputs and checkpoints. */
export function saveRecording(timeline: Timeline): Uint8Array {
  const { engine, start, end } = timeline;
  engine.driver.demandIdle("save a recording");
  const { seed } = engine.simulation.options;
  const origin = start === 0 ? engine.origin : undefined;
  const state = origin ? undefined : writeWorld(engineAt(timeline, start).world, seed);
  const first = origin ?? timeline.keyframes.first.scene;
  const scenes = [...first.library.scenes]
    .filter(([key, { path }]) => key === path)
    .map(([, scene]) => scene);

  const fails = engine.status === "failed" && engine.tick === end + 1;
  const last = timeline.isOnRecord && engine.tick === end ? engine : engineAt(timeline, end);
  const checkpoints = new Map([...timeline.checkpoints, [end, hashWorld(last.world)]]);
  const inputs = timeline.inputs.entries().filter(([tick]) => fails || tick <= end);
  const recording = {
    fingerprint: fingerprintOf([first, ...scenes]),
    start: state
      ? { state: state.stored }
      : { load: storeScene(first), seed, storage: engine.initialStorage },
    scenes: scenes.map(storeScene),
    inputs: inputs.map(([tick, input], index) => [tick - (inputs[index - 1]?.[0] ?? start), input]),
    checkpoints: [...checkpoints].sort(([a], [b]) => a - b),
    fails,
  } as StoredRecording;
  return pack("recording", recording, state?.binary ?? []);
}

/** A second engine at a tick on record, which leaves the first where it is. */
function engineAt(timeline: Timeline, tick: number): Engine {
  const engine = resume(
    timeline.keyframes.latestAtOrBefore(tick),
    timeline.engine.simulation.options,
  );
  while (engine.tick < tick) engine.simulation.tick(timeline.inputs.at(engine.tick + 1));
  return engine;
}
