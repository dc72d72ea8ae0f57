// Queries from an ordinary system, in a crowd that moves in every tick, beside flatbush.
import Flatbush from "flatbush";
import { createEngine, definePlugin, defineSystem, Random, type World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import {
  castRay,
  castRayInto,
  collision,
  kNearest,
  kNearestInto,
  nearest,
  overlapping,
  overlappingInto,
} from "tickloom/systems/collision";
import { flatbushOf } from "./collision-flatbush.ts";
import { allocationPerCall, demandSame, heading, race, report } from "./harness.ts";

const COUNT = 100_000;
/** A query finds the centres within this distance, whatever the colliders' radius: about ten. */
const REACH = 16;
const SIDE = Math.sqrt((COUNT * Math.PI * REACH * REACH) / 10);
const ROUNDS = { warmUp: 1, rounds: 3 };

type Work = (world: World) => void;
interface Spread {
  readonly radius?: (random: Random) => number;
  readonly place?: (random: Random, index: number) => { x: number; y: number };
}

const evenly = (random: Random) => ({ x: random.between(0, SIDE), y: random.between(0, SIDE) });

/** Gives a function that runs one tick, in which the crowd moves and then a system does `work`. */
async function crowd({ radius = () => 2, place = evenly }: Spread): Promise<(work: Work) => void> {
  let task: Work = () => {};
  const sway = defineSystem({
    name: "sway",
    run(world) {
      const { x } = world.columns(Position);
      const step = world.tick % 2 === 0 ? 0.25 : -0.25;
      for (const id of world.query(Position)) x[id] += step;
    },
  });
  const ask = defineSystem({ name: "ask", run: (world) => task(world) });
  // Without the plugin's own pass, which the peer does not make either.
  const components = collision.components;
  const plugin = definePlugin({ name: "asking", components, update: [sway, ask] });
  const engine = await createEngine({ plugins: [plugin], capacity: 2 * COUNT, entities: [] });
  const random = new Random(1);
  engine.edit((world) => {
    for (let index = 0; index < COUNT; index++) {
      world.spawn(Position(place(random, index)), Collider({ radius: radius(random) }));
    }
  });
  return (work) => {
    task = work;
    engine.step();
  };
}

/** How many each collider found, by id. */
const ours = new Uint32Array(COUNT + 1);
const theirs = new Uint32Array(COUNT + 1);

const lookAround = (radius: number) => (world: World) => {
  const { x, y } = world.columns(Position);
  for (const id of world.query(Collider)) {
    ours[id] = overlapping(world, { x: x[id], y: y[id], radius }).length;
  }
};

const lookAroundByFlatbush = (reach: number) => (world: World) => {
  const { tree, ids, x, y, radius } = flatbushOf(world);
  let a = 0;
  const overlaps = (index: number) => {
    const b = ids[index];
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    return Math.sqrt(dx * dx + dy * dy) < reach + radius[b];
  };
  for (a of ids) {
    theirs[a] = tree.search(
      x[a] - reach,
      y[a] - reach,
      x[a] + reach,
      y[a] + reach,
      overlaps,
    ).length;
  }
};

function demandSameFound(tick: (work: Work) => void, reach: number): void {
  tick((world) => {
    lookAround(reach)(world);
    lookAroundByFlatbush(reach)(world);
  });
  demandSame("colliders found", ours, theirs);
}

/** Bytes that one call leaves, for each query. */
function garbageIn(world: World) {
  const { x, y } = world.columns(Position);
  const area = { x: 0.5, y: 0.5, radius: REACH };
  const way = { x: 0.6, y: 0.8 };
  const filter = { except: 0, within: 99.5 };
  const ids = new Uint32Array(64);
  const eight = new Uint32Array(8);
  const hit = {};
  const garbageOf = (ask: () => unknown) => () => {
    const work = () => {
      filter.except = (filter.except % COUNT) + 1;
      area.x = x[filter.except];
      area.y = y[filter.except];
      ask();
    };
    for (let call = 0; call < COUNT; call++) work();
    return allocationPerCall(work, 1000);
  };
  return {
    overlappingInto: garbageOf(() => overlappingInto(world, area, ids, filter)),
    nearest: garbageOf(() => nearest(world, area, filter)),
    kNearestInto: garbageOf(() => kNearestInto(world, area, eight, filter)),
    castRayInto: garbageOf(() => castRayInto(world, area, way, hit, filter)),
  };
}

heading("Garbage that a query leaves, when its arguments keep one shape");
const middling = await crowd({});
middling((world) => {
  for (const [name, bytes] of Object.entries(garbageIn(world))) {
    report(name, bytes(), "bytes", { atMost: 0 });
  }
});

heading("100,000 calls of overlapping in a moving crowd of 100,000, each finding about ten");
const tiny = await crowd({ radius: () => 0.01 });
const large = await crowd({ radius: () => 8 });
const times = race(
  {
    tiny: () => tiny(lookAround(REACH - 0.01)),
    middling: () => middling(lookAround(REACH - 2)),
    large: () => large(lookAround(REACH - 8)),
    flatbush: () => middling(lookAroundByFlatbush(REACH - 2)),
  },
  ROUNDS,
);
demandSameFound(tiny, REACH - 0.01);
demandSameFound(middling, REACH - 2);
demandSameFound(large, REACH - 8);
report("among colliders of radius 0.01", times.tiny, "ms");
report("among colliders of radius 2", times.middling, "ms");
report("among colliders of radius 8", times.large, "ms");
report("flatbush, built and searched, at radius 2", times.flatbush, "ms");
report("speed against flatbush", times.flatbush / times.middling, "×", { atLeast: 1 });
const byRadius = [times.tiny, times.middling, times.large];
report("the slowest radius over the fastest", Math.max(...byRadius) / Math.min(...byRadius), "×", {
  atMost: 2,
});

heading("The same calls in awkward crowds, over the time in an even one");
const mixed = await crowd({ radius: (random) => 0.01 * 1000 ** random.between(0, 1) });
const islands = await crowd({
  place: (random, index) => ({
    x: (index % 10) * 1e6 + random.between(0, SIDE / 10),
    y: (Math.floor(index / 10) % 10) * 1e6 + random.between(0, SIDE / 10),
  }),
});
const strays = await crowd({
  place: (random, index) => (index > 1 ? evenly(random) : { x: [1e30, Number.NaN][index], y: 0 }),
});
const lookAndStep: Work = (world) => {
  const { x, y } = world.columns(Position);
  for (const id of world.query(Collider)) {
    ours[id] = overlapping(world, { x: x[id], y: y[id], radius: REACH - 2 }).length;
    world.set(id, Position, { y: y[id] + (world.tick % 2 === 0 ? 1 : -1) });
  }
};
const usual = lookAround(REACH - 2);
const awkward = race(
  {
    even: () => middling(usual),
    mixed: () => mixed(usual),
    islands: () => islands(usual),
    strays: () => strays(usual),
    moves: () => middling(lookAndStep),
  },
  ROUNDS,
);
report("radii from 0.01 to 10, mixed", awkward.mixed / awkward.even, "×");
report("100 clumps, a million units apart", awkward.islands / awkward.even, "×");
report("one collider at 1e30 and one at NaN", awkward.strays / awkward.even, "×");
report("a collider moved after each call", awkward.moves / awkward.even, "×");

heading("20,000 calls of the other queries in a moving crowd of 100,000");
const CALLS = 20_000;
const fromEach =
  (ask: (world: World, x: number, y: number, id: number) => number) => (world: World) => {
    const { x, y } = world.columns(Position);
    for (let id = 1; id <= CALLS; id++) ours[id] = ask(world, x[id], y[id], id);
  };
const nearestOther = fromEach((world, x, y, id) => nearest(world, { x, y }, { except: id }));
const eighth = fromEach((world, x, y, id) => kNearest(world, { x, y }, 8, { except: id })[7]);
const rays = fromEach(
  (world, x, y, id) =>
    castRay(world, { x, y }, { x: y - x, y: id % 99 }, { except: id })?.entity ?? 0,
);
/** Flatbush measures to boxes. Among points of one size, centres give the order that edges do. */
const neighboursByFlatbush = (k: number) => (world: World) => {
  const ids = world.query(Collider);
  const { x, y } = world.columns(Position);
  const tree = new Flatbush(ids.length);
  for (const id of ids) tree.add(x[id], y[id]);
  tree.finish();
  for (let id = 1; id <= CALLS; id++) theirs[id] = ids[tree.neighbors(x[id], y[id], k + 1)[k]];
};
const others = race(
  {
    nearest: () => tiny(nearestOther),
    theirNearest: () => tiny(neighboursByFlatbush(1)),
    eight: () => tiny(eighth),
    theirEight: () => tiny(neighboursByFlatbush(8)),
    rays: () => middling(rays),
  },
  ROUNDS,
);
for (const [k, work] of [[1, nearestOther] as const, [8, eighth] as const]) {
  tiny((world) => {
    work(world);
    neighboursByFlatbush(k)(world);
  });
  demandSame(`neighbour ${k}`, ours.subarray(1, CALLS), theirs.subarray(1, CALLS));
}
report("nearest", others.nearest, "ms");
report("its speed against flatbush, built and searched", others.theirNearest / others.nearest, "×");
report("the eight nearest", others.eight, "ms");
report("their speed against flatbush", others.theirEight / others.eight, "×");
report("castRay, with no limit on its length", others.rays, "ms");

heading("Garbage once a program has passed points and filters of several shapes");
middling((world) => report("nearest", garbageIn(world).nearest(), "bytes"));
