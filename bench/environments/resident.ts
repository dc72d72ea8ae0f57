// What the system counts for a crowd of worlds whose scene sets no capacity. Freed memory is used
// again and would hide that, so each crowd needs a process of its own.
import {
  defineComponent,
  defineEach,
  definePlugin,
  defineSystem,
  Engine,
  f32,
  readScene,
  type Scene,
  type System,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { createBatch, defineEnvironment } from "tickloom/io/environments";
import { collectGarbage, demandSame } from "../harness.ts";
import { bundledHost } from "../host.ts";

const TICKS = 8;
/** Enough for each scene here, to learn what its entities' columns take. */
const FITTED_CAPACITY = 63;

const Fuel = defineComponent("Fuel", { left: f32(10) });

const fly = defineSystem({
  name: "fly",
  run(world) {
    const { x } = world.columns(Position);
    const velocity = world.columns(Velocity);
    const { left } = world.columns(Fuel);
    for (const id of world.query(Position, Velocity, Fuel)) {
      x[id] += velocity.x[id];
      left[id] -= 1;
    }
  },
});

const flyCompiled = defineEach({
  name: "fly",
  components: { position: Position, velocity: Velocity, fuel: Fuel },
  run({ position, velocity, fuel }) {
    position.x += velocity.x;
    fuel.left -= 1;
  },
});

function tenBalls(system: System, pool?: number): Promise<Scene> {
  const components = [Position, Velocity, Fuel];
  const ball = { Position: {}, Velocity: { x: 1 }, Fuel: {}, Circle: {} };
  return readScene({
    plugins: [definePlugin({ name: "flight", components, update: [system] })],
    entities: [{ count: 10, components: ball, ...(pool && { pool }) }],
  });
}

async function pingpong(): Promise<Scene> {
  const scene = await readScene("scenes/pingpong/game.scene.json", bundledHost);
  return scene.with({ capacity: undefined });
}

const SCENES = {
  "ten balls": () => tenBalls(fly),
  "ten balls and a compiled system": () => tenBalls(flyCompiled),
  "ten balls in a pool": () => tenBalls(fly, 32),
  "ping-pong": pingpong,
};

const idle = defineEnvironment({
  scene: "",
  observation: { size: 1 },
  observe: (world, into) => into.fill(world.tick),
  actions: { choices: 1 },
  act() {},
  score: () => 0,
});

/** Each plays its worlds, and gives a function for the tick that the last is at. */
const DRIVERS = {
  async "in a batch"(scene: Scene, worlds: number) {
    const batch = await createBatch(idle, scene, { worlds });
    for (let tick = 0; tick < TICKS; tick++) await batch.step();
    return () => batch.observations[worlds - 1];
  },
  async "as engines"(scene: Scene, worlds: number) {
    const engines = Array.from({ length: worlds }, () => new Engine(scene));
    for (const engine of engines) engine.step(TICKS);
    return () => engines[worlds - 1].tick;
  },
};

export type Crowd = readonly [keyof typeof SCENES, keyof typeof DRIVERS, worlds: number];

/** For each world, beyond the columns that its entities need. */
export async function residentKilobytes([name, driver, worlds]: Crowd): Promise<number> {
  const scene = await SCENES[name]();
  const entities = scene.data.entities.map(({ pool: _, ...entry }) => entry);
  const fitted = new Engine(await scene.with({ entities, capacity: FITTED_CAPACITY }));
  fitted.step(TICKS);
  if (name.includes("compiled") && flyCompiled.report?.(fitted.world)?.body !== "simd") {
    throw new Error("The system was not compiled.");
  }
  const before = residentBytes();
  const lastTick = await DRIVERS[driver](scene, worlds);
  const bytes = residentBytes() - before;
  demandSame("The last world's ticks", [lastTick()], [TICKS]);
  return (bytes / worlds - fitted.world.byteLength) / 1000;
}

function residentBytes(): number {
  collectGarbage();
  collectGarbage();
  return process.memoryUsage.rss();
}
