import { createEngine, easings } from "tickloom";
import { Position } from "tickloom/components/motion";
import { tween, tweens } from "tickloom/systems/tweens";
import {
  collectGarbage,
  demandSame,
  heading,
  race,
  report,
  steadyAllocationPerCall,
  time,
} from "./harness.ts";

const COUNT = 10_000;
const TICKS = 90;
const DISTANCE = 100;

const sway = {
  to: { Position: { x: DISTANCE, y: DISTANCE } },
  seconds: TICKS / 60,
  ease: "sineInOut",
  yoyo: true,
  repeat: "forever",
} as const;
const mixed = {
  ...sway,
  to: { Circle: { colour: "#ff000080", layer: 9 } },
  by: { Position: { x: 5 } },
};

function crowd(count: number, play: string[]) {
  const components = { Position: {}, Circle: {}, Tween: { play } };
  return createEngine({
    plugins: [tweens],
    tweens: { sway, mixed },
    entities: [{ count, components }],
  });
}

/** What a game would write for itself: a time for each entity, and the curve called directly. */
function byHand() {
  const [x, y, age] = [0, 1, 2].map(() => new Float32Array(COUNT));
  function step(): void {
    for (let id = 0; id < COUNT; id++) {
      age[id] = (age[id] + 1) % (2 * TICKS);
      x[id] = y[id] = DISTANCE * easings.sineInOut(1 - Math.abs(age[id] / TICKS - 1));
    }
  }
  return { x, step };
}

heading("10,000 tweens of two fields each");
const engine = await crowd(COUNT, ["sway"]);
const peer = byHand();
const tick = race({ ours: () => engine.step(), peer: peer.step }, { warmUp: 200, rounds: 101 });
const { x } = engine.world.columns(Position);
demandSame(
  "places",
  Float32Array.from(engine.world.query(Position), (id) => x[id]),
  peer.x,
  1e-4,
);
report("a tick", tick.ours, "ms");
report("over a hand-written loop for that one movement", tick.ours / tick.peer, "×");

const varied = await crowd(COUNT, ["mixed"]);
varied.step(200);
// Code that is not compiled yet boxes its numbers, and a tick's own functions run once a tick.
for (const name of ["sway", "mixed"]) (await crowd(10, [name])).step(50_000);
// V8 drops some compiled code when a world is collected, and takes some calls to compile it again.
collectGarbage();
for (const each of [engine, varied]) each.step(4000);
report(
  "garbage from a steady tick",
  steadyAllocationPerCall(() => engine.step()),
  "bytes",
  { atMost: 0 },
);
report(
  "the same, with colours, whole numbers and relative moves",
  steadyAllocationPerCall(() => varied.step()),
  "bytes",
  { atMost: 0 },
);

const idle = await crowd(COUNT, []);
const startAll = () =>
  idle.edit((world) => {
    for (const id of world.query(Position)) tween(world, id, { to: Position({ x: 1, y: 1 }) });
  });
report("starting them all from code", time(startAll), "ms");
