import { type Component, definePlugin, readScene, Timeline, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { Character, Joint, Physics, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { applyImpulse, castRay, overlapping } from "tickloom/systems/physics";
import { describe, expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";
import { body, CRATE, ground, joint, wall, yard } from "./support.ts";

const polygon = (x: number[], y: number[]) => wall("it", [0, 0], { kind: "polygon", x, y });
const tied = (fields: object) => joint("it", { a: "ground", b: "crate", ...fields });
const MANY = Array.from({ length: 513 }, (_, at) => at);

describe("a scene is refused, with the line of", () => {
  test.each([
    [
      "a polygon that crosses itself",
      polygon([0, 9, 0, 9], [0, 9, 9, 0]),
      "the side from (0, 0) meets the side from (0, 9)",
    ],
    ["a polygon with no area", polygon([0, 1, 2], [0, 1, 2]), "has no area"],
    ["a polygon that doubles back", polygon([0, 9, 5, 5], [0, 0, 0, 9]), "crosses itself"],
    ["two points", polygon([0, 9, 0], [0, 9, 0]), "at least 3 different points"],
    [
      "too many points",
      polygon(
        MANY,
        MANY.map((x) => x * x),
      ),
      "at most 512 points",
    ],
    ["a missing y", polygon([0, 9, 0], [0, 9]), 'has 3 of "x" and 2 of "y"'],
    ["a circle without its kind", wall("it", [0, 0], { radius: 9 }), 'add "kind": "circle"'],
    ["a speck", wall("it", [0, 0], { width: 0.01, height: 9 }), "metres across, not 0.0002"],
    ["a joint to a missing body", tied({ b: "crat" }), 'Did you mean "crate"?'],
    ["a joint with one end", joint("it", { a: "crate" }), '"b" names no body'],
    ["a joint to something else", tied({ b: "it" }), "has no RigidBody"],
    ["a joint of a body to itself", tied({ a: "crate" }), "needs two bodies"],
    ["limits in degrees", tied({ kind: "revolute", max: 90 }), "are radians"],
    ["limits the wrong way round", tied({ min: 1 }), '"min" is 1'],
    ["a slider with no axis", tied({ kind: "prismatic", axisX: 0 }), "needs a direction"],
    ["a spring with no stiffness", tied({ kind: "spring" }), '"stiffness"'],
    ["a body that is too far away", body("it", [1e20, 0], CRATE), "Position.x is 1000"],
    ["a joint that is too long", tied({ kind: "rope", length: 1e20 }), "Joint.length is 1000"],
    ["a dynamic character", body("it", [0, 0], CRATE, {}, { Character: {} }), '"kinematic"'],
    ["a character with no shape", { components: { Character: {} } }, "needs a PhysicsShape"],
  ])("%s", async (_, entity, message) => {
    const lines = [ground, body("crate", [0, 25], CRATE), entity].map((it) => JSON.stringify(it));
    const text = `{ "plugins": ["physics"], "entities": [\n${lines.join(",\n")}\n] }`;
    const reading = readScene("yard.scene.json", hostWith({ "yard.scene.json": text }));
    await expect(reading).rejects.toThrow(/^yard\.scene\.json:4:\d+: entities\[2\]/);
    await expect(reading).rejects.toThrow(message);
  });
});

test("a scene is refused if both plugins would move one entity", async () => {
  const arcade = { Body: {}, Velocity: {}, Collider: CRATE };
  const entities = [body("crate", [0, 0], CRATE, {}, arcade)];
  await expect(play({ plugins: ["physics", "collision"], entities })).rejects.toThrow(
    "entities[0]: physics moves this entity, and its Body",
  );
});

describe("a tick fails, names the culprit and can be rewound, after", () => {
  const write = (component: Component, values: object) => (world: World, id: number) =>
    world.add(id, component, values);
  test.each([
    ["a NaN place", write(Position, { x: NaN }), '("crate"): its Position.x is NaN'],
    ["an endless angle", write(Rotation, { angle: Infinity }), "Rotation.angle is Infinity"],
    ["a vast speed", write(Velocity, { y: 1e30 }), "Velocity.y is 1e+30"],
    ["a NaN force", write(RigidBody, { torque: NaN }), "RigidBody.torque is NaN"],
    [
      "no density",
      write(PhysicsShape, { density: 0 }),
      "PhysicsShape.density is 0, and must be from 0.0001",
    ],
    [
      "a NaN point",
      write(PhysicsShape, { kind: "chain", x: [0, 1], y: [0, NaN] }),
      "point 1 of the chain is (1, NaN)",
    ],
    [
      "a NaN offset",
      (world, id) => world.spawn(Parent({ entity: id, x: NaN }), PhysicsShape(CRATE)),
      "puts it at (NaN, 0)",
    ],
    [
      "a NaN anchor",
      (world, a) => world.spawn(Joint({ a, b: 1, anchorAX: NaN })),
      "Joint.anchorAX is NaN",
    ],
    ["a joint with one end", (world, a) => world.spawn(Joint({ a })), '"b" names no body'],
    ["NaN gravity", (world) => (world.resource(Physics).gravityY = NaN), "Physics.gravityY is NaN"],
    ["a dynamic character", write(Character, {}), '"kinematic"'],
  ] as [string, (world: World, id: number) => void, string][])("%s", async (_, spoil, message) => {
    const { engine, id, get } = await yard([ground, body("crate", [0, 60], CRATE)]);
    const timeline = new Timeline(engine);
    engine.step(5);
    engine.edit((world) => spoil(world, id("crate")));
    expect(() => engine.step(2)).toThrow(message);
    timeline.seek(4);
    expect(get("crate", Position).y).toBeCloseTo(58.2, 1);
  });
});

test("a call refuses a NaN, and an entity that is no body", async () => {
  const { world, id } = await yard([body("crate", [0, 0], CRATE), { name: "idea" }]);
  const nowhere = { x: NaN, y: 0 };
  expect(() => applyImpulse(world, id("crate"), nowhere)).toThrow(
    'applyImpulse was given NaN for entity 1 ("crate")',
  );
  expect(() => applyImpulse(world, id("idea"), { x: 1, y: 0 })).toThrow(
    '("idea") has no RigidBody',
  );
  expect(() => overlapping(world, nowhere)).toThrow("overlapping was given x: NaN");
  expect(() => castRay(world, { x: 0, y: 0 }, nowhere)).toThrow("the direction (NaN, 0)");
});

test("a scene does not load if its plugin cannot be prepared", async () => {
  const offline = definePlugin({
    name: "offline",
    prepare: () => Promise.reject(new Error("no network")),
  });
  await expect(play({ plugins: [offline], entities: [] })).rejects.toThrow(
    'cannot start the plugin "offline": no network',
  );
});
