import type { Server } from "node:http";
import { createRelay, type Relay } from "tickloom/io/relay";
import { joinRoom, type Room } from "tickloom/io/rooms";
import { identifyGame } from "tickloom/vite";
import { WebSocket } from "ws";

export function addRooms(server: Server): Relay {
  const relay = createRelay({ origins: ["https://example.com"], limits: { rooms: 200 } });
  server.on("upgrade", (request, socket, head) => {
    if (request.url?.startsWith("/rooms/")) relay.upgrade(request, socket, head);
    else socket.destroy();
  });
  return relay;
}

export async function joinAsBot(scene: string, server: string, code: string): Promise<Room> {
  const game = await identifyGame(scene);
  return joinRoom({ server, code, game, players: 2, name: "Bot", WebSocket });
}
