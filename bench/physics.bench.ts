// A pile of bodies that never sleep: in the plugin, in bare Rapier and in Matter.js.
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import Matter from "matter-js";
import { createEngine, type Engine, type EntityData, Snapshot, Timeline } from "tickloom";
import { Position, Rotation } from "tickloom/components/motion";
import { castRay, physics } from "tickloom/systems/physics";
import { collectGarbage, demandSame, heading, race, report, time } from "./harness.ts";

const BODIES = 2000;
const TICKS = 600;
/** Units in a metre, and the size of a body and of the bin, in units. */
const SCALE = 50;
const SIZE = 25;
const BIN_WIDTH = 1600;
const FRICTION = 0.5;
const GRAVITY = Math.fround(-9.81);

const WALLS = [
  { x: 0, y: -100, width: BIN_WIDTH + 400, height: 200 },
  ...[-1, 1].map((side) => ({
    x: side * (BIN_WIDTH / 2 + 100),
    y: 1000,
    width: 200,
    height: 2000,
  })),
];
const PILE = Array.from({ length: BODIES }, (_, index) => {
  const row = Math.floor(index / 50);
  return { x: (index % 50) * 30 - 750 + (row % 2) * 10, y: 25 + row * 30, isBall: index % 3 === 0 };
});

/** The x, y and angle of each body in turn, in units. */
type Poses = Float32Array;

function pileInTickloom(): Promise<Engine> {
  const walls = WALLS.map(({ x, y, ...size }) => ({ Position: { x, y }, PhysicsShape: size }));
  const bodies = PILE.map(({ x, y, isBall }) => ({
    Position: { x, y },
    RigidBody: { canSleep: false },
    PhysicsShape: isBall ? { kind: "circle", radius: SIZE / 2 } : { width: SIZE, height: SIZE },
  }));
  const entities = [...walls, ...bodies].map((components): EntityData => ({ components }));
  return createEngine({ plugins: [physics], entities });
}

function posesOf({ world }: Engine): Poses {
  const { x, y } = world.columns(Position);
  const { angle } = world.columns(Rotation);
  return Float32Array.from([...world.query(Rotation)].flatMap((id) => [x[id], y[id], angle[id]]));
}

/** It asks for no events, and reads no velocities. */
function pileInRapier(poses: Poses): () => void {
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  const world = new RAPIER.World({ x: 0, y: GRAVITY });
  for (const { x, y, width, height } of WALLS) {
    const wall = ColliderDesc.cuboid(width / 2 / SCALE, height / 2 / SCALE);
    world.createCollider(wall.setTranslation(x / SCALE, y / SCALE).setFriction(FRICTION));
  }
  const half = SIZE / 2 / SCALE;
  const bodies = PILE.map(({ x, y, isBall }) => {
    const description = RigidBodyDesc.dynamic().setTranslation(x / SCALE, y / SCALE);
    const body = world.createRigidBody(description.setCanSleep(false));
    const shape = isBall ? ColliderDesc.ball(half) : ColliderDesc.cuboid(half, half);
    world.createCollider(shape.setFriction(FRICTION), body);
    return body;
  });
  const place = { x: 0, y: 0 };
  return () => {
    world.step();
    for (let index = 0; index < BODIES; index++) {
      bodies[index].translation(place);
      poses[3 * index] = place.x * SCALE;
      poses[3 * index + 1] = place.y * SCALE;
      poses[3 * index + 2] = bodies[index].rotation();
    }
  };
}

/** At its own default numbers of iterations. Its time is in milliseconds. */
function pileInMatter(poses: Poses): () => void {
  const { Bodies, Composite } = Matter;
  const engine = Matter.Engine.create({ gravity: { x: 0, y: GRAVITY * SCALE, scale: 1e-6 } });
  const options = { friction: FRICTION, frictionAir: 0 };
  const walls = WALLS.map(({ x, y, width, height }) =>
    Bodies.rectangle(x, y, width, height, { isStatic: true }),
  );
  const bodies = PILE.map(({ x, y, isBall }) =>
    isBall ? Bodies.circle(x, y, SIZE / 2, options) : Bodies.rectangle(x, y, SIZE, SIZE, options),
  );
  Composite.add(engine.world, [...walls, ...bodies]);
  return () => {
    Matter.Engine.update(engine, 1000 / 60);
    for (let index = 0; index < BODIES; index++) {
      poses[3 * index] = bodies[index].position.x;
      poses[3 * index + 1] = bodies[index].position.y;
      poses[3 * index + 2] = bodies[index].angle;
    }
  };
}

/** Means and not medians, since history's cost comes in a few ticks. The contenders take turns. */
function meanTimes<Name extends string>(contenders: Record<Name, () => unknown>) {
  const entries = Object.entries<() => unknown>(contenders);
  const totals = entries.map(() => 0);
  collectGarbage();
  for (let tick = 0; tick < TICKS; tick++) {
    for (let turn = 0; turn < entries.length; turn++) {
      const index = (tick + turn) % entries.length;
      totals[index] += time(entries[index][1]);
    }
  }
  const means = entries.map(([name], index) => [name, totals[index] / TICKS]);
  return Object.fromEntries(means) as Record<Name, number>;
}

const [plain, recorded] = [await pileInTickloom(), await pileInTickloom()];
const timeline = new Timeline(recorded);
const [inRapier, inMatter] = [new Float32Array(3 * BODIES), new Float32Array(3 * BODIES)];
const tick = meanTimes({
  plain: () => plain.step(),
  recorded: () => recorded.step(),
  rapier: pileInRapier(inRapier),
});
const stepMatter = pileInMatter(inMatter);
const rival = await pileInTickloom();
const beside = meanTimes({ ours: () => rival.step(), matter: stepMatter });

const bitsOf = (poses: Poses) => new Uint32Array(poses.buffer);
demandSame("The bits of the poses", bitsOf(posesOf(plain)), bitsOf(inRapier));
demandSame("The bits of the poses, with history", bitsOf(posesOf(recorded)), bitsOf(inRapier));
const inTheBin = (poses: Poses) =>
  PILE.filter((_, index) => Math.abs(poses[3 * index]) < BIN_WIDTH / 2 && poses[3 * index + 1] > 0);
demandSame(
  "The bodies in the bin",
  [inTheBin(inRapier).length],
  [inTheBin(inMatter).length],
  BODIES / 20,
);

heading("2,000 awake boxes and balls, falling into a pile");
report("a tick", tick.plain, "ms");
report("a step of bare Rapier, with the poses read out", tick.rapier, "ms");
report("a step of Matter.js", beside.matter, "ms");
report("over bare Rapier", tick.plain / tick.rapier, "×", { atMost: 1.25 });
report("with history, over bare Rapier", tick.recorded / tick.rapier, "×", { atMost: 1.4 });
report("times as fast as Matter.js", beside.matter / beside.ours, "×", { atLeast: 1 });

const { world } = plain;
let x = 0;
const shoot = () => castRay(world, { x: (x++ % 1400) - 700, y: 2000 }, { x: 0.1, y: -1 });
const costs = race({ snapshot: () => new Snapshot(world), firstRay: () => plain.edit(shoot) });
report("a snapshot", costs.snapshot, "ms");
report("a step back", race({ back: () => timeline.stepBack() }).back, "ms");
report("the first query of a system", costs.firstRay, "ms");
report("each further ray", 1000 * race({ shoot }, { calls: 200 }).shoot, "µs");
