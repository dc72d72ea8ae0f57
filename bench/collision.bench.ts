import {
  createEngine,
  type Engine,
  type EngineOptions,
  type EntityData,
  hashWorld,
} from "tickloom";
import { Collider, Contacts } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import { collision } from "tickloom/systems/collision";
import { flatbushOf } from "./collision-flatbush.ts";
import { demandSame, heading, race, report } from "./harness.ts";

/** Square units for each circle. At this density there is about one contact for every two. */
const ROOM = 8;
const SPEED = 6;

const between = (low: number, high: number) => ({ between: [low, high] });

function drifting(count: number, side: number, collider: object, body?: object): EntityData {
  const components = {
    Position: { x: between(0, side), y: between(0, side) },
    Velocity: { x: between(-SPEED, SPEED), y: between(-SPEED, SPEED) },
    Collider: { radius: between(0.5, 1), ...collider },
    Body: { ...body },
  };
  return { count, pool: true, components };
}

function start(...entities: EntityData[]): Promise<Engine> {
  return createEngine({ plugins: [collision], entities });
}

function circles(count: number, options?: EngineOptions): Promise<Engine> {
  const entities = [drifting(count, Math.sqrt(count * ROOM), { trigger: true })];
  return createEngine({ plugins: [collision], entities }, options);
}

/** Rebuilds the tree and asks it about each circle. Gives each pair as one number. */
function pairsByFlatbush({ world }: Engine): number[] {
  const { tree, ids, x, y, radius } = flatbushOf(world);
  const pairs: number[] = [];
  let a = 0;
  // Returning false keeps flatbush from filling a list of results.
  const test = (index: number) => {
    const b = ids[index];
    if (b > a && (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 < (radius[a] + radius[b]) ** 2) {
      pairs.push(a * world.idLimit + b);
    }
    return false;
  };
  for (a of ids) {
    tree.search(x[a] - radius[a], y[a] - radius[a], x[a] + radius[a], y[a] + radius[a], test);
  }
  return pairs;
}

/** The contacts that overlap now. Ours also has those that only grazed during the tick. */
function overlappingContacts({ world }: Engine): number[] {
  const { x, y } = world.columns(Position);
  const { radius } = world.columns(Collider);
  const { length, columns } = world.list(Contacts);
  return Array.from({ length }, (_, index) => [columns.a.get(index), columns.b.get(index)])
    .filter(([a, b]) => (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 < (radius[a] + radius[b]) ** 2)
    .map(([a, b]) => a * world.idLimit + b);
}

heading("Moving circles that report their contacts, on one thread");
const few = await circles(10_000);
const many = await circles(100_000);
const scaling = race({ few: () => few.step(), many: () => many.step() }, { calls: 2 });
report("a tick of 10,000 moving circles", scaling.few, "ms");
report("a tick of 100,000 at the same density", scaling.many, "ms");
report("cost of ten times the colliders", scaling.many / scaling.few, "×", { atMost: 15 });

heading("100,000 moving circles against flatbush");
const threads = nodeThreads(2);
const shared = await circles(100_000, { threads });
shared.step(many.tick);
let theirs: number[] = [];
const pairs = race(
  {
    // The whole tick: moving, sweeping, sorting and events, none of which the peer does.
    one: () => many.step(),
    two: () => shared.step(),
    flatbush: () => {
      theirs = pairsByFlatbush(many);
    },
  },
  // Ticks follow each other in a game, so each side keeps its data in the cache for a few.
  { warmUp: 2, rounds: 9, calls: 3 },
);
demandSame("pairs", overlappingContacts(many), Float64Array.from(theirs).sort());
if (threads.slicesByWorkers === 0) throw new Error("No worker took part.");
if (hashWorld(shared.world) !== hashWorld(many.world)) throw new Error("Threads changed the run.");
shared.stop();
report("pairs among 100,000 moving circles", theirs.length, "pairs");
report("flatbush, rebuilt and queried", pairs.flatbush, "ms");
report("the whole tick on one thread", pairs.one, "ms");
report("the whole tick on two threads", pairs.two, "ms");
report("speed against flatbush, on one thread", pairs.flatbush / pairs.one, "×", { atLeast: 8 });
report("speed against flatbush, on two threads", pairs.flatbush / pairs.two, "×", { atLeast: 8 });

heading("Other crowds, on one thread");
const side = Math.sqrt(50_000 * ROOM);
const horde = await start(
  drifting(45_000, side, { trigger: true, layers: 2, mask: 4 }),
  drifting(5_000, side, { trigger: true, layers: 4, mask: 2, radius: 0.2 }),
);
const balls = await start(drifting(10_000, Math.sqrt(10_000 * ROOM), {}, { response: "bounce" }));
const tile = { Position: { x: between(0, 2000), y: between(0, 200) }, Collider: {}, IsStatic: {} };
const level = await start({ count: 100_000, pool: true, components: tile }, drifting(20, 200, {}));
const others = race({
  horde: () => horde.step(),
  balls: () => balls.step(),
  level: () => level.step(),
});
report("a tick of 45,000 enemies and 5,000 bullets", others.horde, "ms");
report("a tick of 10,000 solid balls that bounce off each other", others.balls, "ms");
report("a tick of 20 bodies among 100,000 static boxes", others.level, "ms");
