import type { Json } from "../json.ts";
import type { World } from "../world.ts";
import type { Frame } from "./io.ts";

/** Runs an engine's ticks in place of live play, for a match that other machines take part in. */
export interface MatchDriver {
  /** This machine's seat, or 0 while it has none. */
  readonly player: number;
  /** What only this machine knows of the match. */
  readonly secrets: { get(name: string): Json | undefined; set(name: string, value: Json): void };
  /** Gives `listener` the world that no rollback can change, whenever that has moved on. */
  onConfirmed(listener: (world: World) => void): () => void;
  /** Runs the ticks that are due by `now`, in ms. */
  frame(now: number): Frame;
  /** The match so far as a file, once it has begun. */
  recording(): Uint8Array | undefined;
  /** Leaves the match, and gives the engine back to live play. */
  leave(): void;
}
