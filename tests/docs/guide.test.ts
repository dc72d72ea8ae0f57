import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { hashWorld, openGame, readScene, saveGame, verifyRun } from "tickloom";
import { Text } from "tickloom/components/graphics";
import { headlessIo } from "tickloom/io/headless";
import { nodeHost } from "tickloom/io/node";
import { beforeAll, describe, expect, test } from "vitest";
import { Enemy, Player } from "../../docs/guide/towers/game/enemies.ts";
import { MostKills } from "../../docs/guide/towers/game/record.ts";
import { Shot, Tower } from "../../docs/guide/towers/game/towers.ts";
import { play } from "../support/play.ts";

const GUIDE = resolve("docs/guide");
const GAME = resolve(GUIDE, "towers");
const SCENE = "scenes/game.scene.json";
const read = (...path: string[]) => readFileSync(resolve(...path), "utf8");

// The reader works in the game's folder.
beforeAll(() => {
  const before = process.cwd();
  process.chdir(GAME);
  return () => process.chdir(before);
});

/** The game as it stands once the reader has included this many files. */
function withIncludes(count: number) {
  const scene = JSON.parse(read(GAME, SCENE));
  const text = JSON.stringify({ ...scene, include: scene.include.slice(0, count) });
  const readFile = (path: string) =>
    path.endsWith(SCENE) ? new TextEncoder().encode(text) : readFileSync(path);
  return play(SCENE, { host: { ...nodeHost, readFile } });
}

describe("the tests that the guide shows", async () => {
  await import("../../docs/guide/towers/tests/game.test.ts");
});

test("the guide's blocks add up to every file of its game", () => {
  const squeeze = (code: string) => code.replace(/\s+/g, "");
  const shown: Record<string, string> = {};
  for (const page of readdirSync(GUIDE).filter((name) => name.endsWith(".md"))) {
    for (const [, file, code] of read(GUIDE, page).matchAll(/^```\w+\r?\n\/\/ (\S+)(.*?)^```/gms)) {
      shown[file] = (shown[file] ?? "") + squeeze(code);
    }
  }
  const files = readdirSync(GAME, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(ts|json)$/.test(name))
    .map((name) => [name.replaceAll("\\", "/"), squeeze(read(GAME, name))]);
  const wanted = Object.fromEntries(files);
  // The reader adds these two settings step by step.
  wanted[SCENE] = wanted[SCENE].replace(/"include":\[.*?\]/, '"include":[]');
  wanted["towers.demo.json"] = wanted["towers.demo.json"].replace(/,"view":".*?"/, "");
  expect(shown).toEqual(wanted);
});

test("the first scene loads with no code", async () => {
  expect((await withIncludes(0)).world.entityCount).toBe(4);
});

test("with no towers, enemies take every life and then stand still", async () => {
  const engine = await withIncludes(1);
  engine.step(1800);
  expect(engine.world.read(Player)).toMatchObject({ lives: 0, kills: 0 });
  const left = engine.find(Enemy).length;
  engine.step(600);
  expect(engine.find(Enemy)).toHaveLength(left);
});

test("the first tower earns gold, and its shots do not pile up", async () => {
  const engine = await withIncludes(2);
  engine.step(900);
  const { kills, gold } = engine.world.read(Player);
  expect(kills).toBeGreaterThan(2);
  expect(gold).toBe(100 + 10 * kills);
  expect(engine.find(Shot).length).toBeLessThan(2);
});

test("a second click on a plot buys nothing, and the purse shows the gold", async () => {
  const engine = await withIncludes(3);
  engine.controls.movePointer(240, -30);
  engine.controls.tap("Pointer");
  engine.controls.tap("Pointer");
  engine.step(4);
  expect(engine.find(Tower)).toHaveLength(2);
  expect(engine.get(engine.find("purse"), Text).value).toBe("50 gold");
});

test("the finished game keeps the state rule, its record and its saves", async () => {
  const inputs = [{ tick: 5, pointer: { x: 70, y: 100 }, tap: "Pointer" }];
  const io = headlessIo({ script: { version: 1, inputs } });
  const scene = await readScene(SCENE, nodeHost);
  const { engine, divergence } = await verifyRun(scene, { ticks: 480, io });
  expect(divergence).toBeUndefined();
  expect(engine.find(Tower)).toHaveLength(2);
  expect(engine.storage.get(MostKills)).toBe(engine.world.read(Player).kills);
  const opened = await openGame(saveGame(engine), { host: nodeHost });
  expect(hashWorld(opened.engine.world)).toBe(hashWorld(engine.world));
});
