import { Disabled, definePlugin, defineSystem, type SceneData, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { Character, Joint, Physics, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { applyForce, applyImpulse, castRay, overlapping, physics } from "tickloom/systems/physics";
import { wall } from "./support.ts";

const MOST_BODIES = 30;
const STAR = { x: [0, 8, 30, 10, 0, -10, -30, -8], y: [30, 8, 0, -8, -30, -8, 0, 8] };

export function anyShape({ random }: World) {
  const [width, height] = [random.between(10, 70), random.between(10, 70)];
  const kind = random.pick([
    "box",
    "circle",
    "capsule",
    "ellipse",
    "polygon",
    "chain",
    "loop",
  ] as const);
  const sensor = random.chance(0.1);
  return { kind, width, height, radius: width / 2, ...STAR, sensor, angle: random.between(-3, 3) };
}

const anywhere = ({ random }: World) => ({
  x: random.between(-200, 200),
  y: random.between(30, 250),
});
const anyType = ({ random }: World) =>
  random.pick(["dynamic", "dynamic", "dynamic", "dynamic", "kinematic", "fixed"] as const);

/** Everything that a game might do to a body `a`, with a second one, `b`, at hand. */
export const DEEDS: ((world: World, a: number, b: number) => unknown)[] = [
  (world, a) => world.despawn(a),
  (world, a) => world.destroy(a),
  (world, a) => world.disable(a),
  (world) => Array.from(world.query(Disabled), (id) => world.enable(id)),
  (world, a) => world.add(a, Position, anywhere(world)),
  (world, a) => world.add(a, Rotation, { angle: world.random.between(-9, 9) }),
  (world, a) => world.add(a, Velocity, { x: world.random.between(-99, 99) }),
  (world, a) => world.set(a, RigidBody, { asleep: world.random.chance(0.7) }),
  (world, a) =>
    world.set(a, RigidBody, { continuous: true, lockRotation: world.random.chance(0.5) }),
  (world, a) => world.has(a, Character) || world.set(a, RigidBody, { type: anyType(world) }),
  (world, a) => world.has(a, Character) || world.add(a, PhysicsShape, anyShape(world)),
  (world, a) => world.has(a, Character) || world.remove(a, PhysicsShape),
  (world, a) => world.spawn(Parent({ entity: a, x: 30 }), Position, PhysicsShape(anyShape(world))),
  (world) => world.query(Parent).map((id) => (world.get(id, Parent).angle += 0.1)),
  (world, a) => applyImpulse(world, a, { x: 9, y: 99 }, anywhere(world)),
  (world, a) => applyForce(world, a, { x: 999, y: 0 }, anywhere(world)),
  (world) => world.despawnMany(overlapping(world, anywhere(world), { with: RigidBody })),
  (world) => {
    const hit = castRay(world, anywhere(world), { x: 1, y: -1 }, { with: RigidBody });
    if (hit) applyImpulse(world, hit.entity, { x: hit.normalX * 50, y: hit.distance }, hit);
  },
  (world) => {
    const figure = PhysicsShape({ kind: "capsule", width: 20, height: 40 });
    world.spawn(
      Character({ stepHeight: 9 }),
      figure,
      Position(anywhere(world)),
      Velocity({ x: 80 }),
    );
  },
  (world) => {
    if (world.random.chance(0.1))
      world.resource(Physics).unitsPerMetre = world.random.between(30, 70);
  },
  ...(["fixed", "revolute", "prismatic", "rope", "spring"] as const).map(
    (kind) => (world: World, a: number, b: number) => {
      const [breakForce, motorForce] = [0, 0].map(() => world.random.pick([0, 0, 2000]));
      if (a !== b)
        world.spawn(Joint({ kind, a, b, breakForce, motorForce, motorSpeed: 1, stiffness: 9 }));
    },
  ),
];

const meddle = defineSystem({
  name: "meddle",
  run(world) {
    const { random } = world;
    const bodies = [...world.query(RigidBody)];
    if (bodies.length < MOST_BODIES && random.chance(0.5)) {
      const parts = [Position(anywhere(world)), PhysicsShape(anyShape(world))];
      if (!random.chance(0.3) || !world.trySpawn("pooled", ...parts)) {
        world.spawn(RigidBody({ type: anyType(world) }), ...parts);
      }
    }
    if (bodies.length === 0 || random.chance(0.3)) return;
    random.pick(DEEDS)(world, random.pick(bodies), random.pick(bodies));
  },
});

const churn = definePlugin({ name: "churn", requires: [physics], update: [meddle] });

/** A bin in which bodies, shapes and joints of every kind come, change and go at random. */
export function churning(seed: number): SceneData {
  const bin = { kind: "loop", x: [-260, 260, 260, -260], y: [0, 0, 400, 400] };
  return {
    seed,
    plugins: [churn],
    prefabs: { pooled: { components: { RigidBody: {} } } },
    entities: [wall("bin", [0, 0], bin), { prefab: "pooled", count: 0, pool: 8 }],
  };
}
