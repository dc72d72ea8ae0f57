import type { Io, Json, JsonObject } from "tickloom";
import type { InputScript } from "./script.ts";
import { ScriptedInput } from "./scripted-input.ts";

/** The options of `headlessIo`. */
export interface HeadlessOptions {
  /** From `parseInputScript`, or written in code: `{ inputs: [{ tick: 1, press: "KeyD" }] }`. */
  readonly script?: InputScript;
  /** Persistent values from an earlier visit, by key. */
  readonly storage?: JsonObject;
  /** Frames in a second of `advance`. */
  readonly frameRate?: number;
}

/** An IO for tests and tools, which needs no page. */
export interface HeadlessIo extends Io {
  /** The clock, in ms. */
  readonly now: number;
  /** The persistent values as they stand, by key. The next engine on this IO starts with them. */
  readonly storage: JsonObject;
  /** How many entries of the script have not been delivered yet. */
  readonly remainingInputs: number;
  /** Gives `engine.run` one frame, `ms` after the last. */
  frame(ms?: number): void;
  /** Lets `ms` pass in even frames. */
  advance(ms: number): void;
}

/** An outside with no screen: time passes only when told to, and storage lives in memory. */
export function headlessIo(options: HeadlessOptions = {}): HeadlessIo {
  const { script = { inputs: [] }, storage = {}, frameRate = 60 } = options;
  const input = new ScriptedInput(script);
  const kept = new Map<string, Json | undefined>(Object.entries(storage));
  const requests: ((now: number) => void)[] = [];
  let now = 0;
  let running = false;

  function callBack(): void {
    for (const callback of requests.splice(0)) callback(now);
    running = requests.length > 0;
  }

  function frameAt(time: number): void {
    // An engine counts time from its first frame, so that one comes before any has passed.
    if (!running) callBack();
    now = time;
    callBack();
  }

  return {
    get now() {
      return now;
    },
    get storage() {
      return Object.fromEntries(kept);
    },
    get remainingInputs() {
      return input.remaining;
    },
    frame: (ms = 1000 / frameRate) => frameAt(now + ms),
    advance(ms) {
      const start = now;
      const frames = Math.max(1, Math.round((ms * frameRate) / 1000));
      for (let frame = 1; frame <= frames; frame++) frameAt(start + (ms * frame) / frames);
    },
    requestFrame: (callback) => requests.push(callback),
    loadStorage: () => Object.fromEntries(kept),
    saveStorage({ key, value, merge }) {
      const old = kept.get(key);
      const merged = old === undefined || value === undefined ? undefined : merge?.(old, value);
      if (value === undefined) kept.delete(key);
      else kept.set(key, merged === undefined ? value : merged);
    },
    onReset: (engine) => input.onReset(engine),
    onTickEnd: (engine) => input.onTickEnd(engine),
    pollInput: (engine) => input.pollInput(engine),
  };
}
