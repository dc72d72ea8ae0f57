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
  const state = origin
    ? undefined
    : withEngineAt(timeline, start, ({ world }) => writeWorld(world, seed));
  const first = origin ?? timeline.keyframes.first.scene;
  const scenes = [...first.library.scenes]
    .filter(([key, { path, fragment }]) => key === path || fragment !== undefined)
    .map(([, scene]) => scene);

  const isAtEnd = timeline.isOnRecord && engine.tick === timeline.end;
  const { last, checkpoints, fails } = isAtEnd
    ? playedToEnd(timeline, engine)
    : withEngineAt(timeline, timeline.end, (player) => playedToEnd(timeline, player));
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
function playedToEnd(timeline: Timeline, player: Engine) {
  const { engine, end } = timeline;
  const checkpoints = new Map(timeline.checkpoints);
  while (player.tick < end && !player.world.ending) {
    const last = player.tick;
    if (!playsOn(player, timeline)) {
      checkpoints.set(last, hashAt(timeline, last));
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

/** Lends `use` a second engine at the latest keyframe at or before `tick`. The first stays put. */
function withEngineAt<Result>(
  { keyframes, engine }: Timeline,
  tick: number,
  use: (player: Engine) => Result,
): Result {
  const player = resume(keyframes.latestAtOrBefore(tick), engine.simulation.options);
  try {
    return use(player);
  } finally {
    player.world.dispose();
  }
}

function hashAt(timeline: Timeline, tick: number): string {
  return withEngineAt(timeline, tick, (player) => {
    while (player.tick < tick) player.simulation.tick(timeline.inputs.at(player.tick + 1));
    return hashWorld(player.world);
  });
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
