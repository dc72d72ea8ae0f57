import type { TickInput } from "../../runtime/input/input.ts";
import type { JsonObject } from "../../runtime/json.ts";
import type { Engine } from "../../runtime/live/engine.ts";
import type { WorldOptions } from "../../runtime/world.ts";
import type { Scene } from "../../scene/scene.ts";
import { hashWorld } from "../hash.ts";
import { resume } from "../restore.ts";
import type { Snapshot } from "../snapshot.ts";
import { TICKS_PER_CHECKPOINT, type Timeline } from "../timeline.ts";
import { pack } from "./container.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { type StoredRecording, storedRecording } from "./schemas.ts";
import { storeScene } from "./stored-scene.ts";
import { storeSeed, writeWorld } from "./write-world.ts";

/** A run, as a recording holds it. */
export interface RunOnRecord {
  readonly start: Snapshot | { readonly scene: Scene; readonly storage: JsonObject };
  readonly options: WorldOptions;
  readonly inputs: readonly (readonly [tick: number, input: TickInput])[];
  readonly checkpoints: ReadonlyMap<number, string>;
  /** Whether the tick after the last checkpoint throws. */
  readonly fails: boolean;
  /** A save of the last tick, for a run that a replay might not reproduce. */
  readonly endState?: Uint8Array;
}

/**
 * A timeline from its start to its end as the bytes of a file: scenes, inputs and checkpoints.
 * In an online match, it is the match so far.
 */
export function saveRecording(timeline: Timeline): Uint8Array {
  const { engine } = timeline;
  engine.live.demandIdle("save a recording");
  const match = engine.live.match?.recording();
  if (match) return match;
  const scene = timeline.start === 0 ? engine.origin : undefined;
  const isAtEnd = timeline.isOnRecord && engine.tick === timeline.end;
  const { last, checkpoints, fails } = isAtEnd
    ? playedToEnd(timeline, engine)
    : withEngineAt(timeline, timeline.end, (player) => playedToEnd(timeline, player));
  return packRecording({
    start: scene ? { scene, storage: engine.initialStorage } : timeline.keyframes.first,
    options: engine.simulation.options,
    inputs: timeline.inputs.entries().filter(([tick]) => tick <= last + (fails ? 1 : 0)),
    checkpoints,
    fails,
  });
}

export function packRecording(run: RunOnRecord): Uint8Array {
  const { start, options, inputs, checkpoints, fails, endState } = run;
  const scenes = [...start.scene.library.scenes]
    .filter(([key, { path, fragment }]) => key === path || fragment !== undefined)
    .map(([, scene]) => scene);
  const { stored, binary, first } = storeStart(start, options);
  const recording = {
    fingerprint: fingerprintOf([start.scene, ...scenes]),
    start: stored,
    scenes: scenes.map(storeScene),
    inputs: inputs.map(([tick, input], index) => [tick - (inputs[index - 1]?.[0] ?? first), input]),
    checkpoints: [...checkpoints].sort(([a], [b]) => a - b),
    fails,
    endState: endState?.length,
  } as StoredRecording;
  return pack("recording", recording, endState ? [...binary, endState] : binary, storedRecording);
}

function storeStart(start: RunOnRecord["start"], options: WorldOptions) {
  const { seed } = options;
  if ("storage" in start) {
    const stored = { load: storeScene(start.scene), seed: storeSeed(seed), storage: start.storage };
    return { stored, binary: [], first: 0 };
  }
  const { world } = resume(start, options);
  try {
    const { stored, binary } = writeWorld(world, seed);
    // They may be views of the world's memory.
    return {
      stored: { state: stored },
      binary: binary.map((part) => part.slice()),
      first: start.tick,
    };
  } finally {
    world.dispose();
  }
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
