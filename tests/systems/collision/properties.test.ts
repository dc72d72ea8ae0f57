import fc from "fast-check";
import {
  Disabled,
  definePlugin,
  defineSystem,
  Engine,
  hashWorld,
  readScene,
  Timeline,
  type World,
} from "tickloom";
import {
  Body,
  Collider,
  ContactEnded,
  ContactStarted,
  IsStatic,
} from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { castRay, collision, nearest, overlapping } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import {
  allPairs,
  colliders,
  coordinates,
  distanceTo,
  type Made,
  make,
  overlap,
  shapeOf,
  sizes,
} from "./brute-force.ts";
import { pairsIn, tiles, wall } from "./support.ts";

const empty = await readScene({ plugins: [collision], capacity: 500, entities: [] });
const crowds = fc.array(colliders, { maxLength: 120, size: "max" });
const changes = fc.record({
  kind: fc.constantFrom("spawn", "despawn", "move", "resize", "toggleStatic", "toggleEnabled"),
  target: fc.nat(),
  to: colliders,
});

function change(world: World, { kind, target, to }: { kind: string; target: number; to: Made }) {
  const ids = world.find(Collider);
  const id = ids[target % ids.length];
  const tag = kind === "toggleStatic" ? IsStatic : Disabled;
  if (kind === "spawn" || id === undefined) make(world, to);
  else if (kind === "despawn") world.despawn(id);
  else if (kind === "move") world.set(id, Position, to.position);
  else if (kind === "resize") world.set(id, Collider, to.shape);
  else if (world.has(id, tag)) world.remove(id, tag);
  else world.add(id, tag);
}

function engineWith(crowd: readonly Made[]): Engine {
  const engine = new Engine(empty);
  engine.edit((world) => {
    for (const collider of crowd) make(world, collider);
  });
  return engine;
}

test("the grid's contacts equal a brute-force search, whatever changes", () => {
  const rounds = fc.array(fc.array(changes, { maxLength: 30 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(crowds, rounds, (crowd, changesByRound) => {
    const engine = engineWith(crowd);
    let open = 0;
    engine.watch(ContactStarted, () => open++);
    engine.watch(ContactEnded, () => open--);
    for (const round of [[], ...changesByRound]) {
      engine.edit((world) => {
        for (const each of round) change(world, each);
      });
      engine.step();
      const pairs = pairsIn(engine.world);
      expect(pairs).toEqual(allPairs(engine.world));
      expect(open).toBe(pairs.length);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("overlap and nearest equal a brute-force search, also right after a change", () => {
  const radius = fc.oneof(fc.constant(0), sizes);
  const area = fc.record({ x: coordinates, y: coordinates, width: sizes, height: sizes, radius });
  const steps = fc.array(fc.tuple(changes, area), { minLength: 1 });
  const property = fc.property(crowds, steps, (crowd, rounds) => {
    engineWith(crowd).edit((world) => {
      for (const [each, shape] of rounds) {
        change(world, each);
        const ids = [...world.query(Collider)];
        const overlaps = ids.filter((id) => overlap(shape, shapeOf(world, id)));
        expect(overlapping(world, shape)).toEqual(overlaps);
        const distance = (id: number) => distanceTo(shapeOf(world, id), shape.x, shape.y);
        expect(nearest(world, shape)).toBe(ids.sort((a, b) => distance(a) - distance(b))[0] ?? 0);
      }
    });
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test("a ray stops where marching along it first meets a shape", () => {
  const near = fc.integer({ min: -2000, max: 2000 }).map((value) => value / 97 + 0.001);
  const point = fc.record({ x: near, y: near });
  const small = crowds.map((crowd) =>
    crowd.filter(({ shape }) => Math.max(shape.width, shape.height, shape.radius) < 5).slice(0, 25),
  );
  const property = fc.property(small, point, point, (crowd, from, way) => {
    const { world } = engineWith(crowd);
    const shapes = [...world.query(Collider)].map((id) => shapeOf(world, id));
    const length = Math.hypot(way.x, way.y);
    let marched = 0;
    for (let room = 1; room > 1e-9 && marched < 100; marched += room) {
      const [x, y] = [from.x + (way.x * marched) / length, from.y + (way.y * marched) / length];
      room = Math.min(...shapes.map((shape) => distanceTo(shape, x, y)));
    }
    const hit = castRay(world, from, way, { within: 100 });
    expect(hit?.distance ?? 100).toBeCloseTo(Math.min(marched, 100), 4);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

/** Spawns bodies of every kind, despawns some, moves walls, and lets queries steer. */
const stir = defineSystem({
  name: "stir",
  run(world) {
    const draw = (most: number) => world.random.between(-most, most);
    world.spawn(
      Position({ x: draw(15), y: 5 + draw(3) }),
      Velocity({ x: draw(300), y: draw(100) }),
      Collider({ radius: draw(1), trigger: draw(1) > 0.6 }),
      Body({ response: draw(1) > 0 ? "slide" : "bounce", gravity: 100, bounciness: 0.6 }),
    );
    const point = { x: draw(20), y: draw(5) };
    const victim = castRay(world, point, { x: 1, y: draw(1) }, { with: Body, within: 8 });
    if (victim) world.despawn(victim.entity);
    const walls = world.query(IsStatic);
    world.columns(Position).y[walls[world.tick % walls.length]] += draw(0.3);
  },
});

test("rewinding and running on equals the unbroken run", async () => {
  const game = definePlugin({ name: "game", requires: [collision], update: [stir] });
  const scene = await readScene({
    plugins: [game],
    entities: [
      ...tiles("floor", 60, 1, (index) => [index - 30, 0]),
      wall("left", -30, 0, { height: 99 }),
      wall("right", 30, 0, { height: 99 }),
    ],
  });
  const TICKS = 150;
  const property = fc.property(fc.nat(), fc.nat(TICKS - 1), (seed, back) => {
    const engine = new Engine(scene, { seed });
    const timeline = new Timeline(engine);
    const events: string[] = [];
    const note = (event: object) => events.push(`${engine.tick} ${JSON.stringify(event)}`);
    engine.watch(ContactStarted, note);
    engine.watch(ContactEnded, note);
    engine.step(back);
    events.length = 0;
    engine.step(TICKS - back);
    const unbroken = { hash: hashWorld(engine.world), events: events.splice(0) };
    timeline.seek(back);
    engine.step(TICKS - back);
    expect({ hash: hashWorld(engine.world), events }).toEqual(unbroken);
    expect(events.length).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 4, numRuns: 8 });
});
