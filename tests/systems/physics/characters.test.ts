import type { EntityData } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Character, PhysicsShape } from "tickloom/components/physics";
import { applyImpulse } from "tickloom/systems/physics";
import { describe, expect, test } from "vitest";
import { body, CRATE, GRAVITY, ground, wall, yard } from "./support.ts";

const FIGURES = {
  capsule: { kind: "capsule", width: 30, height: 60 },
  box: { width: 30, height: 60 },
};
/** Its middle while it stands on a floor at 0. */
const STANDING = 30.5;
const HILL = { x: [50, 150, 250, 350], y: [0, 80, 80, 0] };

describe.each(Object.entries(FIGURES))("a character that is a %s", (_, figure) => {
  async function level(entities: EntityData[], fields = {}, at = [0, 40]) {
    const it = await yard([...entities, wall("hero", at, figure, { Character: fields })]);
    const hero = () => ({ ...it.motionOf("hero"), ...it.get("hero", Character) });
    /** The hero after each tick. */
    const walk = (x: number, ticks: number) =>
      Array.from({ length: ticks }, () => {
        it.repeat(1, (world) => world.set(it.id("hero"), Velocity, { x }));
        return hero();
      });
    it.engine.step(30);
    return { ...it, hero, walk };
  }

  test("lands, touches its floor, jumps and meets a ceiling", async () => {
    const { hero, walk, id, set, log } = await level([ground, wall("roof", [0, 125], CRATE)]);
    expect(hero()).toMatchObject({
      y: expect.closeTo(STANDING, 1),
      speedY: 0,
      floor: id("ground"),
    });
    expect(log).toEqual(["start ground hero"]);
    set("hero", Velocity, { y: 400 });
    const path = walk(0, 60);
    expect(path[0].onFloor).toBe(false);
    expect(path.find(({ onCeiling }) => onCeiling)).toMatchObject({
      y: expect.closeTo(69.5, 1),
      speedY: expect.closeTo(0, 0),
    });
    expect(hero().onFloor).toBe(true);
  });

  test("keeps its pace over the seams of tiles, and stops at a wall", async () => {
    const tiles = Array.from({ length: 12 }, (_, at) => wall(`tile ${at}`, [at * 50, -25], CRATE));
    const { hero, walk } = await level([
      ...tiles,
      wall("wall", [500, 50], { width: 50, height: 100 }),
    ]);
    for (const [tick, { x, y, onFloor }] of walk(180, 140).entries()) {
      expect([x, y, onFloor]).toEqual([
        expect.closeTo(3 * tick + 3, 1),
        expect.closeTo(STANDING, 0),
        true,
      ]);
    }
    walk(180, 30);
    expect(hero()).toMatchObject({
      x: expect.closeTo(459.5, 1),
      onRightWall: true,
      onFloor: true,
      speedX: 0,
    });
  });

  test.each(["polygon", "chain"])(
    "crosses a hill that is a %s without a hop, and stands on it",
    async (kind) => {
      const { hero, walk } = await level([ground, wall("hill", [0, 0], { kind, ...HILL })]);
      const up = walk(240, 25);
      const { x, y } = hero();
      walk(0, 60);
      expect([hero().x, hero().y]).toEqual([expect.closeTo(x, 2), expect.closeTo(y, 0)]);
      const path = [...up, ...walk(240, 75)];
      expect(path.filter(({ onFloor }) => !onFloor)).toEqual([]);
      expect(Math.max(...path.map(({ y }) => y))).toBeCloseTo(80 + STANDING, 0);
      expect(hero().x).toBeCloseTo(400, 0);
    },
  );

  test("cannot climb a slope that is too steep, and slides down it", async () => {
    const hill = wall("hill", [0, 0], { kind: "polygon", ...HILL });
    const { hero, walk } = await level([ground, hill], { maxSlope: 0.5 }, [120, 110]);
    walk(240, 120);
    expect(hero()).toMatchObject({
      onFloor: true,
      onRightWall: true,
      y: expect.closeTo(STANDING, 0),
    });
  });

  test.each([
    [14, true],
    [18, false],
  ])("meets a step of %d, with a stepHeight of 15", async (height, climbs) => {
    const step = wall("step", [300, height / 2], { width: 500, height });
    const { hero, walk } = await level([ground, step], { stepHeight: 15 });
    walk(120, 60);
    expect(hero().y).toBeCloseTo(STANDING + (climbs ? height : 0), 0);
    expect(hero().x > 100).toBe(climbs);
  });

  test.each([
    [90, 0],
    [60, 200],
    [-60, -200],
  ])("rides a lift at (%d, %d), and jumps from it", async (x, y) => {
    const lift = body("lift", [0, -10], { width: 99, height: 20 }, { type: "kinematic" });
    const { hero, walk, set } = await level([lift]);
    set("lift", Velocity, { x, y });
    expect(walk(0, 60).filter(({ onFloor }) => !onFloor)).toEqual([]);
    expect([hero().x, hero().y]).toEqual([expect.closeTo(x, 0), expect.closeTo(y + STANDING, 0)]);
    set("hero", Velocity, { y: 400 });
    expect(walk(0, 10).filter(({ onFloor }) => onFloor)).toEqual([]);
  });

  test.each([true, false])("moves a crate or not, with pushes: %s", async (pushes) => {
    const { walk, motionOf } = await level([ground, body("crate", [80, 25], CRATE)], { pushes });
    walk(120, 90);
    if (pushes) expect(motionOf("crate").x).toBeGreaterThan(180);
    else expect(motionOf("crate").x).toBeCloseTo(80, 0);
  });

  test("gets out of a floor that it starts in, and passes sensors and other layers", async () => {
    const others = [
      wall("gate", [50, 25], { ...CRATE, sensor: true }),
      wall("ghost", [99, 25], { ...CRATE, mask: 2 }),
    ];
    const { hero, walk, log } = await level([ground, ...others], {}, [0, 20]);
    walk(180, 60);
    expect([hero().x, hero().y]).toEqual([expect.closeTo(180, 1), expect.closeTo(STANDING, 0)]);
    expect(log).toEqual(["start ground hero", "start gate hero", "end gate hero"]);
  });
});

describe("with a crate on its head, a character", () => {
  async function laden(fields = {}) {
    const hero = wall("hero", [0, 25.5], CRATE, { Character: fields });
    const scene = await yard([ground, hero, body("crate", [0, 76], CRATE)]);
    scene.engine.step(60);
    return scene;
  }

  test.each([true, false])("walks on, with pushes: %s", async (pushes) => {
    const { id, repeat, motionOf } = await laden({ pushes });
    repeat(30, (world) => world.set(id("hero"), Velocity, { x: 200 }));
    expect(motionOf("hero").x).toBeCloseTo(100, 1);
  });

  test("shares a jump with the crate", async () => {
    const { engine, set, motionOf } = await laden();
    set("hero", Velocity, { y: 300 });
    engine.step(10);
    for (const name of ["hero", "crate"]) {
      expect(Math.abs(motionOf(name).speedY - (150 - GRAVITY / 6))).toBeLessThan(5);
    }
  });
});

test("an impulse moves a character in the tick in which it is spawned", async () => {
  const { engine, world } = await yard([ground]);
  engine.edit(() => {
    const hero = world.spawn(Character, Position({ y: 99 }), PhysicsShape(CRATE));
    applyImpulse(world, hero, { x: 60, y: 0 });
  });
  engine.step();
  expect(world.read(world.query(Character)[0], Position).x).toBeCloseTo(1, 4);
});
