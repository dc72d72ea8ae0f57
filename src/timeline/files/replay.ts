import type { TickInput } from "../../runtime/input/input.ts";
import type { JsonObject } from "../../runtime/json.ts";
import { orDispose } from "../../runtime/live/create-engine.ts";
import { Engine } from "../../runtime/live/engine.ts";
import { combineIo, type Io } from "../../runtime/live/io.ts";
import { addressOf } from "../../scene/library.ts";
import { hashWorld } from "../hash.ts";
import { TICKS_PER_CHECKPOINT, Timeline, type TimelineOptions } from "../timeline.ts";
import { damaged, unpack } from "./container.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { WorldReader } from "./read-world.ts";
import type { OpenOptions } from "./save.ts";
import { decodeState } from "./saved-state.ts";
import { type StoredRecording, storedRecording } from "./schemas.ts";
import { confinedLibrary, openScene } from "./stored-scene.ts";

/** How far `replayRecording` plays, and whom it tells on the way. */
export interface ReplayOptions extends Omit<OpenOptions, "latestScene">, TimelineOptions {
  /** The tick to stop at, if not the end. The rest stays in the timeline as its future. */
  readonly to?: number;
  /** Told before the first tick: that the code has changed, or what it has no place for. */
  onWarning?(message: string): void;
  /** Awaited after each hash that matches, so that a page can draw. It may throw, to give up. */
  onCheckpoint?(tick: number): void | Promise<void>;
}

/** A checkpoint whose hash the replay did not reach. The last one that it did reach is `after`. */
export interface Mismatch {
  readonly tick: number;
  readonly after: number;
  readonly expected: string;
  readonly found: string;
}

/** A recording that has been played, with its history. */
export interface Replay {
  readonly engine: Engine;
  readonly timeline: Timeline;
  /** If set, the engine is at this checkpoint, or where the run stopped short of it. */
  readonly mismatch: Mismatch | undefined;
}

/**
 * Plays a recording in a new engine, checking its hashes. Rejects with a `FileError` if the file
 * cannot be used, and with the `TickError` of a recorded run that ended in one.
 */
export async function replayRecording(
  bytes: Uint8Array,
  {
    host = {},
    file = "recording",
    to = Infinity,
    onWarning,
    onCheckpoint,
    budget,
    io = [],
    backend,
    threads,
  }: ReplayOptions = {},
): Promise<Replay> {
  const { content, binary } = unpack("recording", file, bytes, storedRecording);
  const { start, checkpoints, fails } = content;
  const { inputs, end } = ticksOf(content, file);

  const library = confinedLibrary(host);
  const unplaced: string[] = [];
  const opening = { file, library, unplaced };
  for (const stored of content.scenes) {
    library.scenes.set(addressOf(stored), await openScene(stored, opening));
  }
  const isLoad = "load" in start;
  const saved = isLoad ? undefined : decodeState(file, start.state, binary);
  const scene = await openScene(isLoad ? start.load : start.state.scene, opening, saved);
  const options = { backend, threads, seed: isLoad ? start.seed : start.state.seed };
  const world = saved && new WorldReader(file, saved, unplaced, scene, options).read();
  if (fingerprintOf([scene, ...library.scenes.values()]) !== content.fingerprint) {
    onWarning?.(
      "the code differs from the code that made this recording, or is built differently.",
    );
  }
  for (const line of new Set(unplaced)) onWarning?.(`left out: ${line}`);

  let replaying = true;
  const watching = { ...options, io: spectator(io, isLoad ? start.storage : {}, () => replaying) };
  const engine = world ? new Engine(scene, watching, world) : new Engine(scene, watching);
  return orDispose(engine, async () => {
    await engine.advance(0);
    const timeline = new Timeline(engine, { budget });
    timeline.foresee(inputs, end);
    const mismatch = await playThrough(engine, checkpoints, to, onCheckpoint);
    if (!mismatch && fails && to > checkpoints[checkpoints.length - 1][0]) await engine.advance(1);
    replaying = false;
    return { engine, timeline, mismatch };
  });
}

/** Each input's tick, and the last tick to run. A file cannot ask for more ticks than it vouches for. */
function ticksOf({ start, inputs, checkpoints, fails }: StoredRecording, file: string) {
  const first = "load" in start ? 0 : start.state.globals.tick;
  let end = first;
  for (const [tick] of checkpoints) {
    if (tick < end || tick > end + TICKS_PER_CHECKPOINT)
      throw damaged(file, "a checkpoint is missing.");
    end = tick;
  }
  if (fails) end++;
  let tick = first;
  const numbered = inputs.map(([gap, input]): [number, TickInput] => {
    tick += gap;
    return [tick, input];
  });
  if (tick > end) throw damaged(file, "it has input after its end.");
  return { inputs: numbered, end };
}

async function playThrough(
  engine: Engine,
  checkpoints: StoredRecording["checkpoints"],
  to: number,
  onCheckpoint: ReplayOptions["onCheckpoint"],
): Promise<Mismatch | undefined> {
  for (const [tick, expected] of checkpoints) {
    const after = engine.tick;
    await engine.advance(Math.min(tick, to) - after);
    if (to < tick && engine.tick >= to) break;
    const found = hashWorld(engine.world);
    if (found !== expected) return { tick, after, expected, found };
    await onCheckpoint?.(tick);
  }
  return undefined;
}

/** IO that sees the replay but gives it no input and keeps nothing of it. */
function spectator(io: Io | readonly Io[], storage: JsonObject, isReplaying: () => boolean): Io {
  const combined = combineIo(...[io].flat());
  return {
    ...combined,
    loadStorage: () => storage,
    saveStorage: (change) => isReplaying() || combined.saveStorage?.(change),
    pollInput: (engine) => isReplaying() || combined.pollInput?.(engine),
  };
}
