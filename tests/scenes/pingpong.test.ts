import { readFileSync } from "node:fs";
import { Engine, type Io, readScene, Timeline } from "tickloom";
import { Bounds, Gravity } from "tickloom/components/ballistics";
import { Text } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Racket } from "tickloom/components/pingpong";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { createStorage } from "../../io/browser/storage.ts";
import { Best, Match } from "../../scenes/pingpong/match.ts";
import { Ring } from "../../scenes/pingpong/ring.ts";

const scene = await readScene("scenes/pingpong/game.scene.json", nodeHost);

function tap(engine: Engine, control: string) {
  engine.controls.set(control, 1);
  engine.step();
  engine.controls.set(control, 0);
  engine.step();
}

/** A game just after its first serve, with the rings out of the ball's way. */
function served(io: Io = {}) {
  const engine = new Engine(scene, { io });
  const { world } = engine;
  const clearRings = () =>
    engine.edit(() => {
      for (const ring of world.find(Ring)) world.set(ring, Position, { y: 500 });
    });
  const putBall = (x: number, y: number, velocityY: number) =>
    engine.edit(() => {
      world.set(world.only(Ball), Position, { x, y });
      world.set(world.only(Ball), Velocity, { x: 0, y: velocityY });
    });
  clearRings();
  tap(engine, "Space");
  engine.step(40);
  return {
    engine,
    world,
    match: world.resource(Match),
    racket: world.named("racket"),
    /** Onto the racket, this share of the way from its middle to its right end. */
    drop(offset: number) {
      const racket = world.named("racket");
      const { width } = world.get(racket, Racket);
      putBall(world.get(racket, Position).x + (width * (1 + offset)) / 2, 10.5, -60);
      engine.step();
    },
    hitRing() {
      putBall(0, 60, 0);
      engine.edit(() => {
        const [ring] = world.query(Ring);
        world.set(ring, Position, { y: 60 });
        world.set(ring, Ring, { homeX: 0, age: (2 * Math.PI) / 1.5 });
      });
      engine.step(2);
      clearRings();
    },
    miss() {
      putBall(45, 2, -60);
      engine.step(60);
    },
  };
}

const textsOf = ({ world }: Engine) =>
  Array.from(world.query(Text), (id) => world.get(id, Text).value);

test("the title plays by itself, and scores nothing", () => {
  const engine = new Engine(scene);
  engine.step(3600);
  expect(engine.world.read(Match)).toMatchObject({ phase: "title", score: 0, level: 1 });
  expect(engine.world.query(Ball)).toHaveLength(1);
  expect(textsOf(engine)).toContain("PING-PONG");
  expect(textsOf(engine)).not.toContain("GAME OVER");
});

test("the racket's middle sends the ball straight up, and its ends send it outward", () => {
  const game = served();
  const slopes = [-1, -0.5, 0, 1].map((offset) => {
    game.drop(offset);
    const { x, y } = game.world.get(game.world.only(Ball), Velocity);
    return x / y;
  });
  expect(slopes).toEqual([-0.4, -0.2, 0, 0.4].map((slope) => expect.closeTo(slope, 3)));
});

test("each ring raises the streak, and a flight without one resets it", () => {
  const { engine, world, match, hitRing, drop } = served();
  hitRing();
  hitRing();
  drop(0);
  expect(match).toMatchObject({ score: 10 + 20, streak: 3 });
  expect(world.query(Ring)).toHaveLength(3);
  engine.step(180);
  expect(match).toMatchObject({ score: 30, streak: 1, lives: 3 });
});

test("eight rings raise the level: a faster ball and a narrower racket", () => {
  const { world, match, racket, hitRing } = served();
  const difficulty = () => [match.level, world.read(Gravity).y, world.get(racket, Racket).width];
  for (let ring = 0; ring < 7; ring++) hitRing();
  expect(difficulty()).toEqual([1, -87, 24]);
  hitRing();
  expect(difficulty()).toEqual([2, -99, 23]);
});

test("three misses end the game, and a restart keeps only the best score", () => {
  const { engine, world, match, hitRing, miss } = served();
  hitRing();
  for (let life = 0; life < 3; life++) miss();
  expect(textsOf(engine)).toContain("GAME OVER");
  expect(world.query(Ball)).toHaveLength(0);
  tap(engine, "Enter");
  expect(match).toMatchObject({ phase: "playing", score: 0, lives: 3, rings: 0 });
  expect(textsOf(engine)).not.toContain("GAME OVER");
  expect(engine.storage.get(Best)).toBe(10);
});

test("a lower score leaves the best alone", () => {
  const saved: unknown[] = [];
  const { hitRing } = served({
    loadStorage: () => ({ best: 25 }),
    saveStorage: ({ value }) => saved.push(value),
  });
  hitRing();
  expect(saved).toEqual([]);
  hitRing();
  expect(saved).toEqual([30]);
});

test("after a rewind and a lower finish, the next visit still has the higher best", () => {
  const items = new Map<string, string>();
  const shelf = {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index],
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, text: string) => void items.set(key, text),
    removeItem: (key: string) => void items.delete(key),
  };
  const visit = () => createStorage({ name: "pingpong", warn: expect.fail, shelf: () => shelf });
  const engine = new Engine(scene, { io: visit() });
  const timeline = new Timeline(engine);
  const { world, controls } = engine;
  const match = world.resource(Match);
  /** With a finger on the screen, at the x that `aim` gives for the ball's. */
  const playUntil = (isDone: () => boolean, aim: (x: number) => number) => {
    while (!isDone() && engine.tick < 5000) {
      const [ball] = world.query(Ball);
      if (ball) controls.movePointer(aim(world.get(ball, Position).x), 20);
      controls.set("Pointer", 1);
      engine.step();
    }
    expect(isDone()).toBe(true);
  };
  const scoreUpTo = (score: number) =>
    playUntil(
      () => match.score >= score,
      (x) => 0.9 * x + 3,
    );
  const finish = () => {
    playUntil(
      () => match.phase === "over",
      (x) => (x > 0 ? -80 : 80),
    );
    return match.score;
  };
  tap(engine, "Space");
  scoreUpTo(10);
  const fork = { tick: engine.tick, score: match.score };
  scoreUpTo(80);
  const higher = finish();

  timeline.seek(fork.tick);
  timeline.branch();
  scoreUpTo(fork.score + 10);
  const lower = finish();
  expect(lower).toBeLessThan(higher);
  expect(engine.storage.get(Best)).toBe(lower);
  expect(new Engine(scene, { io: visit() }).storage.get(Best)).toBe(higher);
});

test("the racket follows a finger, no faster than keys move it and not past the wall", () => {
  const { engine, world, racket } = served();
  const position = world.get(racket, Position);
  const dragTo = (x: number, ticks: number) => {
    engine.controls.movePointer(x, 20);
    engine.controls.set("Pointer", 1);
    engine.step(ticks);
    return position.x;
  };
  expect(dragTo(-20, 40)).toBeCloseTo(-32, 3);
  expect(dragTo(80, 6)).toBeCloseTo(-32 + 11, 3);
  expect(dragTo(80, 40)).toBe(world.read(Bounds).right - 24);
});

test("every excerpt in the tutorial is in the file that it names", () => {
  const squeeze = (code: string) => code.replace(/\s+/g, " ").trim();
  const tutorial = readFileSync("docs/first-game.md", "utf8");
  const blocks = [...tutorial.matchAll(/^```(?:ts|jsonc)\r?\n(.*?)\r?\n(.*?)^```/gms)];
  expect(blocks.length).toBeGreaterThan(5);
  for (const [, heading, excerpt] of blocks) {
    const file = readFileSync(heading.replace("// ", ""), "utf8");
    expect(squeeze(file), heading).toContain(squeeze(excerpt));
  }
});
