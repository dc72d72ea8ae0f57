// One tick of the plugin, against the same tick in fine steps.
import fc from "fast-check";
import { Engine, readScene, type World } from "tickloom";
import { Body, Collider, IsStatic } from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Velocity } from "tickloom/components/motion";
import { collision } from "tickloom/systems/collision";
import { hierarchy } from "tickloom/systems/hierarchy";
import { expect, test } from "vitest";
import { overlap, type Shape } from "./brute-force.ts";
import { pairsIn } from "./support.ts";

const STEPS = 1000;
const KINDS = ["slide", "bounce", "push", "trigger"];
const empty = await readScene({ plugins: [collision, hierarchy], capacity: 64, entities: [] });

const real = (min: number, max: number) =>
  fc.noBias(fc.integer({ min: min * 997, max: max * 997 })).map((n) => Math.fround(n / 997));

/** `x` and `y` are where it is half way through the tick, so that many pairs meet. */
const movers = (kinds: string[]) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    x: real(-8, 8),
    y: real(-8, 8),
    width: real(1, 12),
    height: real(1, 12),
    radius: fc.oneof(fc.constant(0), real(1, 6)),
    pace: fc.constantFrom(0, 0.5, 3, 20, 20, 60, 300),
    wayX: real(-1, 1),
    wayY: real(-1, 1),
  });
type Mover = Shape & { kind: string; pace: number; wayX: number; wayY: number } & Partial<Child>;
type Child = { depth: number; isSensor: boolean };

/** Where it would be if nothing were in its way. */
function at({ x, y, width, height, radius, pace, wayX, wayY }: Mover, time: number): Shape {
  const far = pace * (time - 0.5);
  return { x: x + wayX * far, y: y + wayY * far, width, height, radius };
}

/** By more than rounding. */
function overlapDeeply({ x, y, width, height, radius }: Shape, other: Shape): boolean {
  const thinner = { x, y, width: width - 0.02, height: height - 0.02, radius: radius - 0.01 };
  return overlap(thinner, other);
}

/** Its collider may hang `depth` levels below a body that meets nothing. Gives the collider. */
function spawn(world: World, mover: Mover, depth = 0): number {
  const { x, y, width, height, radius } = at(mover, 0);
  const { kind, pace, wayX, wayY, isSensor } = mover;
  const shape = { width, height, radius };
  if (kind === "wall") return world.spawn(Position({ x, y }), Collider(shape), IsStatic);
  let id = world.spawn(
    Position({ x: x - 30 * depth, y: y + 20 * depth }),
    Velocity({ x: (wayX * pace) / world.deltaTime, y: (wayY * pace) / world.deltaTime }),
    Collider({ ...shape, trigger: kind === "trigger", ...(depth > 0 && { mask: 0 }) }),
    Body({ response: kind === "bounce" || kind === "push" ? kind : "slide" }),
  );
  for (let left = depth - 1; left >= 0; left--) {
    const place = Position({ x: x - 30 * left, y: y + 20 * left });
    id = world.spawn(place, Parent({ entity: id, x: 30, y: -20 }));
  }
  if (depth > 0) world.add(id, Collider, { ...shape, trigger: isSensor === true });
  return id;
}

function start(all: Mover[]): Engine {
  const engine = new Engine(empty);
  engine.edit((world) => {
    for (const mover of all) spawn(world, mover, mover.depth);
  });
  return engine;
}

function meetInFineSteps(a: Mover, b: Mover): boolean {
  for (let step = 0; step <= STEPS; step++) {
    if (overlapDeeply(at(a, step / STEPS), at(b, step / STEPS))) return true;
  }
  return false;
}

const startApart = (all: Mover[]) =>
  all.every((a, index) => all.slice(index + 1).every((b) => !overlap(at(a, 0), at(b, 0))));

const now = (world: World, id: number, mover: Mover) => ({ ...mover, ...world.read(id, Position) });

test("any two bodies that meet in fine steps have a contact", () => {
  const any = movers(KINDS);
  const property = fc.property(any, any, (a, b) => {
    fc.pre(startApart([a, b]) && meetInFineSteps(a, b));
    const engine = start([a, b]);
    engine.step();
    expect(pairsIn(engine.world)).toEqual(["1 2"]);
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

const children = fc
  .tuple(movers(KINDS), fc.integer({ min: 1, max: 3 }), fc.boolean())
  .map(([mover, depth, isSensor]): Mover => ({ ...mover, depth, isSensor }));
const walls = movers(["wall"]).map((wall) => ({ ...wall, pace: 0 }));

test("a child that meets anything in fine steps has a contact, by the next tick if it ends in it", () => {
  const others = fc.oneof(children, movers(KINDS), walls);
  const property = fc.property(children, others, fc.boolean(), (a, b, swap) => {
    fc.pre(startApart([a, b]) && meetInFineSteps(a, b));
    const engine = start(swap ? [b, a] : [a, b]);
    engine.step();
    const { world } = engine;
    const [first, second] = [...world.query(Collider)].filter((id) => world.get(id, Collider).mask);
    if (pairsIn(world).length === 0 && overlap(at(a, 1), at(b, 1))) engine.step();
    expect(pairsIn(world)).toEqual([`${first} ${second}`]);
  });
  fc.assert(property, { seed: 9, numRuns: 400 });
});

test("a child that stays clear of a wall in fine steps has no contact", () => {
  const property = fc.property(children, walls, (child, wall) => {
    const { width, height, radius } = wall;
    const wider = { width: width + 1, height: height + 1, radius: radius && radius + 0.5 };
    fc.pre(!meetInFineSteps(child, { ...wall, ...wider }));
    const engine = start([child, wall]);
    engine.step();
    expect(pairsIn(engine.world)).toEqual([]);
  });
  fc.assert(property, { seed: 10, numRuns: 100 });
});

test("a body that a pusher traps against a wall or a sliding body has both contacts", () => {
  const box = { y: 0, width: 8, height: 100, radius: 0, pace: 0, wayX: 1, wayY: 0 };
  const property = fc.property(
    movers(["slide", "bounce"]),
    real(1, 300),
    real(0, 20),
    fc.constantFrom("wall", "slide"),
    (made, pace, room, kind) => {
      const pusher = { ...box, kind: "push", x: -11 + pace / 2, pace };
      const body = { ...made, x: 0, y: 0, pace: 0 };
      const stop = { ...box, kind, x: (body.radius || body.width / 2) + room + 4 };
      const engine = start([pusher, body, stop, { ...box, kind: "wall", x: stop.x + 8 }]);
      const seen = new Set<string>();
      for (let x = -11; x < stop.x; x += pace) {
        engine.step();
        for (const pair of pairsIn(engine.world)) seen.add(pair);
      }
      expect([...seen]).toEqual(expect.arrayContaining(["1 2", "2 3"]));
    },
  );
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test("a wide pusher keeps a body on the side that it met it on, as fine steps do", () => {
  const pushers = movers(["push"]).map((made) => ({ ...made, radius: 0, height: 2000 }));
  const property = fc.property(pushers, movers(["slide", "bounce"]), fc.boolean(), (a, b, swap) => {
    fc.pre(startApart([a, b]));
    const engine = start(swap ? [b, a] : [a, b]);
    engine.step();
    const { world } = engine;
    const [pusher, body] = [now(world, swap ? 2 : 1, a), now(world, swap ? 1 : 2, b)];
    expect(Math.sign(body.x - pusher.x)).toBe(Math.sign(at(b, 0).x - at(a, 0).x));
    expect(overlapDeeply(body, pusher)).toBe(false);
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test("in a crowd of fast balls, some contact is found and no energy is made", () => {
  const ball = movers(["bounce"]).map((made) => ({ ...made, x: made.x * 3, y: made.y * 3 }));
  const energy = (world: World) =>
    [...world.query(Body)]
      .map((id) => world.read(id, Velocity))
      .reduce((sum, { x, y }) => sum + x * x + y * y, 1);
  const property = fc.property(fc.array(ball, { minLength: 3, maxLength: 8 }), (balls) => {
    fc.pre(startApart(balls) && balls.some((a, i) => i > 0 && meetInFineSteps(a, balls[0])));
    const engine = start(balls);
    const before = energy(engine.world);
    engine.step();
    expect(pairsIn(engine.world).length).toBeGreaterThan(0);
    expect(energy(engine.world) / before).toBeCloseTo(1, 4);
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

// A ball between a pusher and a body that slides is left out: nothing gives way, so it is trapped.
test.each([
  [["slide"], "push"],
  [["bounce"], "push"],
  [["slide", "bounce"], "slide"],
])("bodies on one line that %j keep their order with one that does %s", (kinds, last) => {
  const row = fc.array(movers(kinds), { minLength: 2, maxLength: 5 });
  const property = fc.property(row, movers([last]), fc.nat(), (bodies, other, turn) => {
    const all = [...bodies, other].map((mover, index) => {
      const from = ((index + turn) % (bodies.length + 1)) * 14;
      return { ...mover, x: from + (mover.wayX * mover.pace) / 2, y: 0, wayY: 0 };
    });
    const engine = start(all);
    const { x } = engine.world.columns(Position);
    const order = () => [...engine.world.query(Body)].sort((a, b) => x[a] - x[b]);
    const before = order();
    for (let tick = 0; tick < 4; tick++) {
      engine.step();
      expect(order()).toEqual(before);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 100 });
});
