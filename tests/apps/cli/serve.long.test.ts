import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { joinRoom } from "tickloom/io/rooms";
import { identifyGame } from "tickloom/vite";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { randomCode } from "../../../io/rooms/protocol.ts";
import { helloOf } from "../../io/rooms/support.ts";
import { useBuiltPackage } from "./built.ts";

const { program, project, tickloom } = useBuiltPackage();

async function serve(...args: string[]) {
  const child = spawn(process.execPath, [program, "serve", "--port", "0", ...args]);
  onTestFinished(() => void child.kill());
  const [line] = await once(child.stdout, "data");
  const [url] = /ws:\/\/127\.0\.0\.1:\d+\/rooms\//.exec(line);
  return { child, url };
}

test("serve runs rooms on loopback within its limits, and stops cleanly", async () => {
  const { child, url } = await serve("--max-members", "1");
  const options = { server: url, game: "pong", players: 2, WebSocket };
  const room = await joinRoom(options);
  await expect(joinRoom({ ...options, code: room.code })).rejects.toThrow("This room is full");
  const taken = await tickloom("serve", "--port", new URL(url).port);
  expect([taken.status, taken.stderr]).toEqual([1, expect.stringContaining("is in use")]);
  room.suspend();
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("serve hands out the host's own STUN server, and refuses a file that names none", async () => {
  const iceServers = [{ urls: "stun:127.0.0.1:3478" }];
  const { folder } = project({ "ice.json": iceServers, "bad.json": [{ urls: "127.0.0.1" }] });
  const { url } = await serve(
    "--ice",
    join(folder, "ice.json"),
    "--origin",
    "https://Example.com/",
  );
  const socket = new WebSocket(url + randomCode(), { origin: "https://example.com" });
  await once(socket, "open");
  socket.send(JSON.stringify(helloOf()));
  expect(JSON.parse((await once(socket, "message"))[0])).toMatchObject({ iceServers });
  const { status, stderr } = await tickloom("serve", "--ice", join(folder, "bad.json"));
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/bad\.json:1:\d+: .*"stun:" or "turn:"/),
  ]);
});

test("the built command line gives the identity that the sources do", async () => {
  const game = project({ "a.scene.json": { plugins: ["./rules.ts"] }, "rules.ts": "export {};" });
  const identity = await identifyGame("a.scene.json", { root: game.folder });
  expect((await game.tickloom("identify", "a.scene.json")).stdout).toBe(`${identity}\n`);
});
