import type { EmittedEvent } from "../definitions/events.ts";
import type { JsonObject } from "../json.ts";
import type { StorageChange } from "../state/storage.ts";
import type { Engine } from "./engine.ts";

/** What IO needs to draw one frame. */
export interface Frame {
  /** How many ticks this frame ran. */
  readonly ticks: number;
  /** Where to draw between the state before the last tick (0) and the present one (1). */
  readonly alpha: number;
}

/** The outside of a game. It supplies input and reads the world, but never writes it. */
export interface Io {
  /** The clock of `engine.run`: calls back once, at the next frame, with the time in ms. */
  requestFrame?(callback: (now: number) => void): void;
  /** The persistent values kept so far. Asked once, before the first scene loads. */
  loadStorage?(): JsonObject;
  /** Called by live play only: never by a seek or a replay. */
  saveStorage?(change: StorageChange): void;
  /** The world was replaced or jumped: the start, a scene load or a seek. */
  onReset?(engine: Engine): void;
  /** The moment to set `engine.controls` and to `engine.send`. Also called while the world waits. */
  pollInput?(engine: Engine): void;
  /** A tick is about to change the world. */
  onTickStart?(engine: Engine): void;
  /** With the events of each played tick, and of the first scene's load. The list is reused. */
  onTickEnd?(engine: Engine, events: readonly EmittedEvent[]): void;
  onFrameEnd?(engine: Engine, frame: Frame): void;
  /** The run ended or failed. A seek can bring it back to life. */
  onEngineStop?(engine: Engine): void;
}

/** One IO that passes every call to each of `parts`, in order. The first clock is the clock. */
export function combineIo(...parts: readonly Io[]): Io {
  const clock = parts.find((part) => part.requestFrame);
  return {
    requestFrame: clock?.requestFrame?.bind(clock),
    loadStorage: () => Object.assign({}, ...parts.map((part) => part.loadStorage?.())),
    saveStorage(change) {
      for (const part of parts) part.saveStorage?.(change);
    },
    onReset(engine) {
      for (const part of parts) part.onReset?.(engine);
    },
    pollInput(engine) {
      for (const part of parts) part.pollInput?.(engine);
    },
    onTickStart(engine) {
      for (const part of parts) part.onTickStart?.(engine);
    },
    onTickEnd(engine, events) {
      for (const part of parts) part.onTickEnd?.(engine, events);
    },
    onFrameEnd(engine, frame) {
      for (const part of parts) part.onFrameEnd?.(engine, frame);
    },
    onEngineStop(engine) {
      for (const part of parts) part.onEngineStop?.(engine);
    },
  };
}
