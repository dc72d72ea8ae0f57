import { Engine } from "tickloom";
import { Light } from "tickloom/components/lights";
import { Position } from "tickloom/components/motion";
import { headlessIo } from "tickloom/io/headless";
import { expect, test } from "vitest";
import { Hero, heroOf } from "../../../scenes/survivor/hero.ts";
import { chase, Foe, horizon } from "../../../scenes/survivor/horde.ts";
import { bestScore, Night } from "../../../scenes/survivor/night.ts";
import { night, small } from "./support.ts";

test("on the title screen no time passes and no foe bites, until Space", () => {
  const engine = new Engine(small);
  const { world } = engine;
  engine.step(600);
  expect(world.read(Night)).toMatchObject({ phase: "title", clock: 0 });
  expect(world.get(heroOf(world), Hero).health).toBe(100);
  engine.controls.tap("Space");
  engine.step();
  expect(world.read(Night).phase).toBe("playing");
});

test("late foes arrive out of sight and tougher, until their pools are full", () => {
  const { engine, world, state } = night({ hasWaves: true });
  engine.edit(() => Object.assign(state, { clock: 290 }));
  engine.step(10);
  const first = world.query(Foe)[0];
  const { x, y } = world.read(first, Position);
  expect(Math.hypot(x, y)).toBeGreaterThan(0.98 * horizon(world));
  expect(world.get(first, Foe).health).toBeGreaterThan(8 * 6);
  engine.step(230);
  const others = Array.from(world.query(Foe), (id) => world.get(id, Foe)).filter(
    ({ bite }) => bite < 30,
  );
  expect(others).toHaveLength(3 * 256);
});

test("at dawn the light burns the horde, which does not score, and the night is won", () => {
  const { engine, world, state, post } = night();
  post(100, 0);
  post(0, 1500);
  engine.edit(() => Object.assign(state, { clock: state.dawn, score: 7 }));
  engine.step(60);
  expect([state.phase, world.query(Foe).length]).toEqual(["sunrise", 1]);
  engine.step(180);
  expect(state).toMatchObject({ phase: "won", score: 7 });
  expect(bestScore(world)).toBe(7);
});

test("a fall ends the night, and only a higher score replaces the best that is kept", () => {
  let storage = {};
  const bests = [50, 20, 80].map((score) => {
    const io = headlessIo({ storage });
    const { engine, world, state, hero, post } = night({ io });
    post(0, 0);
    engine.edit(() => {
      state.score = score;
      hero.health = 1;
    });
    engine.step();
    expect(state.phase).toBe("lost");
    storage = io.storage;
    return bestScore(world);
  });
  expect(bests).toEqual([50, 50, 80]);
});

test("the lantern's light shrinks as the hero weakens, and goes out when he falls", () => {
  const { engine, world, hero, post } = night();
  const light = () => world.read(heroOf(world), Light);
  const whenWell = light().radius;
  engine.edit(() => Object.assign(hero, { health: 1 }));
  expect(light().radius).toBeLessThan(whenWell / 2);
  expect(light().strength).toBeGreaterThan(1);
  post(0, 0);
  engine.step();
  expect(light().strength).toBe(0);
});

test("the siege starts from the title, with 50,000 foes that stand clear of the hero", async () => {
  const engine = new Engine(small);
  engine.controls.tap("KeyH");
  await engine.advance(1);
  const { world } = engine;
  const { x, y } = world.columns(Position);
  const foes = world.query(Foe);
  expect(foes).toHaveLength(50_000);
  expect(foes.every((id) => Math.hypot(x[id], y[id]) > 400)).toBe(true);
  engine.step(60);
  expect(world.read(Night).score).toBeGreaterThan(50);
});

test("the horde runs on SIMD, to the last id of a pool", () => {
  const { engine, world } = night();
  let last = 0;
  engine.edit(() => {
    last = Math.max(...world.trySpawnMany(world.capacity, "mite", Position({ x: 600 })));
  });
  engine.step(30);
  expect(world.read(last, Position).x).toBeLessThan(600);
  expect(chase.report?.(world)).toMatchObject({ body: "simd" });
});
