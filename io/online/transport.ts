/** The most bytes in one message on each channel. `send` throws beyond them. */
export const MAX_MESSAGE_BYTES = { reliable: 16 * 1024 * 1024, unreliable: 1200 } as const;

/**
 * How a message travels. On `"reliable"`, a peer's messages arrive once each and in order, for as long as that peer
 * stays connected. On `"unreliable"` they may be lost, repeated or out of order.
 */
export type Channel = keyof typeof MAX_MESSAGE_BYTES;

/** Someone in a room. The room hands out ids and seats, so every member sees the same ones and none can claim another's. */
export interface Member {
  /** Counts from 1, in order of arrival. It outlasts a reload or a dropped link, and is never given to anyone else. */
  readonly id: number;
  /** The player whom this member plays, from 1, or 0 for a spectator. It stays the same until the member leaves. */
  readonly player: number;
  /** What the member calls themself. It is text from a stranger. */
  readonly name: string;
}

/** What a transport tells its user. It never calls back from inside one of its own methods. */
export interface TransportListener {
  /**
   * Messages can now pass to and from `peer`: it is new, or one of you is back after `onDisconnect` or a reload.
   * Both ends hear this, and nothing sent before it arrives after it.
   */
  onConnect?(peer: Member): void;
  /** The link to `peer` is down, at either end, and messages on their way may be lost. It keeps its seat, and may be back. */
  onDisconnect?(peer: Member): void;
  /** `peer` is gone for good, and its seat may go to a newcomer. If it was connected, `onDisconnect` came first. */
  onLeave?(peer: Member): void;
  /** A message has arrived. `from` is its true sender; the bytes are whatever they chose, and are yours to keep. */
  onMessage?(from: Member, bytes: Uint8Array, channel: Channel): void;
  /** This end is out of the room for good, other than by its own `close`. `reason` is a sentence for the player. */
  onClose?(reason: string): void;
}

/** One member's links to the others in a room. It carries bytes, and knows nothing of ticks. */
export interface Transport {
  /** The member at this end. */
  readonly self: Member;
  /** The other members, in order of id, whether connected or not. */
  readonly peers: readonly Member[];
  /** False while this end knows that it is the one cut off. It then waits, and does not play on alone. */
  readonly isOnline?: boolean;
  /** Whether messages can pass to and from that peer now. */
  isConnected(id: number): boolean;
  /** Sends a copy of `bytes` to one peer. It does nothing if the peer is not connected. */
  send(to: number, bytes: Uint8Array, channel: Channel): void;
  /** Starts telling `listener` what happens from now on, and returns a function that stops. */
  listen(listener: TransportListener): () => void;
  /** Has nothing more to do with a peer, such as one that sent nonsense. Each of the two hears that the other has left. */
  drop(id: number): void;
  /** Leaves the room for good, and gives up the seat. */
  close(): void;
}
