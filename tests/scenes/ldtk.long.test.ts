import { type Engine, hashWorld, replayRecording, saveRecording, Timeline } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { LdtkObject } from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { currentLevel, intGridAt } from "tickloom/systems/ldtk";
import { expect, test } from "vitest";
import { Fox } from "../../scenes/examples/ldtk.ts";
import { play } from "../support/play.ts";

const CELL = 16;
/** Hedges, water and walls. */
const OBSTACLES = [1, 2, 4];
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** By level: the cells to walk to. One outside the level leads into the next. */
const ROUTE: [string, ...number[][]][] = [
  ["Courtyard", [3, 2], [17, 8], [20, 5]],
  ["Maze", [1, 1], [1, 9], [7, 9], [9, 3], [18, 1], [16, 1]],
  ["Cellar", [18, 8], [9, 2], [1, 1], [2, 8]],
  ["Pond", [7, 5], [10, 5], [8, 4]],
  ["Cellar", [17, 2]],
  ["Maze", [13, 3], [9, 3], [4, 3], [-1, 5]],
  ["Courtyard", [-1, 5]],
  ["Pond", [3, 1], [20, 5]],
  ["Courtyard", [9, -1]],
  ["Shrine", [9, 3]],
];

/** Walks one cell towards the goal, and tells whether a beetle let it. */
async function stepTowards(engine: Engine, goal: number[]) {
  const { world, controls } = engine;
  const fox = world.only(Fox);
  const { cameAt } = world.read(fox, Fox);
  const [column, row] = nextCell(engine, goal);
  const target = {
    x: (column + 0.5) * CELL,
    y: -(row + 0.5) * CELL - world.read(fox, Collider).offsetY,
  };
  for (let left = 40; left > 0 && engine.world === world; left--) {
    const { x, y } = world.read(fox, Position);
    if (world.read(fox, Fox).cameAt !== cameAt) return false;
    const [across, up] = [target.x - x, target.y - y].map((gap) =>
      Math.abs(gap) < 2 ? 0 : Math.sign(gap),
    );
    if (across === 0 && up === 0) break;
    controls.set("across", across);
    controls.set("up", up);
    await engine.advance(1);
  }
  return true;
}

function cellOf({ world }: Engine) {
  const { x, y } = world.read(world.only(Fox), Position);
  return [Math.floor(x / CELL), Math.floor(-y / CELL)];
}

function nextCell(engine: Engine, goal: number[]) {
  const { world } = engine;
  const here = cellOf(engine);
  const stairs = Array.from(world.query(LdtkObject))
    .filter((id) => world.read(id, LdtkObject).class === "stairs")
    .map((id) => world.read(id, Position))
    .map(({ x, y }) => `${Math.floor(x / CELL)},${Math.floor(-y / CELL)}`);
  const reached = new Map([[`${goal}`, goal]]);
  for (const cell of reached.values()) {
    for (const [right, down] of STEPS) {
      const [column, row] = [cell[0] + right, cell[1] + down];
      if (`${[column, row]}` === `${here}`) return cell;
      const value = intGridAt(world, "Ground", (column + 0.5) * CELL, -(row + 0.5) * CELL);
      const isInside = column >= 0 && column < 20 && row >= 0 && row < 11;
      if (isInside && !OBSTACLES.includes(value) && !stairs.includes(`${[column, row]}`))
        reached.set(`${[column, row]}`, reached.get(`${[column, row]}`) ?? [column, row]);
    }
  }
  throw new Error(`No way from ${here} to ${goal}.`);
}

test("the garden can be won, by a player who rewinds each nip and waits a little", async () => {
  const engine = await play("scenes/examples/ldtk.scene.json");
  const timeline = new Timeline(engine);
  for (const [name, ...goals] of ROUTE) {
    for (const goal of goals) {
      expect(currentLevel(engine.world).name).toBe(name);
      const start = engine.tick;
      let tries = 0;
      while (currentLevel(engine.world).name === name && `${cellOf(engine)}` !== `${goal}`) {
        expect(engine.tick - start, `on the way to ${goal} in ${name}`).toBeLessThan(3000);
        if (await stepTowards(engine, goal)) continue;
        expect(++tries, `nips on the way to ${goal} in ${name}`).toBeLessThan(60);
        timeline.seek(start);
        timeline.branch();
        for (const axis of ["across", "up"]) engine.controls.set(axis, 0);
        await engine.advance(tries * 13);
      }
    }
  }
  await engine.advance(10);
  expect(engine.world.read(engine.world.only(Fox), Fox)).toMatchObject({
    gems: 12,
    isCrowned: true,
  });
  const replay = await replayRecording(saveRecording(timeline), { host: nodeHost });
  expect([replay.mismatch, hashWorld(replay.engine.world)]).toEqual([
    undefined,
    hashWorld(engine.world),
  ]);
});
