import { Engine, hashWorld, readScene, Timeline } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Camera, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { isInTransition } from "tickloom/systems/transitions";
import { expect, test } from "vitest";
import {
  Beetle,
  BestTicks,
  IsDown,
  IsLantern,
  Lift,
  Mushroom,
  Run,
} from "../../scenes/platformer/parts.ts";
import { findRoute, perform } from "./platformer-route.ts";

const scene = await readScene("scenes/platformer/level.scene.json", nodeHost);
const route = findRoute(new Engine(scene));

function start() {
  const engine = new Engine(scene);
  const { world } = engine;
  const hero = world.named("hero");
  /** Puts the hero at an offset from an entity. */
  const putAt = (id: number, across: number, up: number) => {
    const { x, y } = world.read(id, Position);
    engine.edit(() => world.set(hero, Position, { x: x + across, y: y + up }));
  };
  /** How far above its present place the hero gets. */
  const rise = (ticks: number) => {
    const from = world.read(hero, Position).y;
    const heights = Array.from(
      { length: ticks },
      () => engine.step() && world.read(hero, Position).y,
    );
    return Math.max(...heights) - from;
  };
  return { engine, world, hero, putAt, rise, run: world.resource(Run) };
}

test("the level can be played to its flag, and then again with the best time kept", async () => {
  const { engine, world, run } = start();
  for (const move of route) perform(engine, move);
  expect([run.isOver, run.falls, run.allCoins]).toEqual([true, 0, 36]);
  expect(run.coins).toBeGreaterThan(0);
  expect(world.resource(Camera).x).toBe(150 * 16 - 384 / 2);
  const texts = Array.from(world.query(Text), (id) => world.read(id, Text).value);
  expect(texts.join()).toContain(`${run.coins} of 36 coins, 0 falls`);

  const { ticks } = run;
  engine.controls.releaseAll();
  engine.controls.tap("jump");
  await engine.advance(90);
  expect(engine.world.resource(Run).isOver).toBe(true);
  engine.controls.tap("jump");
  await engine.advance(2);
  expect(isInTransition(engine.world)).toBe(true);
  await engine.advance(30);
  expect(engine.world.resource(Run).isOver).toBe(false);
  expect(engine.storage.get(BestTicks)).toBe(ticks);
});

test("the whole run, rewound to its middle, ends the same way again", () => {
  const { engine } = start();
  const timeline = new Timeline(engine);
  for (const move of route) perform(engine, move);
  const { tick } = engine;
  const hash = hashWorld(engine.world);
  timeline.seek(Math.floor(tick / 2));
  expect(engine.world.resource(Run).isOver).toBe(false);
  engine.step(tick - engine.tick);
  expect(hashWorld(engine.world)).toBe(hash);
});

test("a held jump clears three tiles, and a tap not two", () => {
  const [held, tapped] = (["press", "tap"] as const).map((how) => {
    const { engine, rise } = start();
    engine.step(5);
    engine.controls[how]("jump");
    return rise(40);
  });
  expect(held).toBeGreaterThan(48);
  expect(tapped).toBeGreaterThan(8);
  expect(tapped).toBeLessThan(32);
});

test("a beetle is squashed from above, and hurts from the side", () => {
  const outcomes = [
    [0, 16],
    [-14, 0],
  ].map(([across, up]) => {
    const { engine, world, putAt, run } = start();
    const [beetle] = world.query(Beetle);
    putAt(beetle, across, up);
    engine.step(40);
    return { isAlive: world.has(beetle, Beetle), falls: run.falls };
  });
  expect(outcomes).toEqual([
    { isAlive: false, falls: 0 },
    { isAlive: true, falls: 1 },
  ]);
});

test("a fall into the water leads back to the last lantern, and can be rewound", () => {
  const { engine, world, hero, putAt, run } = start();
  const [lantern] = world.query(IsLantern);
  putAt(lantern, 0, 0);
  engine.step();
  putAt(lantern, 48, 0);
  const timeline = new Timeline(engine);
  engine.step(30);
  expect(world.has(hero, IsDown)).toBe(true);
  engine.step(60);
  expect([run.falls, world.read(hero, Position).x]).toEqual([1, world.read(lantern, Position).x]);
  timeline.seek(timeline.start);
  expect(engine.world.resource(Run).falls).toBe(0);
});

test("a mushroom throws the hero higher than any jump", () => {
  const { world, putAt, rise } = start();
  putAt(world.query(Mushroom)[0], 0, 10);
  expect(rise(60)).toBeGreaterThan(100);
});

test("each lift carries the hero all the way", () => {
  for (const index of [0, 1]) {
    const { engine, world, hero, putAt } = start();
    const lift = world.query(Lift)[index];
    const { toX, toY, seconds } = world.read(lift, Lift);
    putAt(lift, 0, 12);
    const from = world.read(hero, Position);
    engine.step(world.ticksIn(seconds / 2));
    const to = world.read(hero, Position);
    expect(world.read(hero, Body).floor).toBe(lift);
    expect(to.x - from.x).toBeCloseTo(toX, 0);
    expect(to.y - from.y).toBeCloseTo(toY, 0);
  }
});

test("the hero runs up the first ramp and down again, and never leaves the ground", () => {
  const { engine, world, hero } = start();
  engine.step(5);
  const heights = [1, -1].map((way) => {
    engine.controls.set("move", way);
    for (let tick = 0; tick < 100; tick++) {
      engine.step();
      expect(world.read(hero, Body).onFloor).toBe(true);
    }
    return world.read(hero, Position).y;
  });
  expect(heights).toEqual([expect.closeTo(-184), expect.closeTo(-216)]);
});
