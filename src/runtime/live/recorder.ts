import type { TickInput } from "../input/input.ts";

/** Follows live play, as a timeline does, and may have input on record for it. */
export interface Recorder {
  /** The input of the next tick, if the engine has been rewound and that tick is on record. */
  recordedInput?(): TickInput | undefined;
  /** A live tick is about to run, which discards any future. */
  beforeLiveTick?(input: TickInput): void;
  /** A tick, live or recorded, is over, with any scene load that it asked for. */
  afterTick?(): void;
  /** The world is about to be stopped from outside, which no tick would reproduce. */
  beforeStop?(): void;
  /** The world was changed in a way that no tick would reproduce, so history starts here. */
  restart?(): void;
  stepBack?(ticks: number): void;
}
