import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type ServerOptions, type WebSocket, WebSocketServer } from "ws";
import {
  AnyHello,
  HEADER_BYTES,
  Hello,
  PART_BYTES,
  PROTOCOL_VERSION,
  ROOM_CODE,
  readMessage,
  type Welcome,
} from "../rooms/protocol.ts";
import { Connection } from "./connection.ts";
import { limitsFrom, type RelayLimits } from "./limits.ts";
import { MALFORMED, Room } from "./room.ts";

/** A STUN or TURN server, as WebRTC takes it. */
export interface IceServer {
  readonly urls: string | string[];
  readonly username?: string;
  readonly credential?: string;
}

/** How `createRelay` runs its rooms. */
export interface RelayOptions {
  /** Your own STUN and TURN servers. With none, only players on one network link directly. */
  readonly iceServers?: readonly IceServer[];
  /** Keeps all traffic on the relay, so that no player learns another's address. */
  readonly relayOnly?: boolean;
  /** The sites whose pages may connect, such as `https://example.com`. The default is any. */
  readonly origins?: readonly string[];
  readonly limits?: Partial<RelayLimits>;
}

/** Rooms, signalling and a relay, for an HTTP server of your own. It runs no game. */
export interface Relay {
  /** How much it holds now. `backlog` is the bytes that wait for slow readers. */
  readonly load: { readonly rooms: number; readonly connections: number; readonly backlog: number };
  /** Takes the three arguments of Node's `upgrade` event. The request's path ends in a room's code. */
  upgrade(request: { readonly url?: string }, socket: object, head: Uint8Array): void;
  /** Cuts every connection, and forgets every room. */
  close(): void;
}

const SOCKETS: ServerOptions & { closeTimeout: number } = {
  noServer: true,
  clientTracking: false,
  maxPayload: HEADER_BYTES + PART_BYTES,
  maxFragments: 64,
  maxBufferedChunks: 1024,
  // No page can send a ping, and the answers would pile up for one who never reads.
  autoPong: false,
  closeTimeout: 2000,
};

/** Makes the server's side of online play. `tickloom serve` is this behind an HTTP server. */
export function createRelay(options: RelayOptions = {}): Relay {
  const limits = limitsFrom(options.limits);
  // As a browser writes them, with no last slash.
  const origins = options.origins?.map((site) => new URL(site).origin);
  const iceServers: Welcome["iceServers"] = options.relayOnly
    ? null
    : [...(options.iceServers ?? [])];
  const sockets = new WebSocketServer(SOCKETS);
  const rooms = new Map<string, Room>();
  const connections = new Set<Connection>();
  const atDoor = new Set<Connection>();
  const total = { backlog: 0 };
  const clock = setInterval(passSecond, 1000).unref();

  function passSecond(): void {
    for (const connection of connections) connection.passSecond();
    for (const connection of atDoor) if (connection.age > limits.helloSeconds) connection.cut();
    for (const [code, room] of rooms) {
      room.passSecond();
      if (room.isEmpty) rooms.delete(code);
    }
  }

  function accept(socket: WebSocket, code: string): void {
    const connection = new Connection(socket, limits, total);
    connections.add(connection);
    atDoor.add(connection);
    socket.on("close", () => connections.delete(connection));
    connection.handler = {
      onText(text) {
        atDoor.delete(connection);
        const reason = admit(connection, code, text);
        if (reason) connection.refuse(reason);
      },
      onFrame: () => connection.refuse(MALFORMED),
      onEnd: () => atDoor.delete(connection),
    };
  }

  /** Gives the reason for a refusal. */
  function admit(connection: Connection, code: string, text: string): string | undefined {
    const version = readMessage(AnyHello, text)?.version ?? PROTOCOL_VERSION;
    if (version !== PROTOCOL_VERSION) {
      return `This page speaks version ${version} of the rooms' protocol, and the server version ${PROTOCOL_VERSION}. Update the older of the two.`;
    }
    const hello = readMessage(Hello, text);
    if (!hello) return MALFORMED;
    let room = rooms.get(code);
    if (!room || room.isEmpty) {
      if (hello.intent !== "open") return "This room has closed. Ask for a new link.";
      if (!room && !makeSpace()) return "The server has no room to spare. Try again in a while.";
      room = new Room(hello.game, hello.players, limits, iceServers);
      rooms.set(code, room);
    }
    return room.admit(connection, hello);
  }

  function makeSpace(): boolean {
    if (rooms.size < limits.rooms) return true;
    const idleness = (room: Room) => (room.isEmpty ? limits.desertedSeconds : room.secondsDeserted);
    const [idlest] = [...rooms]
      .filter(([, room]) => room.isDeserted)
      .sort(([, a], [, b]) => idleness(b) - idleness(a));
    return idlest !== undefined && rooms.delete(idlest[0]);
  }

  return {
    get load() {
      return { rooms: rooms.size, connections: connections.size, backlog: total.backlog };
    },
    // `Relay` names none of Node's types, so that a project needs none to import the package.
    upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
      const { url = "", headers } = request;
      const code = url.slice(url.lastIndexOf("/") + 1);
      if (!ROOM_CODE.test(code)) turnAway(socket, 404);
      else if (origins?.includes(headers.origin ?? "") === false) turnAway(socket, 403);
      else if (connections.size >= limits.connections) turnAway(socket, 503);
      else sockets.handleUpgrade(request, socket, head, (opened) => accept(opened, code));
    },
    close() {
      clearInterval(clock);
      sockets.close();
      for (const connection of connections) connection.cut();
      rooms.clear();
    },
  };
}

function turnAway(socket: Duplex, status: number): void {
  const answer = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
  socket.on("error", () => socket.destroy());
  socket.end(answer, () => socket.destroy());
}
