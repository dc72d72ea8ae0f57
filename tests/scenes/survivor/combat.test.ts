import { Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { Hero, heroOf, heroPosition } from "../../../scenes/survivor/hero.ts";
import { Foe, horizon } from "../../../scenes/survivor/horde.ts";
import { Loot } from "../../../scenes/survivor/loot.ts";
import { Shot } from "../../../scenes/survivor/shots.ts";
import { Ghosts, Retouches } from "../../../systems/effects/logs.ts";
import { Bursts } from "../../../systems/particles/burst.ts";
import { night, small } from "./support.ts";

test("a dart flies at the nearest foe, and is spent on the second that it hits", () => {
  const { engine, world, post } = night({ weapons: { darts: 1 } });
  const foes = [post(60, 0), post(90, 0), post(120, 0), post(-80, 0)];
  engine.step(25);
  expect(foes.map((id) => world.get(id, Foe).health)).toEqual([990, 990, 1000, 1000]);
  expect(world.query(Shot)).toHaveLength(0);
});

test("a flare hurts what is within its radius, by the hero's power", () => {
  const { engine, world, post } = night({ weapons: { flare: 1 } });
  const foes = [post(0, 110), post(0, -130)];
  engine.edit(() => world.set(heroOf(world), Hero, { power: 2 }));
  engine.step();
  expect(foes.map((id) => world.get(id, Foe).health)).toEqual([982, 1000]);
});

test("each of two sickles cuts a foe on their circle once in a turn", () => {
  const { engine, world, post } = night({ weapons: { sickles: 1 } });
  const foes = [post(0, 70), post(0, 140)];
  engine.step(world.ticksIn((2 * Math.PI) / 3));
  expect(foes.map((id) => world.get(id, Foe).health)).toEqual([980, 1000]);
});

test("lightning strikes a foe, and hurts its neighbours too", () => {
  const { engine, world, post } = night({ weapons: { storm: 1 } });
  const foes = [post(200, 0), post(230, 0)];
  engine.step(60);
  expect(foes.map((id) => world.get(id, Foe).health)).toEqual([974, 974]);
});

test("the pinwheel fires with no foe in sight, and its embers burn out", () => {
  const { engine, world } = night({ weapons: { pinwheel: 1 } });
  engine.step(200);
  const embers = world.query(Shot).length;
  engine.step(140);
  expect(embers).toBeGreaterThan(10);
  expect(world.query(Shot)).toHaveLength(embers);
});

test("a slain foe scores, and leaves its loot where it stood", () => {
  const { engine, world, post, state } = night({ weapons: { flare: 1 } });
  post(0, 100, 1);
  engine.step();
  expect(state.score).toBe(1);
  expect(world.query(Foe)).toHaveLength(0);
  expect(world.read(world.only(Loot), Position)).toEqual({ x: 0, y: 100 });
});

test("a blast and its ash take no entities, and a blow leaves its victim's sprite alone", () => {
  const { engine, world, post } = night({ weapons: { flare: 1 } });
  post(0, 100, 1);
  const hurt = post(0, -100);
  const before = world.entityCount;
  engine.step();
  expect(world.entityCount - world.query(Loot).length).toBe(before - 1);
  expect(world.read(hurt, Sprite).tint).toBe("#ffffff");
  const logs = [Bursts, Ghosts, Retouches];
  expect(logs.map((log) => world.part(log).current().length)).toEqual([1, 1, 1]);
});

test("bites add up to at most 30, and a moment of grace follows", () => {
  for (const [biters, left] of [
    [2, 90],
    [20, 70],
  ]) {
    const { engine, post, hero } = night();
    for (let biter = 0; biter < biters; biter++) post(5, 0);
    engine.step(20);
    expect(hero.health).toBeCloseTo(left, 0);
    engine.step(20);
    expect(hero.health).toBeCloseTo(2 * left - 100, 0);
  }
});

test("a heap of foes spreads out as it closes in", () => {
  const { engine, world, spawn } = night();
  const foes = Array.from({ length: 100 }, (_, index) =>
    spawn(
      "mite",
      Position({ x: 500 + (index % 10), y: index / 10 }),
      Foe({ speed: 50, swerve: 0 }),
    ),
  );
  engine.step(180);
  const places = foes.map((id) => world.read(id, Position));
  const heights = places.map(({ y }) => y);
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(80);
  expect(places.reduce((sum, { x }) => sum + x, 0) / foes.length).toBeLessThan(450);
});

test("a foe that is left far behind comes back from ahead, out of sight", () => {
  const { engine, world, post } = night();
  const foe = post(-2 * horizon(world), 0);
  engine.step();
  expect(world.get(foe, Position).x).toBeGreaterThan(horizon(world));
});

test("the hero walks no faster on a diagonal, and comes to rest under a held pointer", () => {
  const { engine, world, hero } = night();
  engine.controls.press("KeyD");
  engine.controls.press("ArrowUp");
  engine.step(60);
  const { x, y } = heroPosition(world);
  expect(Math.hypot(x, y)).toBeCloseTo(hero.speed, 1);
  engine.controls.releaseAll();
  engine.controls.movePointer(-20, 40);
  engine.controls.press("Pointer");
  engine.step(180);
  expect(heroPosition(world)).toEqual({ x: expect.closeTo(-20, 1), y: expect.closeTo(40, 1) });
});

test("a scene is refused if a weapon can outrank its table", async () => {
  const greedy = { prefab: "storm", components: { Upgrade: { topRank: 7 } } };
  const scene = small.with({ entities: [...small.data.entities, greedy] });
  await expect(scene).rejects.toThrow('needs 7 ranks in the row "storm"');
});
