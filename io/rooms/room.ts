import {
  type Channel,
  MAX_MESSAGE_BYTES,
  type Member,
  type Transport,
  type TransportListener,
} from "../online/transport.ts";
import { PeerLink } from "./peer-link.ts";
import {
  Hello,
  LONGEST_NAME,
  lineOf,
  MOST_MEMBERS,
  PROTOCOL_VERSION,
  type Presence,
  ROOM_CODE,
  randomCode,
  type ServerMessage,
  type Welcome,
} from "./protocol.ts";
import { ServerLink } from "./server-link.ts";

/** Which room `joinRoom` asks for, and as whom. */
export interface RoomOptions {
  /** Where `tickloom serve` listens, such as `wss://example.com/rooms/`. There is no default. */
  readonly server: string | URL;
  /** From an invitation. Left out, a new room is opened, with a code that cannot be guessed. */
  readonly code?: string;
  /** Opens the room `code` if there is none. Such a code must be as hard to guess as a new one. */
  readonly create?: boolean;
  /** The game's identity. A room admits only those who give the same one as its first member. */
  readonly game: string;
  /** How many seats the game has. Whoever finds them taken is a spectator. */
  readonly players: number;
  /** What the others see. It is cut to 32 characters. */
  readonly name?: string;
  readonly spectate?: boolean;
  /** The `key` of an earlier visit, to get the same seat back after a reload. */
  readonly key?: string;
  /** False keeps all of this member's traffic on the relay, so that no peer learns their address. */
  readonly direct?: boolean;
  /** For Node 20, which has none: the `WebSocket` of the package `ws`. */
  readonly WebSocket?: new (
    url: URL,
  ) => object;
}

/** A place in a room: a transport that goes direct where it can, and through the relay where it cannot. */
export interface Room extends Transport {
  /** Whoever has it can join. */
  readonly code: string;
  /** Whoever has it can take this seat, so keep it to this tab. */
  readonly key: string;
  /** False while the link to the server is down. It is tried again and again. */
  readonly isOnline: boolean;
  /** Whether inputs for that peer now go over WebRTC. */
  isDirect(id: number): boolean;
  /** @internal Closes the links but keeps the seat for a while, as a reload does. */
  suspend(): void;
}

/**
 * Joins a room, or opens one. If the server refuses, it rejects with a sentence for the player.
 * Listen to the room, or give it to a session, before you await anything else.
 */
export function joinRoom(options: RoomOptions): Promise<Room> {
  return new Promise((resolve, reject) => {
    if (options.code !== undefined && !ROOM_CODE.test(options.code)) {
      throw new Error("This link is not whole: a room's code has 32 letters and digits.");
    }
    new Membership(options, { resolve, reject });
  });
}

interface Peer {
  readonly member: Member;
  link?: PeerLink;
}

class Membership implements Room {
  readonly code: string;
  readonly key: string;
  self: Member = { id: 0, player: 0, name: "" };
  readonly #server: ServerLink;
  readonly #peers = new Map<number, Peer>();
  readonly #dropped = new Set<number>();
  readonly #listeners = new Set<TransportListener>();
  #iceServers: Welcome["iceServers"] = null;

  constructor(
    private readonly options: RoomOptions,
    private readonly joining: { resolve(room: Room): void; reject(error: Error): void },
  ) {
    const { code = randomCode(), key = randomCode(), name = "", spectate = false } = options;
    this.code = code;
    this.key = key;
    const hello: Hello = {
      type: "hello",
      version: PROTOCOL_VERSION,
      intent: options.code === undefined || options.create ? "open" : "join",
      key,
      game: options.game,
      players: options.players,
      name: name.slice(0, LONGEST_NAME),
      spectate,
    };
    const [issue] = Hello.safeParse(hello).error?.issues ?? [];
    if (issue) throw new Error(`joinRoom: ${unfit(String(issue.path[0]))}`);
    const Socket = (options.WebSocket ?? WebSocket) as typeof WebSocket;
    this.#server = new ServerLink(urlOf(options.server, code), hello, Socket, {
      onMessage: (message) => this.#follow(message),
      onFrame: (frame) => this.#linkOn(lineOf(frame))?.receive(frame),
      onDown: () => this.#disconnectAll(),
      onEnd: (reason) => {
        joining.reject(new Error(reason));
        this.#disconnectAll();
        this.#tell((listener) => listener.onClose?.(reason));
      },
    });
  }

  get peers(): Member[] {
    return [...this.#peers.values()].map(({ member }) => member).sort((a, b) => a.id - b.id);
  }

  get isOnline(): boolean {
    return this.#server.isUp;
  }

  isConnected(id: number): boolean {
    return this.#peers.get(id)?.link !== undefined;
  }

  isDirect(id: number): boolean {
    return this.#peers.get(id)?.link?.isDirect ?? false;
  }

  send(to: number, bytes: Uint8Array, channel: Channel): void {
    const most = MAX_MESSAGE_BYTES[channel];
    if (bytes.length > most) {
      throw new RangeError(`The ${channel} channel takes ${most} bytes, not ${bytes.length}.`);
    }
    this.#peers.get(to)?.link?.send(bytes, channel);
  }

  listen(listener: TransportListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  drop(id: number): void {
    if (!this.#peers.has(id) || this.#dropped.has(id)) return;
    this.#dropped.add(id);
    this.#server.tell({ type: "drop", id });
    queueMicrotask(() => this.#remove(id));
  }

  close(): void {
    this.#server.tell({ type: "leave" });
    this.suspend();
  }

  suspend(): void {
    this.#listeners.clear();
    this.#server.close();
    this.#disconnectAll();
  }

  #follow(message: ServerMessage): void {
    if (message.type === "member") this.#update(message.member);
    else if (message.type === "left") this.#remove(message.id);
    else if (message.type === "welcome") {
      if (this.self.id === 0) this.self = memberOf(message.self);
      this.#iceServers = this.options.direct === false ? null : message.iceServers;
      for (const id of this.#peers.keys()) {
        if (!message.peers.some((peer) => peer.id === id)) this.#remove(id);
      }
      for (const peer of message.peers) this.#update(peer);
      this.joining.resolve(this);
    }
  }

  #update(presence: Presence): void {
    const { id, line } = presence;
    // The server may not have heard, if the link to it was down.
    if (this.#dropped.has(id)) this.#server.tell({ type: "drop", id });
    if (this.#dropped.has(id) || (!this.#peers.has(id) && this.#peers.size >= MOST_MEMBERS)) return;
    const peer = this.#peers.get(id) ?? { member: memberOf(presence) };
    const { member } = peer;
    this.#peers.set(id, peer);
    this.#disconnect(peer);
    if (line === 0 || !this.isOnline) return;
    peer.link = new PeerLink(this.#server, line, {
      deliver: (bytes, channel) => {
        if (!this.#dropped.has(id)) this.#tell((it) => it.onMessage?.(member, bytes, channel));
      },
      fail: () => this.drop(id),
    });
    // A spectator is in no hurry, and need not learn where the players are.
    if (this.#iceServers && member.player > 0 && this.self.player > 0) {
      peer.link.tryDirect(this.#iceServers, this.self.id > id);
    }
    this.#tell((listener) => listener.onConnect?.(member));
  }

  #remove(id: number): void {
    const peer = this.#peers.get(id);
    if (!peer) return;
    this.#disconnect(peer);
    this.#peers.delete(id);
    this.#tell((listener) => listener.onLeave?.(peer.member));
  }

  #disconnect(peer: Peer): void {
    if (!peer.link) return;
    peer.link.close();
    peer.link = undefined;
    this.#tell((listener) => listener.onDisconnect?.(peer.member));
  }

  #disconnectAll(): void {
    for (const peer of this.#peers.values()) this.#disconnect(peer);
  }

  #linkOn(line: number): PeerLink | undefined {
    for (const { link } of this.#peers.values()) if (link?.line === line) return link;
    return undefined;
  }

  #tell(call: (listener: TransportListener) => void): void {
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) call(listener);
  }
}

/** The server would only say that it could not read the greeting. */
function unfit(option: string): string {
  const wanted: Record<string, string> = {
    game: "1 to 128 letters, digits or signs, with no space",
    players: `a whole number from 1 to ${MOST_MEMBERS}`,
    key: "the key of an earlier room",
    spectate: "true or false",
  };
  return `"${option}" must be ${wanted[option]}.`;
}

function memberOf({ id, player, name }: Presence): Member {
  return { id, player, name };
}

/** `server` may start with `http`, and may lack its last slash. */
function urlOf(server: string | URL, code: string): URL {
  const url = new URL(server);
  url.protocol = url.protocol.replace("http", "ws");
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${code}`;
  url.search = url.hash = "";
  return url;
}
