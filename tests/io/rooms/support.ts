import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { joinRoom, type RoomOptions } from "tickloom/io/rooms";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { listenForRooms } from "../../../io/relay/listen.ts";
import type { RelayOptions } from "../../../io/relay/relay.ts";
import { randomCode } from "../../../io/rooms/protocol.ts";

/** Not `vi.waitFor`, which would move a fake clock on. */
export async function until(check: () => unknown) {
  for (const deadline = Date.now() + 30_000; ; await sleep(5)) {
    try {
      return check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A relay on loopback for one test, and ways into its rooms. */
export async function startRelay(options: RelayOptions & { port?: number } = {}) {
  const server = await listenForRooms({ host: "127.0.0.1", port: 0, ...options });
  onTestFinished(server.close);

  /** A member as a page has it. `heard` lists what it is told, and `sockets` its connections. */
  async function join(given: Partial<RoomOptions> = {}) {
    const sockets: WebSocket[] = [];
    class Watched extends WebSocket {
      constructor(url: URL) {
        super(url);
        sockets.push(this);
      }
    }
    const base = { server: server.url, game: "pong", players: 2, WebSocket: Watched };
    const room = await joinRoom({ ...base, ...given });
    onTestFinished(() => room.suspend());
    const heard: string[] = [];
    const messages: { from: number; bytes: Uint8Array; channel: string }[] = [];
    room.listen({
      onConnect: ({ id }) => heard.push(`connect ${id}`),
      onDisconnect: ({ id }) => heard.push(`disconnect ${id}`),
      onLeave: ({ id }) => heard.push(`leave ${id}`),
      onClose: (reason) => heard.push(reason),
      onMessage: ({ id }, bytes, channel) => messages.push({ from: id, bytes, channel }),
    });
    return { room, code: room.code, heard, messages, sockets };
  }

  /** A bare socket, which sends whatever the test likes. */
  async function connect(code: string, headers = {}) {
    const socket = new WebSocket(server.url + code, { headers });
    const told = [];
    const frames: Buffer[] = [];
    socket.on("message", (data: Buffer, isBinary) =>
      isBinary ? frames.push(data) : told.push(JSON.parse(String(data))),
    );
    const closed = new Promise((resolve) => socket.on("close", resolve));
    await once(socket, "open");
    socket.on("error", () => {});
    onTestFinished(() => socket.terminate());
    async function greet(changes = {}) {
      socket.send(JSON.stringify({ ...helloOf(), ...changes }));
      await until(() => told[0].type);
      return told[0];
    }
    return { socket, told, frames, closed, greet };
  }

  return { ...server, join, connect };
}

export const helloOf = () => ({
  ...{ type: "hello", version: 1, intent: "open", key: randomCode() },
  ...{ game: "pong", players: 2, name: "", spectate: false },
});

/** Lets a test pass the relay's seconds by hand. Sockets and time-outs keep real time. */
export function useRelayClock() {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  return async (seconds: number) => {
    for (let second = 0; second < seconds; second++) {
      vi.advanceTimersByTime(1000);
      // For the answers to pings.
      await sleep(5);
    }
  };
}
