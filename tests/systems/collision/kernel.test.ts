import {
  defineScratchKernel,
  Engine,
  type EngineOptions,
  hashWorld,
  Random,
  readScene,
  type World,
} from "tickloom";
import {
  Body,
  Collider,
  ContactEnded,
  ContactStarted,
  IsStatic,
} from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Velocity } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import { collision } from "tickloom/systems/collision";
import { hierarchy } from "tickloom/systems/hierarchy";
import { afterEach, expect, test, vi } from "vitest";
import wasm from "../../../systems/collision/kernel/pairs.as.ts?kernel";
import { allPairs, make } from "./brute-force.ts";
import { pairsIn } from "./support.ts";

const empty = await readScene({ plugins: [collision, hierarchy], entities: [] });

afterEach(() => void vi.restoreAllMocks());

/**
 * Every kind of collider, with `gap` other ids after each. On odd seeds all lengths are halves, so
 * that many shapes just abut.
 */
function jumble(world: World, seed: number, gap = 0): void {
  const random = new Random(seed);
  const between = (low: number, high: number) =>
    seed % 2 ? random.integer(2 * low, 2 * high) / 2 : random.between(low, high);
  const origin = random.pick([0, -40, 1e5]);
  for (let made = 0; made < 400; made++) {
    const size = random.pick([0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 9]);
    const astray = random.chance(0.02) ? random.pick([Number.NaN, Infinity, 1e30, 2e38]) : 0;
    const id = world.spawn(
      Position({ x: origin + astray + between(0, 70), y: origin + between(0, 70) }),
      Collider({
        radius: random.chance(0.5) ? between(0, size) : 0,
        width: between(0, size),
        height: between(0, size),
        offsetX: between(-1, 1),
        trigger: random.chance(0.7),
        layers: random.pick([1, 1, 1, 2, 3, 0, 0x8000_0000]),
        mask: random.pick([0xffff_ffff, 0xffff_ffff, 1, 2]),
        partOf: random.chance(0.1) ? 1 : 0,
      }),
    );
    const speed = random.pick([10, 10, 60, 400]);
    if (random.chance(0.1)) world.add(id, IsStatic);
    else if (random.chance(0.05) && id > 1) world.add(id, Parent, { entity: id - 1 });
    else if (random.chance(0.8)) {
      world.add(id, Velocity, { x: between(-speed, speed), y: between(-speed, speed) });
      world.add(id, Body, { response: random.pick(["slide", "bounce", "push"] as const) });
    }
    world.spawnMany(gap, Position);
  }
}

/** Each event, and each tick's hash. */
function history(engine: Engine, ticks: number): string[] {
  const lines: string[] = [];
  engine.watch(ContactStarted, (contact) => lines.push(JSON.stringify(contact)));
  engine.watch(ContactEnded, (contact) => lines.push(JSON.stringify(contact)));
  for (let tick = 0; tick < ticks; tick++) {
    engine.step();
    lines.push(hashWorld(engine.world));
  }
  return lines;
}

function filled(fill: (world: World) => void, options: EngineOptions = {}): Engine {
  const engine = new Engine(empty, options);
  engine.edit(fill);
  return engine;
}

test.each([1, 2, 3, 4, 5, 6])("the kernel gives the bits of its twin in jumble %i", (seed) => {
  const play = (options: EngineOptions) =>
    history(
      filled((world) => jumble(world, seed), options),
      5,
    );
  const expected = play({ backend: "scalar" });
  expect(expected.length).toBeGreaterThan(100);
  expect(play({ backend: "simd" })).toEqual(expected);
});

test("the kernel gives the bits of its twin among colliders whose ids lie far apart", () => {
  const scattered = (world: World) => jumble(world, 2, 8);
  const expected = history(filled(scattered, { backend: "scalar" }), 3);
  expect(expected.length).toBeGreaterThan(100);
  expect(history(filled(scattered), 3)).toEqual(expected);
});

test("bodies start from the same places whether their ids lie close or far apart", () => {
  const normalsWith = (gap: number) => {
    const engine = filled((world) => {
      for (let made = 0; made < 200; made++) {
        const speed = Velocity({ x: made % 2 ? -900 : 900 });
        const place = Position({
          x: (made % 2) * 9,
          y: (made >> 1) * 5 + (made % 2) * (made / 200),
        });
        world.spawn(place, speed, Collider({ radius: 1, trigger: true }), Body);
        world.spawnMany(gap, Position);
      }
    });
    const normals: number[] = [];
    engine.watch(ContactStarted, ({ normalY }) => normals.push(normalY));
    engine.step();
    return normals;
  };
  expect(normalsWith(0)).toHaveLength(100);
  expect(normalsWith(0)).toEqual(normalsWith(8));
});

test("thousands of touches, some of them found twice, are sorted as the twin sorts them", () => {
  const crowd = (world: World) => {
    for (const seed of [2, 2, 2, 4, 4, 4]) jumble(world, seed);
  };
  const engine = filled(crowd);
  expect(history(engine, 3)).toEqual(history(filled(crowd, { backend: "scalar" }), 3));
  expect(pairsIn(engine.world).length).toBeGreaterThan(2048);
});

test("a kernel's memory grows without detaching a buffer, which would slow every typed array", () => {
  const kernel = defineScratchKernel("pairs", wasm)(new Engine(empty).world);
  const before = new Uint8Array(kernel.reserve(100));
  before[99] = 7;
  const after = new Uint8Array(kernel.reserve(1_000_000));
  expect([before[99], after[99], after[999_999]]).toEqual([7, 7, 0]);
});

test("a heap with far more pairs than colliders has them all", () => {
  const engine = filled((world) => {
    for (let made = 0; made < 260; made++) {
      const shape = { width: 1, height: 1, radius: 1, offsetX: 0, layers: 1, mask: 1 };
      make(world, { position: { x: made / 16, y: 0 }, shape, isStatic: false });
    }
  });
  engine.step();
  expect(pairsIn(engine.world).join()).toBe(allPairs(engine.world).join());
});

test("worlds make no WebAssembly memory of their own, and small ones start none", () => {
  const crowd = (world: World) => jumble(world, 1);
  filled(crowd).step();
  const memories = vi.spyOn(WebAssembly, "Memory");
  filled(crowd).step();
  filled((world) => world.spawn(Position, Collider), { threads: nodeThreads(2) }).step();
  expect(memories).not.toHaveBeenCalled();
});

test("with its memory refused, a crowd warns and plays the same", () => {
  const crowd = (world: World) => jumble(world, 2);
  const expected = history(filled(crowd), 2);
  vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.spyOn(WebAssembly, "Memory").mockImplementation(
    class {
      constructor() {
        throw new RangeError("Out of memory");
      }
    } as never,
  );
  const engine = filled(crowd, { threads: nodeThreads(2) });
  expect(history(engine, 2)).toEqual(expected);
  expect([...engine.world.warnings].join()).toMatch(/without WebAssembly.*Out of memory/);
});

test("workers take part in a large crowd's tick, and change no bit of it", async () => {
  const components = {
    Position: { x: { between: [0, 900] }, y: { between: [0, 900] } },
    Velocity: { x: { between: [-30, 30] } },
    Collider: { radius: 1, trigger: true },
    Body: {},
  };
  const entities = [{ count: 33_000, pool: true, components }];
  const scene = await readScene({ plugins: [collision], entities });
  const threads = nodeThreads(2);
  const shared = new Engine(scene, { threads });
  shared.step();
  await vi.waitUntil(() => threads.workersReady > 0, { timeout: 30_000, interval: 5 });
  while (threads.slicesByWorkers === 0 && shared.world.tick < 500) shared.step();
  const alone = new Engine(scene);
  alone.step(shared.world.tick);
  expect(threads.slicesByWorkers).toBeGreaterThan(0);
  expect(hashWorld(shared.world)).toBe(hashWorld(alone.world));
  shared.stop();
});
