import { createEngine, type Engine, hashWorld } from "tickloom";
import { collision } from "tickloom/systems/collision";
import { particles } from "tickloom/systems/particles";
import { trails } from "tickloom/systems/trails";
import { Bursts } from "../systems/particles/burst.ts";
import { EmitterPaths } from "../systems/particles/emitters.ts";
import { TrailPaths } from "../systems/trails/paths.ts";
import { heading, race, report, type Target } from "./harness.ts";

/** Square units for each ball. */
const ROOM = 40;

const between = (low: number, high: number) => ({ between: [low, high] });

/** Balls that bounce off each other in a box. With effects, each contact throws sparks. */
function start(balls: number, carriers: number, hasEffects: boolean): Promise<Engine> {
  const half = Math.sqrt(balls * ROOM) / 2;
  const ball = {
    Position: { x: between(-half, half), y: between(-half, half) },
    Velocity: { x: between(-10, 10), y: between(-10, 10) },
    Collider: { radius: 0.7 },
    Body: { response: "bounce" },
  };
  const wall = (x: number, y: number) => ({
    components: {
      Position: { x: x * (2 * half + 3), y: y * (2 * half + 3) },
      Collider: { width: 2 * half + 4, height: 2 * half + 4 },
      IsStatic: {},
    },
  });
  const carried = hasEffects && { Emitter: { effect: "smoke" }, Trail: { effect: "tail" } };
  const effects = hasEffects && {
    plugins: [collision, particles, trails],
    particles: { smoke: { rate: 100 }, sparks: { on: "ContactStarted", count: 30, life: 0.5 } },
    trails: { tail: {} },
  };
  return createEngine({
    plugins: [collision],
    ...effects,
    entities: [
      { count: carriers, components: { ...ball, ...carried } },
      { count: balls - carriers, components: ball },
      wall(1, 0),
      wall(-1, 0),
      wall(0, 1),
      wall(0, -1),
    ],
  });
}

async function compare(balls: number, carriers: number, target?: Target): Promise<void> {
  const [plain, dressed] = [
    await start(balls, carriers, false),
    await start(balls, carriers, true),
  ];
  const times = race(
    { plain: () => plain.step(), dressed: () => dressed.step() },
    { warmUp: 100, rounds: 301, calls: Math.ceil(2000 / balls) },
  );
  const { world } = dressed;
  if (hashWorld(world) !== hashWorld(plain.world)) throw new Error("The effects changed the hash.");
  const paths = [EmitterPaths, TrailPaths].flatMap((part) => world.part(part).current());
  const bursts = world.part(Bursts).current().length;
  if (paths.length !== 2 * carriers || bursts === 0) throw new Error("The effects did not run.");

  const [all, some] = [balls, carriers].map((count) => count.toLocaleString("en"));
  heading(
    `${all} balls with sparks at each contact, ${some} with an emitter and a trail: equal hashes`,
  );
  report("a headless tick without effects", times.plain, "ms");
  report("a headless tick with them", times.dressed, "ms");
  report("with over without", times.dressed / times.plain, "×", target);
}

await compare(2000, 100, { atMost: 1.05 });
await compare(100, 5, { atMost: 1.05 });
await compare(2000, 2000);
