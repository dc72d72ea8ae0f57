import {
  demandWhole,
  frozenJson,
  type JsonObject,
  MOST_PLAYERS,
  type Scene,
  type TickInput,
} from "tickloom";
import { realClock, type SessionClock } from "./clock.ts";
import type { SecretShelf } from "./secrets.ts";

/** In ticks: the greatest `delay`, and the greatest `window`. */
export const LONGEST_DELAY = 60;
/** In characters: the most that `game` and a scene's name may hold. */
export const LONGEST_LABEL = 1024;
/** In bytes, as JSON. It travels in the message that starts a match. */
const LARGEST_STORAGE = 512 * 1024;

/** How a session plays. Only `game` and `scene` have to be the same on every machine. */
export interface SessionOptions {
  /** Identifies the game's code and scenes. A peer with another is refused. */
  readonly game: string;
  /** The scene that the match starts in. By default, the one that the engine started in. */
  readonly scene?: Scene;
  /** Ticks from a press to its effect, which hide as much lag. 2, or in lockstep as the ping asks. */
  readonly delay?: number;
  /** How many ticks may run on guessed input, 12 by default. 0 is lockstep. */
  readonly window?: number;
  /** How long the match waits for a player, in ms, before it goes on without them. 5000 by default. */
  readonly timeout?: number;
  /** The host starts the match once this many players are there. By default, one for each seat. */
  readonly startWith?: number;
  /** The host's replaces the seed of every scene. */
  readonly seed?: number;
  /** The host's is what the match starts with in `world.storage`. Everyone can read it. */
  readonly storage?: JsonObject;
  /** Where `session.secrets` outlast a reload, such as `sessionStorage`. */
  readonly secrets?: SecretShelf;
  /** For tests, such as a `SimulatedNetwork`'s. */
  readonly clock?: SessionClock;
  /** @internal Replaces the scene's `"players"`. */
  readonly seats?: number;
  /** @internal Steps between two hashes. Every peer has the same. */
  readonly hashEvery?: number;
  /** @internal No tick runs after this one. */
  readonly lastTick?: number;
  /** @internal Replaces the engine's controls: this player's own input for a step. */
  readonly script?: (step: number) => TickInput | undefined;
}

/** @internal The options, checked and with their defaults. */
export type Settings = ReturnType<typeof settingsOf>;

/** @internal */
export function settingsOf(options: SessionOptions, present: Scene) {
  const { scene = present } = options;
  const { window = 12, timeout = 5000, seats = scene.players ?? 1, startWith = seats } = options;
  const { clock = realClock, hashEvery = 30, lastTick = Infinity } = options;
  if (typeof options.game !== "string") throw new Error('A session needs the option "game".');
  if (Math.max(options.game.length, scene.name.length) > LONGEST_LABEL) {
    throw new Error(
      `A session's "game" and its scene's name hold ${LONGEST_LABEL} characters at most.`,
    );
  }
  demandWhole(`A session's "delay"`, options.delay ?? 0, 0, LONGEST_DELAY);
  demandWhole(`A session's "window"`, window, 0, LONGEST_DELAY);
  demandWhole(`A session's "timeout"`, timeout, 100, 3_600_000);
  demandWhole(`A session's "startWith"`, startWith, 1, Math.min(seats, MOST_PLAYERS));
  const storage = sendable(options.storage ?? {});
  const defaulted = { scene, window, timeout, seats, startWith, clock, hashEvery, lastTick };
  return { ...options, ...defaulted, storage };
}

/** A copy, so that the host starts with just what the others are sent. */
function sendable(storage: JsonObject): JsonObject {
  const copy = frozenJson(storage, `A session's "storage"`);
  if (copy?.constructor !== Object) throw new Error(`A session's "storage" holds values by key.`);
  if (new TextEncoder().encode(JSON.stringify(copy)).length > LARGEST_STORAGE) {
    throw new Error(`A session's "storage" holds ${LARGEST_STORAGE / 1024} KiB at most.`);
  }
  return copy as JsonObject;
}
