import { Engine, readScene, Timeline } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { Burr, Stone } from "../../scenes/sling/pieces.ts";
import { LEVELS, Level, Medal, Medals, Round } from "../../scenes/sling/round.ts";
import { Aim, Sling, Throws } from "../../scenes/sling/throwing.ts";

type Throw = [wait: number, angle: number, power: number];

const SOLUTIONS: Throw[][] = [
  [[90, 0.3, 0.94]],
  [[90, 0.84, 0.7]],
  [[90, 0.18, 0.94]],
  [[90, 0.54, 0.88]],
  [[90, 0.72, 0.76]],
  [[90, 1.14, 0.64]],
  [
    [90, 0.72, 0.88],
    [240, 1.2, 0.76],
  ],
  [[90, 0.72, 0.76]],
];

const open = async (level: number) =>
  new Engine(await readScene(`scenes/sling/levels/${level}.scene.json`, nodeHost));

function play(engine: Engine, throws: Throw[]) {
  for (const [wait, angle, power] of throws) {
    engine.step(wait);
    engine.send(Aim, { angle, power });
    engine.controls.tap("throw");
    engine.step();
  }
  const round = engine.world.resource(Round);
  for (let tick = 0; tick < 420 && round.phase === "playing"; tick++) engine.step();
  return round.phase;
}

const levels = Array.from({ length: LEVELS }, (_, at) => at + 1);

test.each(levels)("level %i stands by itself, and can be solved in its par", async (level) => {
  const idle = await open(level);
  const burrs = idle.world.query(Burr).length;
  expect(play(idle, [])).toBe("playing");
  expect(idle.world.query(Burr).length).toBe(burrs);

  const engine = await open(level);
  expect(play(engine, SOLUTIONS[level - 1])).toBe("solved");
  expect(engine.storage.get(Medals)[level - 1]).toBe(Medal.par);
  engine.controls.tap("throw");
  await engine.advance(1);
  expect(engine.world.resource(Level).number).toBe((level % LEVELS) + 1);
});

test("a lost egg ends the round, and going back to before the throw undoes it", async () => {
  const engine = await open(2);
  const timeline = new Timeline(engine);
  expect(play(engine, [[90, 0.24, 0.94]])).toBe("spoilt");
  timeline.seek(engine.world.list(Throws).columns.before[0]);
  timeline.branch();
  expect(engine.world.resource(Round)).toMatchObject({ phase: "playing", thrown: 0 });
  expect(play(engine, SOLUTIONS[1])).toBe("solved");
});

test("a drag throws away from where it went, a click throws nothing, and stones run out", async () => {
  const engine = await open(3);
  const { controls, world } = engine;
  function drag(x: number, y: number) {
    controls.movePointer(0, 0);
    controls.press("pull");
    engine.step();
    controls.movePointer(x, y);
    controls.release("pull");
    engine.step();
  }
  drag(-5, 0);
  expect(world.query(Stone).length).toBe(0);
  drag(0, -85);
  expect(world.resource(Sling)).toMatchObject({ angle: Math.fround(Math.PI / 2), power: 0.5 });
  drag(-100, -100);
  expect(world.query(Stone).length).toBe(1);
});
