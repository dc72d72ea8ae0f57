import { messageOf } from "tickloom";
import type { SessionClock } from "../clock.ts";
import { type Channel, MAX_MESSAGE_BYTES, type Member, type Transport } from "../transport.ts";
import { Reader } from "../wire/bytes.ts";
import type { InputCodec } from "../wire/input-codec.ts";
import {
  type Foreign,
  type Message,
  type MessageOf,
  readMessage,
  writeMessage,
} from "../wire/messages.ts";
import { PACKET, type Packet, readPacket } from "../wire/packet.ts";
import { Link } from "./link.ts";

/** What one peer may send, in bytes: a second, and at once. A snapshot fits, as does a frozen tab's backlog. */
const BYTES_PER_SECOND = 1024 * 1024;
const BURST_BYTES = 2 * MAX_MESSAGE_BYTES.reliable;
/** A message counts as at least this long, which allows about a thousand a second. */
const LEAST_COST = 1024;
/** Different controls that one peer may name. Each could stay in the world. */
const MOST_CONTROLS = 1024;

/** Another member of the room, and what this machine knows of it. */
export class Peer {
  link: Link;
  /** The last that it sent. */
  status: MessageOf<"status"> | undefined;
  /** Whether that came over the present connection, and shows the same game. */
  isGreeted = false;
  /** Why the two cannot play together. */
  refusal: string | undefined;
  /** Messages about the roster, which wait their turn. */
  readonly inbox: Message[] = [];
  readonly claims: MessageOf<"hash" | "desync">[] = [];
  /** The status that it was last sent, as JSON. */
  toldStatus = "";
  wantsSnapshot = false;
  /** On the watchdog's clock. */
  welcomedAt = -Infinity;
  heardAt = 0;
  connectedAt = 0;
  readonly controls = new Set<string>();
  budget = { bytes: BURST_BYTES, at: 0 };

  constructor(
    readonly member: Member,
    readonly newLink: () => Link,
  ) {
    this.link = newLink();
  }

  get id(): number {
    return this.member.id;
  }
}

/** Whoever the mesh hands its checked messages to. What it throws ends the sender's connection. */
export interface MeshListener {
  onMessage(peer: Peer, message: Message | Foreign): void;
  onPacket(peer: Peer, packet: Packet): void;
  /** After each message. */
  onActivity(): void;
  onClose(reason: string): void;
}

/** The door of a session: it keeps a `Peer` for each member, and lets in only well-formed messages. */
export class Mesh {
  bytesSent = 0;
  /** By id, the members that this machine has dropped, and why. */
  readonly shunned = new Map<number, string>();
  readonly #peers = new Map<number, Peer>();
  readonly #stopListening: () => void;

  constructor(
    readonly transport: Transport,
    private readonly codec: InputCodec,
    private readonly clock: SessionClock,
    private readonly listener: MeshListener,
  ) {
    const regreet = (member: Member) => {
      const peer = this.#admit(member);
      if (peer) Object.assign(peer, { isGreeted: false, toldStatus: "", wantsSnapshot: false });
    };
    for (const member of transport.peers) this.#admit(member);
    this.#stopListening = transport.listen({
      onConnect: regreet,
      onDisconnect: regreet,
      onLeave: ({ id }) => this.#peers.delete(id),
      onMessage: (from, bytes, channel) => this.#receive(from, bytes, channel),
      onClose: (reason) => listener.onClose(reason),
    });
  }

  /** In order of id. */
  get peers(): Peer[] {
    return this.transport.peers.flatMap((member) => this.#admit(member) ?? []);
  }

  /** Undefined for one that has left. */
  peer(id: number): Peer | undefined {
    return this.#peers.get(id);
  }

  /** Gives false if the message is too large to send. */
  send(to: readonly Peer[], message: Message): boolean {
    const bytes = writeMessage(message, this.codec);
    if (bytes.length > MAX_MESSAGE_BYTES.reliable) return false;
    for (const { id } of to) this.#send(id, bytes, "reliable");
    return true;
  }

  drop({ id }: Peer, reason: string): void {
    this.#peers.delete(id);
    this.shunned.set(id, reason);
    this.transport.drop(id);
  }

  close(): void {
    this.#stopListening();
    this.transport.close();
  }

  #admit(member: Member): Peer | undefined {
    const { id } = member;
    if (!this.#peers.has(id) && !this.shunned.has(id)) {
      const newLink = () =>
        new Link(this.codec, (bytes, channel) => this.#send(id, bytes, channel));
      this.#peers.set(id, new Peer(member, newLink));
    }
    return this.#peers.get(id);
  }

  #send(id: number, bytes: Uint8Array, channel: Channel): void {
    if (!this.transport.isConnected(id)) return;
    this.bytesSent += bytes.length;
    this.transport.send(id, bytes, channel);
  }

  #receive(from: Member, bytes: Uint8Array, channel: Channel): void {
    const peer = this.#admit(from);
    if (!peer) return;
    try {
      this.#charge(peer, bytes.length);
      const reader = new Reader(bytes);
      if (bytes[0] >= PACKET) {
        // Another game's packets cannot be read, and one may overtake the status that says which it is.
        if (peer.isGreeted)
          this.listener.onPacket(peer, checked(peer, readPacket(reader, this.codec)));
      } else if (channel === "reliable")
        this.listener.onMessage(peer, readMessage(reader, this.codec));
      else throw new Error("it came on the wrong channel.");
    } catch (error) {
      this.drop(peer, `It sent a malformed message: ${messageOf(error)}`);
    }
    this.listener.onActivity();
  }

  #charge(peer: Peer, size: number): void {
    const at = this.clock.now();
    const earned = ((at - peer.budget.at) * BYTES_PER_SECOND) / 1000;
    const bytes = Math.min(BURST_BYTES, peer.budget.bytes + earned) - Math.max(size, LEAST_COST);
    if (bytes < 0) throw new Error("it is one of too many.");
    peer.budget = { bytes, at };
  }
}

function checked({ controls }: Peer, packet: Packet): Packet {
  for (const [, input] of packet.entries) {
    for (const name in input.controls) controls.add(name);
  }
  if (controls.size > MOST_CONTROLS) throw new Error(`it names over ${MOST_CONTROLS} controls.`);
  return packet;
}
