import { Engine, NO_INPUT, Random, readScene, type World } from "tickloom";
import * as Motion from "tickloom/components/motion";
import { Session, SimulatedNetwork } from "tickloom/io/online";
import { Inputs } from "../io/online/match/inputs.ts";
import { Match } from "../io/online/match/match.ts";
import { settingsOf } from "../io/online/options.ts";
import { demandSame, heading, race, report } from "./harness.ts";
import { bundledHost } from "./host.ts";
import { loadRelease } from "./release.ts";

/** Eleven a side, with its graphics. The release has it too. */
const FOOTBALL = "scenes/football/match.scene.json";
const TICKS = 8;
const SECONDS = 20;

/**
 * The worst that a session meets: in every frame, input arrives that is not what was guessed. Each
 * frame is a restore and 8 ticks, with all the snapshots, hashes and smoothing that a match does.
 */
async function ourFrames() {
  const scene = await readScene(FOOTBALL, bundledHost);
  const engine = new Engine(scene);
  const inputs = new Inputs(2, 0);
  for (const stream of inputs.streams) stream.open(0);
  const match = new Match(
    inputs,
    { scene, seed: undefined, storage: {} },
    {
      engine,
      settings: settingsOf({ game: "", seats: 2, script: () => NO_INPUT }, scene),
      othersKnown: () => inputs.known - TICKS,
      announce() {},
      onConfirmed() {},
    },
  );
  engine.live.match = {
    secrets: new Map(),
    onConfirmed: () => () => {},
    player: 1,
    frame: () => ({ ticks: 0, alpha: 1 }),
    recording: () => undefined,
    leave() {},
  };
  match.enter();
  match.sit(1);
  for (let tick = 1; tick < TICKS; tick++) match.advance(0);
  const frame = () => {
    inputs.of(2).append({ controls: { KeyZ: engine.tick % 2 } });
    match.advance(0);
    match.referee.judge(match.confirmed, []);
  };
  return { engine, frame, rollback: match.rollback };
}

/** As GGRS does by default: a snapshot after each tick, in buffers that are used again. */
async function releasesFrames() {
  const release = await loadRelease<{ motion: typeof Motion }>({
    motion: "tickloom/components/motion",
  });
  const { Engine, Snapshot, restore } = release.tickloom;
  const engine = new Engine(await release.readScene(FOOTBALL));
  const ring = [new Snapshot(engine.world)];
  const tick = () => {
    engine.step();
    const slot = engine.tick % (TICKS + 1);
    ring[slot] = new Snapshot(engine.world, ring[slot]);
  };
  for (let count = 1; count < TICKS; count++) tick();
  const frame = () => {
    restore(engine, ring[(engine.tick + 1 - TICKS) % (TICKS + 1)]);
    for (let count = 0; count < TICKS; count++) tick();
  };
  return { engine, frame, motion: release.motion };
}

function placesIn(world: World, { Position }: typeof Motion): number[] {
  return [...world.query(Position)].flatMap((id) => Object.values(world.read(id, Position)));
}

heading("A rollback in football");
const [ours, theirs] = [await ourFrames(), await releasesFrames()];
const ms = race({ ours: ours.frame, theirs: theirs.frame }, { warmUp: 20, rounds: 41, calls: 30 });
const { rollbacks, reruns } = ours.rollback;
demandSame("Ticks", [ours.engine.tick, reruns], [theirs.engine.tick, rollbacks * (TICKS - 1)]);
demandSame("Rollbacks", [rollbacks], [ours.engine.tick + 1 - TICKS]);
demandSame(
  "Places",
  placesIn(ours.engine.world, Motion),
  placesIn(theirs.engine.world, theirs.motion),
);
report("a restore and 8 ticks, in a session", ms.ours, "ms");
report("a restore and 8 ticks with a snapshot each, on the release", ms.theirs, "ms");
report("a rollback against the release's", ms.ours / ms.theirs, "×", { atMost: 0.5 });

const friendly = await readScene("scenes/football/friendly.scene.json", bundledHost);

/** Bytes to each peer in the busiest second. Every player's stick moves in every frame. */
function busiestSecond(latency: number, loss: number): number {
  const network = new SimulatedNetwork({ latency, jitter: latency / 5, loss });
  const { clock } = network;
  const random = new Random(1);
  const sessions = [1, 2, 3, 4].map(
    (player) =>
      new Session(new Engine(friendly), network.join({ player }), { game: "", clock, window: 20 }),
  );
  let busiest = 0;
  for (let second = -2; second < SECONDS; second++) {
    const before = sessions.map(({ bytesSent }) => bytesSent);
    for (let frame = 0; frame < 60; frame++) {
      for (const { engine } of sessions) {
        clock.advance(1000 / 60 / sessions.length);
        engine.controls.set("GamepadLeftX", random.between(-1, 1));
        engine.controls.set("GamepadLeftY", random.between(-1, 1));
        if (random.chance(0.03)) engine.controls.tap("GamepadSouth");
        engine.frame(clock.now());
      }
    }
    const sent = sessions.map(({ bytesSent }, index) => (bytesSent - before[index]) / 3);
    if (second >= 0) busiest = Math.max(busiest, ...sent);
  }
  for (const session of sessions) {
    if (session.status !== "playing" || session.confirmedTick < 0.9 * SECONDS * friendly.tickRate)
      throw new Error(`The match is ${session.status} at tick ${session.confirmedTick}.`);
    session.leave();
  }
  return busiest;
}

heading("Payload to each peer, among four players of football");
for (const [latency, loss] of [
  [25, 0],
  [250, 0.2],
]) {
  const link = `${latency} ms one way, ${100 * loss}% lost`;
  report(`in the busiest second: ${link}`, busiestSecond(latency, loss) / 1000, "kB", {
    atMost: 3,
  });
}
