import type { Engine } from "../../runtime/live/engine.ts";
import { hashWorld } from "../hash.ts";
import { resume } from "../restore.ts";
import { TICKS_PER_CHECKPOINT, type Timeline } from "../timeline.ts";
import { pack } from "./container.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { type StoredRecording, storedRecording } from "./schemas.ts";
import { storeScene } from "./stored-scene.ts";
import { storeSeed, writeWorld } from "./write-world.ts";

/** A timeline from its start to its end as the bytes of a file: scenes, inputs and checkpoints. */
export function saveRecording(timeline: Timeline): Uint8Array {
  const { engine, start } = timeline;
  engine.live.demandIdle("save a recording");
  const { seed } = engine.simulation.options;
  const origin = start === 0 ? engine.origin : undefined;
  const state = origin ? undefined : writeWorld(engineAt(timeline, start).world, seed);
  const first = origin ?? timeline.keyframes.first.scene;
  const scenes = [...first.library.scenes]
    .filter(([key, { path }]) => key === path)
    .map(([, scene]) => scene);

  const { last, checkpoints, fails } = playedToEnd(timeline);
  const inputs = timeline.inputs.entries().filter(([tick]) => tick <= last + (fails ? 1 : 0));
  const recording = {
    fingerprint: fingerprintOf([first, ...scenes]),
    start: state
      ? { state: state.stored }
      : { load: storeScene(first), seed: storeSeed(seed), storage: engine.initialStorage },
    scenes: scenes.map(storeScene),
    inputs: inputs.map(([tick, input], index) => [tick - (inputs[index - 1]?.[0] ?? start), input]),
    checkpoints: [...checkpoints].sort(([a], [b]) => a - b),
    fails,
  } as StoredRecording;
  return pack("recording", recording, state?.binary ?? [], storedRecording);
}

/**
 * The last whole tick, the hashes up to it, and whether the tick after it throws. After a hot reload,
 * or a replay that stopped early, the end of history has never run, and may now end or fail sooner.
 */
function playedToEnd(timeline: Timeline) {
  const { engine, end } = timeline;
  const checkpoints = new Map(timeline.checkpoints);
  const isThere = timeline.isOnRecord && engine.tick === end;
  const player = isThere ? engine : engineAt(timeline, end);
  while (player.tick < end && !player.world.ending) {
    const last = player.tick;
    if (!playsOn(player, timeline)) {
      checkpoints.set(last, hashWorld(playedTo(timeline, last).world));
      return { last, checkpoints, fails: true };
    }
    if (player.tick % TICKS_PER_CHECKPOINT === 0 && !checkpoints.has(player.tick)) {
      checkpoints.set(player.tick, hashWorld(player.world));
    }
  }
  checkpoints.set(player.tick, hashWorld(player.world));
  const fails = engine.status === "failed" && engine.tick === end + 1;
  return { last: player.tick, checkpoints, fails };
}

/** A second engine at the latest keyframe at or before `tick`, which leaves the first where it is. */
function engineAt({ keyframes, engine }: Timeline, tick: number): Engine {
  return resume(keyframes.latestAtOrBefore(tick), engine.simulation.options);
}

function playedTo(timeline: Timeline, tick: number): Engine {
  const player = engineAt(timeline, tick);
  while (player.tick < tick) player.simulation.tick(timeline.inputs.at(player.tick + 1));
  return player;
}

/** Runs the next tick on record. Gives false if it throws. */
function playsOn(player: Engine, { inputs }: Timeline): boolean {
  try {
    player.simulation.tick(inputs.at(player.tick + 1));
  } catch {
    return false;
  }
  if (player.world.nextScene === undefined) return true;
  throw new Error(
    `Cannot write this recording yet: tick ${player.tick} loads a scene that has not been read. Play past that tick first.`,
  );
}
