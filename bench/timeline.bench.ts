import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import {
  createEngine,
  Engine,
  hashWorld,
  Random,
  replayRecording,
  restore,
  Snapshot,
  saveRecording,
  Timeline,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Racket } from "tickloom/components/pingpong";
import { nodeHost } from "tickloom/io/node";
import { Match } from "../scenes/pingpong/match.ts";
import { BitecsBodies } from "./bitecs-bodies.ts";
import { bodiesScene, MILLION } from "./bodies.ts";
import { demandSame, race, report, time } from "./harness.ts";

const TICKS_IN_AN_HOUR = 60 * 60 * 60;
/** Five floats and a serial. */
const BYTES_A_BODY = 24;

await snapshots();
bitecsSnapshots();
await history();
await anHourOfPingPong();

async function snapshots(): Promise<void> {
  const engine = new Engine(await bodiesScene(MILLION));
  let snapshot = new Snapshot(engine.world);
  const source = new Uint8Array(MILLION * BYTES_A_BODY).fill(1);
  const target = new Uint8Array(MILLION * BYTES_A_BODY);
  const taken = race({
    copy: () => target.set(source),
    snapshot: () => {
      snapshot = new Snapshot(engine.world, snapshot);
    },
    restore: () => restore(engine, snapshot),
  });
  // A race of its own, or collecting its buffers would be charged to the others.
  const fresh = race({ copy: () => source.slice(), snapshot: () => new Snapshot(engine.world) });
  const hash = hashWorld(engine.world);
  engine.step(10);
  restore(engine, snapshot);
  demandEqual("The restored world", hashWorld(engine.world), hash);

  report("snapshot of 1,000,000 pooled bodies", snapshot.byteLength / 1e6, "MB");
  report("plain copy of their columns", taken.copy, "ms");
  report("snapshot, into a used buffer", taken.snapshot, "ms");
  report("snapshot, into a new buffer", fresh.snapshot, "ms");
  report("restore", taken.restore, "ms");
  report("snapshot over plain copy", taken.snapshot / taken.copy, "×", { atMost: 3 });
  report("snapshot over plain copy, both into new buffers", fresh.snapshot / fresh.copy, "×", {
    atMost: 3,
  });
  report("restore over plain copy", taken.restore / taken.copy, "×", { atMost: 3 });
}

function bitecsSnapshots(): void {
  const { world, components, Position } = new BitecsBodies(MILLION);
  const serialize = createSnapshotSerializer(world, components);
  const deserialize = createSnapshotDeserializer(world, components);
  // Each id stands for itself, so that it restores into the same entities, as ours does.
  const sameIds = new Map(Array.from({ length: MILLION }, (_, index) => [index + 1, index + 1]));
  const saved = Position.x.slice();
  let packet = new ArrayBuffer(0);
  const taken = race(
    {
      serialize: () => {
        packet = serialize();
        Position.x.fill(0);
      },
      deserialize: () => deserialize(packet, sameIds),
    },
    { warmUp: 1, rounds: 3 },
  );
  demandSame("x restored by bitecs", saved, Position.x);
  report("bitecs's snapshot serializer", taken.serialize, "ms");
  report("bitecs's snapshot deserializer", taken.deserialize, "ms");
}

/** A minute from the very start, so that filling the budget, keyframes and checkpoints all count. */
async function history(): Promise<void> {
  const scene = await bodiesScene(MILLION);
  const [plain, kept] = [new Engine(scene), new Engine(scene)];
  const ticks = 3600;
  const turn = 20;
  let plainTime = 0;
  let keptTime = time(() => new Timeline(kept));
  while (plain.tick < ticks) {
    plainTime += time(() => plain.step(turn));
    keptTime += time(() => kept.step(turn));
  }
  demandEqual("The world with a history", hashWorld(kept.world), hashWorld(plain.world));
  report("mean tick of 1,000,000: no history", plainTime / ticks, "ms");
  report("mean tick of 1,000,000: with history", keptTime / ticks, "ms");
  report("history adds", (keptTime / plainTime - 1) * 100, "%", { atMost: 15 });
}

async function anHourOfPingPong(): Promise<void> {
  const host = { ...nodeHost, importModule: () => import("../scenes/pingpong/game.ts") };
  const engine = await createEngine("scenes/pingpong/game.scene.json", { host });
  const timeline = new Timeline(engine);
  const random = new Random(1);
  let held: string | undefined;
  let presses = 0;
  let mostBytes = 0;
  while (engine.tick < TICKS_IN_AN_HOUR) {
    const key = keyTowardBall(engine, random);
    if (key !== held) {
      if (held) engine.controls.release(held);
      if (key) engine.controls.press(key);
      if (key) presses++;
      held = key;
    }
    if (engine.world.read(Match).phase !== "playing") engine.controls.tap("Space");
    // A player looks again every 70 to 200 ms.
    if (engine.step(random.integer(4, 12)) === 0) throw new Error(`The game is ${engine.status}.`);
    mostBytes = Math.max(mostBytes, timeline.byteLength);
  }
  const recording = saveRecording(timeline);
  const replay = await replayRecording(recording, { host });
  demandEqual("The replayed world", hashWorld(replay.engine.world), hashWorld(engine.world));

  report("an hour of ping-pong: presses of the arrow keys", presses, "", { atLeast: 3600 });
  report("its history at the largest", mostBytes / 1e6, "MB", { atMost: timeline.budget / 1e6 });
  report("its recording", recording.length / 1000, "kB", { below: 200 });
  report(
    "a seek to its middle",
    time(() => timeline.seek(TICKS_IN_AN_HOUR / 2)),
    "ms",
  );
}

/** Chases the ball with an unsteady aim. */
function keyTowardBall({ world }: Engine, random: Random): string | undefined {
  const [ball] = world.query(Ball);
  if (ball === undefined) return undefined;
  const racket = world.only(Racket);
  const middle = world.get(racket, Position).x + world.get(racket, Racket).width / 2;
  const aim = world.get(ball, Position).x + world.get(ball, Velocity).x * 0.2;
  const offset = aim + random.between(-9, 9) - middle;
  if (Math.abs(offset) < 4) return undefined;
  return offset < 0 ? "ArrowLeft" : "ArrowRight";
}

function demandEqual(what: string, hash: string, wanted: string): void {
  if (hash !== wanted) throw new Error(`${what} has the hash ${hash}, not ${wanted}.`);
}
