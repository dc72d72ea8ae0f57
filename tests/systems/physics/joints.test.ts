import { Velocity } from "tickloom/components/motion";
import { Joint, JointBroke } from "tickloom/components/physics";
import { describe, expect, test } from "vitest";
import { PhysicsState } from "../../../systems/physics/state.ts";
import { BALL, body, CRATE, GRAVITY, joint, WEIGHTLESS, wall, yard } from "./support.ts";

const PRECISE = { resources: { Physics: { iterations: 200 } } };
const post = wall("post", [0, 0], { kind: "circle", radius: 5 });

/** A kilogram at a place, joined to a post at the origin. */
function hung(at: number[], fields: object, scene = {}) {
  const crate = body("crate", at, CRATE, { canSleep: false });
  return yard([post, crate, joint("joint", { a: "post", b: "crate", ...fields })], scene);
}

describe("kinds", () => {
  test("a fixed joint holds a body as it was placed", async () => {
    const crate = body("crate", [100, 30], CRATE, {}, { Rotation: { angle: 0.7 } });
    const { engine, motionOf } = await yard([
      post,
      crate,
      joint("weld", { a: "post", b: "crate" }),
    ]);
    engine.step(60);
    const { x, y, angle } = motionOf("crate");
    expect([x, y, angle]).toEqual([100, 30, 0.7].map((value) => expect.closeTo(value, 1)));
  });

  test("a revolute joint swings, as far as its limit", async () => {
    const { engine, motionOf } = await hung([100, 0], { kind: "revolute", min: -0.5, max: 1 });
    engine.step(120);
    const { x, y, angle } = motionOf("crate");
    expect(Math.hypot(x, y)).toBeCloseTo(100, 1);
    expect(angle).toBeCloseTo(-0.5, 2);
  });

  test("an anchor on b alone puts the hinge there", async () => {
    const { get, engine } = await hung([100, 0], { kind: "revolute", anchorBY: 20 });
    engine.step();
    expect(get("joint", Joint)).toMatchObject({ anchorAX: 100, anchorAY: 20, asPlaced: false });
  });

  test("a prismatic joint slides along its axis, as far as its limit", async () => {
    const { engine, motionOf } = await hung([0, 0], {
      kind: "prismatic",
      axisX: 3,
      axisY: -4,
      max: 100,
    });
    engine.step(120);
    const { x, y, angle } = motionOf("crate");
    expect([x, y, angle]).toEqual([60, -80, 0].map((value) => expect.closeTo(value, 1)));
  });

  test("a rope is slack until it is taut", async () => {
    const { engine, motionOf } = await hung([0, -50], { kind: "rope", length: 150 });
    engine.step(20);
    expect(motionOf("crate").speedY).toBeCloseTo(-GRAVITY / 3, 1);
    engine.step(100);
    expect(motionOf("crate").y).toBeCloseTo(-150, 0);
  });

  test.each(["spring", "prismatic"])(
    "a %s joint stretches by weight over stiffness",
    async (kind) => {
      const { engine, motionOf } = await hung([0, -100], {
        kind,
        axisX: 0,
        axisY: 1,
        stiffness: 20,
        damping: 8,
      });
      engine.step(180);
      expect(motionOf("crate").y).toBeCloseTo(-100 - GRAVITY / 20, 0);
    },
  );

  test("a sprung hinge sags by torque over stiffness", async () => {
    const { engine, motionOf } = await hung(
      [100, 0],
      {
        kind: "revolute",
        stiffness: 1000 * GRAVITY,
        damping: 1e5,
      },
      PRECISE,
    );
    engine.step(180);
    expect(motionOf("crate").angle).toBeCloseTo(-0.1, 2);
  });

  test("a change to collide reaches bodies that rest on each other", async () => {
    const tie = joint("tie", { kind: "rope", a: "floor", b: "crate", length: 900, collide: true });
    const floor = wall("floor", [0, -25], CRATE);
    const { engine, set, motionOf } = await yard([floor, body("crate", [0, 25], CRATE), tie]);
    engine.step(60);
    set("tie", Joint, { collide: false });
    engine.step(30);
    expect(motionOf("crate").y).toBeLessThan(-25);
  });

  test("joined bodies collide only if the joint says so", async () => {
    for (const collide of [false, true]) {
      const { engine, motionOf } = await hung([0, 60], { kind: "rope", collide });
      engine.step(60);
      expect(motionOf("crate").y).toBeCloseTo(collide ? 30 : -60, 0);
    }
  });
});

describe("motors", () => {
  test("a motor keeps its speed, however slow, and takes a new one", async () => {
    const motor = { kind: "revolute", a: "post", b: "wheel", motorSpeed: 0.01, motorForce: 1e5 };
    const { engine, set, motionOf } = await yard([
      post,
      body("wheel", [0, 0], BALL),
      joint("axle", motor),
    ]);
    engine.step(300);
    expect(motionOf("wheel").angle).toBeCloseTo(0.05, 3);
    set("axle", Joint, { motorSpeed: -3 });
    engine.step(10);
    expect(motionOf("wheel").spin).toBeCloseTo(-3, 3);
  });

  test.each([
    [0.9, -0.1 * GRAVITY],
    [2, 20],
  ])("a motor with %d times the weight's force gives a speed of %d", async (share, speed) => {
    const lift = {
      kind: "prismatic",
      axisX: 0,
      axisY: 1,
      motorSpeed: 20,
      motorForce: share * GRAVITY,
    };
    const { engine, motionOf } = await hung([0, 0], lift);
    engine.step(60);
    expect(motionOf("crate").speedY).toBeCloseTo(speed, 0);
  });
});

describe("breaking", () => {
  const SIDE = [100, 0];
  const BELOW = [0, -100];
  test.each([
    ["a weld", SIDE, { kind: "fixed" }, 100],
    ["a hinge", BELOW, { kind: "revolute" }, 0],
    ["a hinge at its limit", [80, -60], { kind: "revolute", max: 1 }, 80],
    ["a hinge with a motor", [80, -60], { kind: "revolute", motorForce: 1e7 }, 80],
    ["a slider", [80, -60], { kind: "prismatic" }, 80],
    ["a slider at its limit", SIDE, { kind: "prismatic", axisY: 1, max: 9 }, 100],
    ["a rope", BELOW, { kind: "rope" }, 0],
    ["a spring", BELOW, { kind: "spring", stiffness: 200, damping: 40 }, 0],
  ])("%s bears the weight, times its arm as torque", async (_, at, fields, arm) => {
    const strong = { breakForce: 1.5 * GRAVITY, breakTorque: 1.5 * GRAVITY * arm };
    const { engine, set, id } = await hung(at, fields, PRECISE);
    const broken: object[] = [];
    engine.watch(JointBroke, (event) => broken.push(event));
    engine.step(90);
    set("joint", Joint, strong);
    engine.step(30);
    expect(broken).toEqual([]);
    set("joint", Joint, { breakForce: 0.8 * GRAVITY });
    engine.step(5);
    const [{ force, torque, ...rest }] = broken as Record<string, number>[];
    expect(force / GRAVITY).toBeCloseTo(1, 1);
    expect(Math.abs(torque / GRAVITY - arm)).toBeLessThan(2);
    expect(rest).toMatchObject({ a: id("post"), b: id("crate"), x: 0, y: 0 });
    expect(id("joint")).toBe(0);
  });

  test("a blow breaks a weld in the tick in which it lands", async () => {
    const struck = async (speed: number) => {
      const { engine, set, id } = await hung([100, 0], { breakForce: 100 * 60 }, WEIGHTLESS);
      engine.step(5);
      set("crate", Velocity, { x: speed });
      engine.step();
      return id("joint") === 0;
    };
    expect([await struck(90), await struck(110)]).toEqual([false, true]);
  });

  test("only the overloaded link of a chain breaks, after others have come and gone", async () => {
    const names = ["post", "a", "b", "c", "d"];
    const crates = names.slice(1).map((name, at) => body(name, [0, -60 * (at + 1)], CRATE));
    const links = names
      .slice(1)
      .map((b, at) => joint(`to ${b}`, { kind: "revolute", a: names[at], b }));
    const { engine, world, id, set } = await yard([post, ...crates, ...links]);
    engine.step(10);
    engine.edit(() => world.despawn(id("d")));
    engine.step(20);
    for (const name of ["to a", "to b", "to c"]) set(name, Joint, { breakForce: 2.5 * GRAVITY });
    engine.step(20);
    expect(["to a", "to b", "to c"].map((name) => id(name) !== 0)).toEqual([false, true, true]);
  });
});

test("despawning a body removes its joints, and disabling one suspends them", async () => {
  const { engine, world, id, motionOf } = await hung([100, 0], {});
  const inRapier = () => world.part(PhysicsState).space?.solver.impulseJoints.len();
  engine.step();
  engine.edit((world) => world.disable(id("crate")));
  engine.step(5);
  expect(inRapier()).toBe(0);
  engine.edit((world) => world.enable(id("crate")));
  engine.step(30);
  expect([inRapier(), Math.round(motionOf("crate").y) + 0]).toEqual([1, 0]);
  engine.edit(() => world.despawn(id("post")));
  engine.step(30);
  expect([id("joint"), inRapier()]).toEqual([0, 0]);
  expect(motionOf("crate").y).toBeLessThan(-50);
});
