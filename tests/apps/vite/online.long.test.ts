import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { joinRoom } from "tickloom/io/rooms";
import { identifyGame } from "tickloom/vite";
import { build, createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { gameConfig, TAG } from "../../support/build-game.ts";

const ONLINE_CODE = /\/io\/(online|rooms|relay|lobby)\//;

async function chunksOf(game, options = {}) {
  const { output } = await build({ ...gameConfig(game, options), build: { write: false } });
  return output.filter(({ type }) => type === "chunk");
}
const hasOnlineCode = ({ moduleIds }) => moduleIds.some((id) => ONLINE_CODE.test(id));

test("the build of a game for one player, or for one sofa, holds nothing of online play", async () => {
  const starter = { root: resolve("apps/starter"), scene: "scenes/game.scene.json" };
  expect((await chunksOf(starter)).some(hasOnlineCode)).toBe(false);
  expect((await chunksOf(TAG, { online: false })).some(hasOnlineCode)).toBe(false);
});

test("a build for two fetches online play late, names no host, and has the identity that Node gives", async () => {
  const chunks = await chunksOf(TAG);
  const online = chunks.filter(hasOnlineCode);
  expect(online.map(({ isDynamicEntry }) => isDynamicEntry)).toEqual([true]);
  expect(online[0].code).not.toMatch(/(stun|turn|wss?|https?):[/\w]/);
  const identity = await identifyGame(TAG.scene, TAG);
  expect(chunks.some(({ code }) => code.includes(identity))).toBe(true);
});

test("the development server has rooms, and that same identity", async () => {
  const cacheDir = mkdtempSync(join(tmpdir(), "tickloom-online-"));
  const server = await createServer({
    ...gameConfig(TAG),
    base: "/my game/",
    cacheDir,
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  onTestFinished(async () => {
    await server.close();
    rmSync(cacheDir, { recursive: true });
  });
  const [site] = (await server.listen()).resolvedUrls.local;
  const identityOf = async (scene: string) =>
    (await fetch(`${site}@tickloom/identity?scene=${scene}`)).text();
  const game = await identityOf(TAG.scene);
  expect(game).toBe(await identifyGame(join(TAG.root, TAG.scene)));
  expect(await identityOf("../../../package.json")).toBe("");
  const room = await joinRoom({ server: `${site}rooms/`, game, players: 2, WebSocket });
  room.close();
  expect(room.self.player).toBe(1);
});
