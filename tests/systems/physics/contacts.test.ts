import { defineComponent, definePlugin, type Values } from "tickloom";
import { Position } from "tickloom/components/motion";
import {
  Physics,
  PhysicsContactStarted,
  PhysicsShape,
  RigidBody,
} from "tickloom/components/physics";
import { type Contact, contactsOf, physics, watchContact } from "tickloom/systems/physics";
import { expect, test } from "vitest";
import { BALL, body, CRATE, ground, joint, WEIGHTLESS, wall, yard } from "./support.ts";

const near = (value: number) => expect.closeTo(value, 1);

test.each([
  [[]],
  [
    [
      joint("weak", {
        kind: "rope",
        a: "ground",
        b: "ball",
        length: 999,
        collide: true,
        breakForce: 9,
      }),
    ],
  ],
])("a contact has its point, its normal and its impulse", async (joints) => {
  const ball = body("ball", [30, 60], { ...CRATE, density: 2 }, {}, { Velocity: { y: -300 } });
  const { engine, id } = await yard([ball, ground, ...joints], WEIGHTLESS);
  const events: Values<typeof PhysicsContactStarted.fields>[] = [];
  engine.watch(PhysicsContactStarted, (event) => events.push(event));
  engine.step(20);
  const [{ y, impulse, ...rest }] = events;
  const [a, b] = [id("ball"), id("ground")];
  expect(rest).toEqual({
    a,
    b,
    shapeA: a,
    shapeB: b,
    x: near(30),
    normalX: near(0),
    normalY: near(1),
  });
  expect(Math.abs(y)).toBeLessThan(3);
  expect(impulse / (2 * 300)).toBeCloseTo(1, 1);
});

test("a sensor reports a body's way through it, and stops nothing", async () => {
  const gate = wall("gate", [0, -100], { ...CRATE, sensor: true });
  const { engine, log, get } = await yard([gate, body("ball", [0, 0], BALL)]);
  const events: object[] = [];
  engine.watch(PhysicsContactStarted, (event) => events.push(event));
  engine.step(60);
  expect(log).toEqual(["start gate ball", "end gate ball"]);
  expect(events).toMatchObject([{ y: near(-75), normalY: near(-1), impulse: 0 }]);
  expect(get("ball", Position).y).toBeLessThan(-240);
});

test("a sensor that is a child is named itself, and a kinematic body sets off a fixed one", async () => {
  const nose = {
    name: "nose",
    components: {
      Parent: { entity: "cart", x: 120 },
      Position: {},
      PhysicsShape: { ...BALL, sensor: true },
    },
  };
  const cart = body("cart", [-200, 0], CRATE, { type: "kinematic" }, { Velocity: { x: 200 } });
  const { engine, log } = await yard([
    wall("gate", [0, 0], { ...CRATE, sensor: true }),
    cart,
    nose,
  ]);
  engine.step(60);
  expect(log).toEqual(["start gate nose", "end gate nose", "start gate cart"]);
});

test("a contact lasts through sleep, a new shape, a new type and a new scale", async () => {
  const { engine, world, id, log, set } = await yard([ground, body("crate", [0, 25], CRATE)]);
  engine.step(120);
  set("crate", PhysicsShape, { friction: 0.1 });
  engine.step(5);
  set("crate", RigidBody, { canSleep: false });
  engine.step(5);
  engine.edit(() => Object.assign(world.resource(Physics), { unitsPerMetre: 40 }));
  engine.step(5);
  expect(log).toEqual(["start ground crate"]);
  expect(contactsOf(world, id("ground"))).toEqual([id("crate")]);
});

test("a contact ends when a side is disabled, and with a 0 when it is despawned", async () => {
  const { engine, world, id, log } = await yard([
    ground,
    body("a", [0, 25], CRATE),
    body("b", [99, 25], CRATE),
  ]);
  engine.step(120);
  engine.edit(() => world.despawn(id("a")));
  expect(contactsOf(world, id("ground"))).toEqual([id("b")]);
  engine.edit((world) => world.disable(id("b")));
  engine.step(2);
  expect(log.slice(2)).toEqual(["end ground none", "end ground b"]);
});

test("watchContact gives the two in the order asked for, and skips the despawned", async () => {
  const IsEgg = defineComponent("IsEgg");
  const seen: Contact[] = [];
  const crack = watchContact(IsEgg, PhysicsShape, (world, egg, _, contact) => {
    seen.push(contact);
    world.despawn(egg);
  });
  const eggs = definePlugin({
    name: "eggs",
    requires: [physics],
    components: [IsEgg],
    watchers: [crack],
  });
  const halves = [-25, 25].map((x) => wall(`at ${x}`, [x, -25], CRATE));
  const { engine, id } = await yard([...halves, body("egg", [0, 60], CRATE, {}, { IsEgg: {} })], {
    plugins: [eggs],
  });
  engine.step(60);
  expect(id("egg")).toBe(0);
  expect(seen).toMatchObject([{ normalY: near(1) }]);
});
