// The two servers, each in a process of its own, so that its processor time is its alone.
import { fork } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { listenForRooms } from "../../io/relay/listen.ts";
import { memoryInUse } from "../harness.ts";

const LOOPBACK = { host: "127.0.0.1", port: 0 };

export async function listenWith(onSocket: (socket: WebSocket, path: string) => void) {
  const server = new WebSocketServer(LOOPBACK);
  server.on("connection", (socket, { url = "" }) => onSocket(socket, url));
  await once(server, "listening");
  return { server, url: `ws://${LOOPBACK.host}:${(server.address() as AddressInfo).port}/` };
}

/** The broadcast of `ws`'s own README, kept to a room. It checks nothing. */
function listenBare() {
  const rooms = new Map<string, WebSocket[]>();
  return listenWith((socket, path) => {
    const room = rooms.get(path) ?? [];
    rooms.set(path, room);
    room.push(socket);
    socket.on("message", (data, isBinary) => {
      for (const other of room) {
        if (other !== socket && other.readyState === other.OPEN) {
          other.send(data, { binary: isBinary });
        }
      }
    });
  });
}

const SERVERS = { ours: () => listenForRooms(LOOPBACK), bare: listenBare };
type Kind = keyof typeof SERVERS;

const READINGS = {
  /** In microseconds. */
  time: () => process.cpuUsage().user + process.cpuUsage().system,
  memory: memoryInUse,
};

export async function serveInThisProcess(kind: Kind): Promise<void> {
  const { url } = await SERVERS[kind]();
  process.on("message", (name: keyof typeof READINGS) => process.send?.(READINGS[name]()));
  process.on("disconnect", () => process.exit());
  process.send?.(url);
}

export async function startServer(kind: Kind) {
  const child = fork(process.argv[1], [kind]);
  const [url] = await once(child, "message");
  return {
    url: url as string,
    async read(name: keyof typeof READINGS): Promise<number> {
      child.send(name);
      return (await once(child, "message"))[0];
    },
    stop: () => child.disconnect(),
  };
}
