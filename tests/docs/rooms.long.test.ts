import { once } from "node:events";
import { createServer } from "node:http";
import { identifyGame } from "tickloom/vite";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { addRooms, joinAsBot } from "../../docs/excerpts/rooms.ts";
import { randomCode } from "../../io/rooms/protocol.ts";
import { helloOf, startRelay } from "../io/rooms/support.ts";

test("a server of one's own has rooms", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  const relay = addRooms(server);
  onTestFinished(() => {
    relay.close();
    server.close();
  });
  await once(server, "listening");
  const url = `ws://127.0.0.1:${server.address().port}/rooms/${randomCode()}`;
  const socket = new WebSocket(url, { origin: "https://example.com" });
  await once(socket, "open");
  socket.send(JSON.stringify(helloOf()));
  expect(JSON.parse((await once(socket, "message"))[0]).self.player).toBe(1);
});

test("a bot in Node takes the second seat", async () => {
  const scene = "docs/excerpts/ball.scene.ts";
  const { join, url } = await startRelay();
  const { code } = await join({ game: await identifyGame(scene) });
  const bot = await joinAsBot(scene, url, code);
  bot.close();
  expect(bot.self).toEqual({ id: 2, player: 2, name: "Bot" });
});
