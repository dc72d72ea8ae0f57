import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale, Velocity } from "tickloom/components/motion";
import { Physics, PhysicsShape, RigidBody } from "tickloom/components/physics";
import {
  applyAngularImpulse,
  applyForce,
  applyImpulse,
  applyTorque,
  massOf,
} from "tickloom/systems/physics";
import { describe, expect, test } from "vitest";
import { PhysicsState } from "../../../systems/physics/state.ts";
import { BALL, body, CRATE, GRAVITY, ground, WEIGHTLESS, wall, yard } from "./support.ts";

const CUP = { x: [-60, 60, 60, 40, 40, -40, -40, -60], y: [0, 0, 80, 80, 20, 20, 80, 80] };
const SHAPES = {
  box: [{ width: 80, height: 40 }, 20],
  circle: [BALL, 25],
  "lying capsule": [{ kind: "capsule", width: 80, height: 30 }, 15],
  ellipse: [{ kind: "ellipse", width: 80, height: 30 }, 15],
  "convex polygon": [{ kind: "polygon", x: [-30, 0, 30], y: [-10, 30, -10] }, 10],
  "concave polygon": [{ kind: "polygon", ...CUP }, 0],
  loop: [{ kind: "loop", x: [-30, 30, 30, -30], y: [-20, -20, 20, 20] }, 20],
} as const;

describe("shapes", () => {
  test.each(Object.entries(SHAPES))("a %s falls, rests and sleeps", async (_, [shape, height]) => {
    const { engine, motionOf } = await yard([ground, body("it", [0, 60], shape)]);
    engine.step(200);
    expect(Math.abs(motionOf("it").y - height)).toBeLessThan(0.5);
    expect(motionOf("it")).toMatchObject({ asleep: true, speedY: 0 });
  });

  test.each(Object.entries(SHAPES))("a %s weighs and turns as in Rapier", async (_, [shape]) => {
    const off = { ...shape, density: 3, offsetX: 20, angle: 0.5 };
    const { engine, world, id, motionOf } = await yard([body("it", [5, 9], off)], WEIGHTLESS);
    engine.step();
    const inRapier = world.part(PhysicsState).space?.bodyOf(id("it"));
    expect(massOf(world, id("it"))).toBeCloseTo(inRapier?.mass() ?? 0, 4);
    engine.edit(() => applyImpulse(world, id("it"), { x: 0, y: 50 }, { x: 100, y: 0 }));
    inRapier?.applyImpulseAtPoint({ x: 0, y: 1 }, { x: 2, y: 0 }, true);
    expect(motionOf("it").spin).toBeCloseTo(inRapier?.angvel() ?? 0, 3);
  });

  test.each([
    ["a concave polygon", { kind: "polygon", ...CUP }],
    ["one that goes clockwise", { kind: "polygon", x: CUP.x.toReversed(), y: CUP.y.toReversed() }],
    ["a chain", { kind: "chain", x: [-60, -40, 40, 60], y: [80, 20, 20, 80] }],
  ])("a ball comes to rest in the hollow of %s", async (_, cup) => {
    const { engine, get } = await yard([wall("cup", [0, 0], cup), body("ball", [0, 200], BALL)]);
    engine.step(120);
    expect(get("ball", Position).y).toBeCloseTo(45, 0);
  });

  test("a change to a shape or to one of its points takes effect", async () => {
    const floor = wall("floor", [0, 0], { kind: "chain", x: [-99, 99], y: [0, 0] });
    const { engine, world, id, get, set } = await yard([floor, body("ball", [0, 25], BALL)]);
    engine.step(120);
    engine.edit(() => {
      for (const at of [0, 1]) world.columns(PhysicsShape).y.set(id("floor"), at, -50);
    });
    engine.step(120);
    expect(get("ball", Position).y).toBeCloseTo(-25, 0);
    set("ball", PhysicsShape, { radius: 10 });
    engine.step(120);
    expect(get("ball", Position).y).toBeCloseTo(-40, 0);
  });

  test("restitution bounces, and friction holds a crate on a slope", async () => {
    const slope = (name: string, x: number, friction: number) => [
      wall(`${name} slope`, [x, 500], { width: 900, height: 50, angle: 0.3, friction }),
      body(name, [x, 553], { ...CRATE, angle: 0.3, friction }),
    ];
    const ball = body("ball", [0, 225], { ...BALL, restitution: 0.5 });
    const all = [ground, ball, ...slope("rubber", 1000, 1), ...slope("ice", -1000, 0)];
    const { engine, motionOf } = await yard(all);
    const speeds = Array.from({ length: 70 }, () => engine.step() && motionOf("ball").speedY);
    expect(Math.max(...speeds) / -Math.min(...speeds)).toBeCloseTo(0.5, 1);
    expect(motionOf("rubber").x).toBeCloseTo(1000, 0);
    expect(motionOf("ice").x).toBeLessThan(-1080);
  });

  test("shapes meet only if each is on a layer in the other's mask", async () => {
    const ghost = body("ghost", [0, 30], { ...BALL, mask: 2 });
    const high = body("high", [99, 30], { ...BALL, layers: 0x8000 });
    const { engine, get } = await yard([ground, ghost, high]);
    engine.step(60);
    expect(get("ghost", Position).y).toBeLessThan(-100);
    expect(get("high", Position).y).toBeCloseTo(25, 0);
  });
});

describe("bodies", () => {
  test("gravity, its scale and damping are in seconds and metres", async () => {
    const { engine, motionOf } = await yard([
      body("stone", [0, 0], BALL),
      body("balloon", [200, 0], BALL, { gravityScale: -0.5 }),
      body("top", [400, 0], BALL, { spin: 10, angularDamping: 1, linearDamping: 100 }),
      body("shapeless", [600, 0], { ...BALL, sensor: true }),
    ]);
    engine.step(60);
    expect(motionOf("stone").speedY).toBeCloseTo(-GRAVITY, 1);
    expect(motionOf("shapeless").speedY).toBeCloseTo(-GRAVITY, 1);
    expect(motionOf("balloon").speedY).toBeCloseTo(GRAVITY / 2, 1);
    expect(motionOf("top").spin).toBeCloseTo(10 / Math.E, 1);
    expect(motionOf("top").speedY).toBeGreaterThan(-6);
  });

  test("a scene in pixels moves just as the same scene in metres", async () => {
    const topple = async (unit: number) => {
      const box = (width: number, height: number) => ({
        width: width * unit,
        height: height * unit,
      });
      const all = [
        wall("floor", [0, 0], box(20, 1)),
        body("it", [0, 3 * unit], box(1, 2), { spin: 2 }),
      ];
      const { engine, motionOf } = await yard(all, {
        resources: { Physics: { unitsPerMetre: unit } },
      });
      engine.step(90);
      return [motionOf("it").x / unit, motionOf("it").y / unit, motionOf("it").angle];
    };
    expect(await topple(64)).toEqual(await topple(1));
  });

  test("a write to Position, Rotation or Velocity wakes a body and moves it", async () => {
    const { engine, world, id, set, motionOf } = await yard(
      [body("it", [0, 0], CRATE)],
      WEIGHTLESS,
    );
    engine.step(90);
    expect(motionOf("it").asleep).toBe(true);
    set("it", Position, { x: 0 });
    engine.step();
    expect(motionOf("it").asleep).toBe(true);
    set("it", Position, { x: 100 });
    set("it", Rotation, { angle: 1 });
    engine.edit(() => {
      world.columns(Velocity).y[id("it")] = 60;
    });
    engine.step(10);
    const near = (value: number) => expect.closeTo(value, 3);
    expect(motionOf("it")).toMatchObject({ x: 100, y: near(10), angle: near(1), asleep: false });
  });

  test.each([
    ["is moved", (it) => it.set("ground", Position, { y: -500 })],
    ["is despawned", (it) => it.engine.edit((world) => world.despawn(it.id("ground")))],
    ["is disabled", (it) => it.engine.edit((world) => world.disable(it.id("ground")))],
    ["becomes dynamic", (it) => it.set("ground", RigidBody, { type: "dynamic" })],
    [
      "is a fixed body that is moved",
      (it) => {
        it.set("ground", RigidBody, { type: "fixed" });
        it.engine.step(120);
        it.set("ground", Position, { y: -500 });
      },
    ],
  ] as [string, (it: Awaited<ReturnType<typeof yard>>) => void][])(
    "a sleeping crate falls when its floor %s",
    async (_, change) => {
      const it = await yard([ground, body("crate", [0, 25], CRATE)]);
      it.engine.step(120);
      expect(it.motionOf("crate").asleep).toBe(true);
      change(it);
      it.engine.step(30);
      expect(it.motionOf("crate").y).toBeLessThan(-20);
    },
  );

  test("asleep can be set and cleared, and a change of gravity wakes all", async () => {
    const { engine, set, motionOf } = await yard([
      body("a", [0, 0], BALL, { asleep: true }),
      body("b", [99, 0], BALL, { asleep: true }),
      body("restless", [199, 0], BALL, { canSleep: false, gravityScale: 0 }),
    ]);
    engine.step(90);
    expect([motionOf("a").y, motionOf("restless").asleep]).toEqual([0, false]);
    set("a", RigidBody, { asleep: false });
    engine.step(10);
    set("a", RigidBody, { asleep: true });
    const { y } = motionOf("a");
    engine.step(10);
    expect(y).toBeLessThan(0);
    expect(motionOf("a")).toMatchObject({ y, asleep: true, speedY: 0 });
    engine.edit((world) => Object.assign(world.resource(Physics), { gravityY: 5 }));
    engine.step(10);
    expect(motionOf("b").y).toBeGreaterThan(0);
  });

  test("a wall that is put inside a sleeping body pushes it out", async () => {
    const entities = [ground, body("crate", [0, 25], CRATE), wall("door", [500, 25], CRATE)];
    const { engine, set, motionOf } = await yard(entities);
    engine.step(60);
    expect(motionOf("crate").asleep).toBe(true);
    set("door", Position, { x: 30 });
    engine.step(60);
    expect(motionOf("crate").x).toBeCloseTo(-20, 0);
  });

  test("a continuous bullet strikes a thin moving plank that another passes", async () => {
    const shot = async (continuous: boolean) => {
      const bullet = body(
        "bullet",
        [-130, 0],
        { kind: "circle", radius: 2 },
        { continuous },
        { Velocity: { x: 15_000 } },
      );
      const { engine, motionOf } = await yard(
        [bullet, body("plank", [0, 0], { width: 2, height: 99 })],
        WEIGHTLESS,
      );
      engine.step(3);
      return motionOf("plank").speedX;
    };
    expect(await shot(false)).toBe(0);
    expect(await shot(true)).toBeGreaterThan(100);
  });

  test.each(["Velocity", "Position"])(
    "a kinematic body moved by its %s carries its load",
    async (by) => {
      const lift = body("lift", [0, -10], { width: 300, height: 20 }, { type: "kinematic" });
      const { engine, id, repeat, motionOf } = await yard([lift, body("crate", [0, 25], CRATE)]);
      engine.step(120);
      repeat(120, (world) => {
        if (by === "Velocity") world.set(id("lift"), Velocity, { x: 60 });
        else world.get(id("lift"), Position).x += 1;
      });
      expect(motionOf("lift").x).toBeCloseTo(120, 2);
      expect(motionOf("crate").x).toBeGreaterThan(105);
      repeat(120, (world) => world.set(id("lift"), Velocity, { x: 0 }));
      expect(motionOf("crate")).toMatchObject({ speedX: 0, asleep: true });
    },
  );

  test("a kinematic body that jumps far flings nothing, and one that spins strikes", async () => {
    const { engine, set, motionOf } = await yard(
      [
        body("arm", [0, 0], { width: 200, height: 10 }, { type: "kinematic" }),
        body("ball", [80, 30], BALL),
      ],
      WEIGHTLESS,
    );
    engine.step(90);
    set("arm", Position, { y: 200 });
    engine.step(2);
    expect(motionOf("ball").speedY).toBe(0);
    set("arm", Position, { y: -20 });
    set("arm", RigidBody, { spin: 6 });
    engine.step(60);
    expect(motionOf("arm").angle).toBeCloseTo(6, 4);
    expect(motionOf("ball").speedY).toBeGreaterThan(200);
  });

  test("an id's new owner in a pool starts afresh", async () => {
    const prefabs = { ball: { components: { RigidBody: {}, PhysicsShape: BALL } } };
    const { engine, world, log } = await yard([ground, { prefab: "ball", count: 0, pool: 2 }], {
      prefabs,
    });
    const drop = () => world.spawn("ball", Position({ y: 25 }));
    let [first, second] = [0, 0];
    engine.edit(() => (first = drop()));
    engine.step(120);
    engine.edit(() => world.despawn(first));
    engine.edit(() => (second = drop()));
    engine.step();
    expect(second).toBe(first);
    expect(world.read(second, RigidBody).asleep).toBe(false);
    expect(log.map((line) => line.split(" ")[0])).toEqual(["start", "end", "start"]);
    expect(log[1]).toContain("none");
  });
});

describe("forces", () => {
  test("an impulse changes the speed at once, even of a body spawned in this tick", async () => {
    const { engine, world } = await yard([], WEIGHTLESS);
    let crate = 0;
    engine.edit(() => {
      crate = world.spawn(RigidBody, PhysicsShape({ ...CRATE, density: 4 }));
      applyImpulse(world, crate, { x: 400, y: 0 });
      applyAngularImpulse(world, crate, (4 * 50 * 50) / 6);
      expect(world.read(crate, Velocity)).toEqual({ x: 100, y: 0 });
    });
    engine.step(60);
    expect(world.read(crate, Position).x).toBeCloseTo(100, 2);
    expect(world.read(crate, Rotation).angle).toBeCloseTo(1, 3);
  });

  test("a force lasts one tick, and one equal to its weight holds a body still", async () => {
    const { engine, id, repeat, motionOf } = await yard([
      body("it", [0, 0], CRATE, { canSleep: false }),
    ]);
    repeat(60, (world) => {
      applyForce(world, id("it"), { x: 0, y: GRAVITY }, { x: 1, y: 0 });
      applyTorque(world, id("it"), (50 * 50) / 6 - GRAVITY);
    });
    expect(motionOf("it").y).toBeCloseTo(0, 2);
    engine.step(60);
    expect(motionOf("it").spin).toBeCloseTo(1, 3);
    expect(motionOf("it").speedY).toBeCloseTo(-GRAVITY, 1);
  });

  test("a steady force, however gentle, keeps a body awake", async () => {
    const { id, repeat, motionOf } = await yard([body("crate", [0, 0], CRATE)], WEIGHTLESS);
    repeat(300, (world) => applyForce(world, id("crate"), { x: 1, y: 0 }));
    expect(motionOf("crate").speedX).toBeCloseTo(5, 2);
  });

  test("nothing turns a locked body, or moves a wall", async () => {
    const { engine, id, motionOf } = await yard([
      ground,
      body("it", [0, 60], { ...CRATE, angle: 0.4 }, { lockRotation: true }),
    ]);
    engine.edit((world) => {
      for (const name of ["it", "ground"])
        applyImpulse(world, id(name), { x: 9, y: 0 }, { x: 0, y: 0 });
    });
    engine.step(90);
    expect(motionOf("it").angle).toBe(0);
  });
});

describe("hierarchy", () => {
  const foot = (x: number) => ({
    components: { Parent: { x, y: -50 }, Position: {}, PhysicsShape: CRATE },
  });
  const table = {
    ...body("table", [0, 90], { width: 200, height: 50 }),
    children: { left: foot(-75), right: foot(75) },
  };

  test("children's shapes are parts of the body, and may move or go", async () => {
    const { engine, world, id, log, motionOf } = await yard([ground, table]);
    expect(massOf(world, id("table"))).toBe(6);
    engine.step(120);
    expect(motionOf("table").y).toBeCloseTo(75, 0);
    const feet = [...world.query(Parent)];
    expect(world.read(feet[0], Position).y).toBeCloseTo(25, 0);
    engine.edit(() => feet.map((id) => world.set(id, Parent, { y: -30 })));
    engine.step(120);
    expect(motionOf("table").y).toBeCloseTo(55, 0);
    expect(log[0]).toBe("start ground table");
    engine.edit(() => world.despawnMany(feet));
    engine.step(120);
    expect(motionOf("table").y).toBeCloseTo(25, 0);
  });

  test("the walls in a group that has no place stand where their own Position says", async () => {
    const ledge = wall("ledge", [300, -25], CRATE, { Parent: { entity: "group" } });
    const entities = [{ name: "group" }, ledge, body("crate", [300, 30], CRATE)];
    const { engine, motionOf } = await yard(entities);
    engine.step(30);
    expect(motionOf("crate").y).toBeCloseTo(25, 0);
  });

  test.each(["kinematic", "fixed"] as const)("a %s child is spawned in place", async (type) => {
    const entities = [body("crate", [10, 0], CRATE), wall("post", [500, 0], CRATE)];
    const { engine, id, log } = await yard(entities, WEIGHTLESS);
    const parent = Parent({ entity: id("post"), y: 200 });
    engine.edit((world) => world.spawn(parent, RigidBody({ type }), PhysicsShape(CRATE)));
    engine.step(3);
    expect(log).toEqual([]);
  });

  test("a mirrored parent mirrors where its children's shapes lie", async () => {
    const { engine, set, motionOf } = await yard([ground, table]);
    set("table", Scale, { y: -1 });
    engine.step(120);
    expect(motionOf("table").y).toBeCloseTo(25, 0);
  });

  test("a prefab's dynamic children start in place, move freely and go with it", async () => {
    const wheel = { components: { Parent: { x: 100 }, RigidBody: {}, PhysicsShape: BALL } };
    const prefabs = {
      cart: { components: { Position: {}, RigidBody: { type: "fixed" } }, children: { wheel } },
    };
    const { engine, world } = await yard([ground], { prefabs });
    let cart = 0;
    engine.edit(() => (cart = world.spawn("cart", Position({ x: 10, y: 100 }))));
    engine.step(120);
    const [spawned] = world.referrers(cart, RigidBody, "owner");
    expect(world.read(spawned, Position)).toEqual({
      x: expect.closeTo(110, 2),
      y: expect.closeTo(25, 0),
    });
    engine.edit(() => world.despawn(cart));
    expect(world.alive(spawned)).toBe(false);
  });
});
