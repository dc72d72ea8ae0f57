import { MOST_MEMBERS } from "../rooms/protocol.ts";

/** What a relay allows. Each default is well above what a real match needs. */
export interface RelayLimits {
  /** At the limit, the room that has been deserted longest makes way for a new one. */
  readonly rooms: number;
  /** Players and spectators in one room. 16 is also the most. */
  readonly members: number;
  /** Open connections, in a room or not. */
  readonly connections: number;
  /** A connection that sends more is ended. */
  readonly messagesPerSecond: number;
  /** A connection that sends more is not read until the next second. */
  readonly bytesPerSecond: number;
  /** Bytes that may wait for one slow reader, before its connection is cut. */
  readonly backlog: number;
  /** The same for all readers together. */
  readonly totalBacklog: number;
  /** Seconds for a new connection to say who it is. */
  readonly helloSeconds: number;
  /** Seconds that a seat is kept for a member who is away while others are there. */
  readonly seatSeconds: number;
  /** Seconds that a room keeps its seats while everyone is away, as when its host is sending the link from a phone. */
  readonly desertedSeconds: number;
}

export const DEFAULT_LIMITS: RelayLimits = {
  rooms: 1000,
  members: MOST_MEMBERS,
  connections: 4000,
  messagesPerSecond: 4000,
  bytesPerSecond: 4 * 2 ** 20,
  backlog: 2 ** 20,
  totalBacklog: 128 * 2 ** 20,
  helloSeconds: 5,
  seatSeconds: 60,
  desertedSeconds: 600,
};

/** A limit of NaN, as from a missing environment variable, would never be reached. */
export function limitsFrom(given: Partial<RelayLimits> = {}): RelayLimits {
  const limits = { ...DEFAULT_LIMITS };
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    if (!(value >= 0)) throw new Error(`createRelay: the limit "${name}" cannot be ${value}.`);
    limits[name as keyof RelayLimits] = value;
  }
  if (limits.members > MOST_MEMBERS) {
    throw new Error(`A room holds at most ${MOST_MEMBERS} members, not ${limits.members}.`);
  }
  return limits;
}
