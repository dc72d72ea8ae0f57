import { Engine, hashWorld, readScene, type Scene, verifyRun } from "tickloom";
import { heading, median, report, type Target } from "./harness.ts";
import { bundledHost } from "./host.ts";

const ROUNDS = 3;

heading("Verifying a tick, over playing it");
await measure("the survivor's siege", "survivor/siege", 48, { atMost: 10 });
await measure("the maze's horde", "maze/horde", 16);
await measure("100,000 bouncing bodies", "swarm/hundred-thousand", 64);
await measure("a football league", "football/league", 16);
await measure("the maze", "maze/autoplay", 600);
await measure("the platformer", "platformer/level", 600);
await measure("ping-pong", "pingpong/classic", 600);
await measure("a battle", "battle/watch", 600);

/** Both sides play the same ticks from the scene's start. */
async function measure(title: string, name: string, ticks: number, target?: Target): Promise<void> {
  const scene = await readScene(`scenes/${name}.scene.json`, bundledHost);
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const played = await timeTicks(play, scene, ticks);
    const verified = await timeTicks(verify, scene, ticks);
    if (played.hash !== verified.hash) throw new Error(`${title}: the two runs ended differently.`);
    ratios.push(verified.ms / played.ms);
  }
  report(title, median(ratios), "×", target);
}

async function play(scene: Scene, ticks: number): Promise<Engine> {
  const engine = new Engine(scene);
  await engine.advance(ticks);
  return engine;
}

async function verify(scene: Scene, ticks: number): Promise<Engine> {
  const { engine, divergence } = await verifyRun(scene, { ticks });
  if (divergence) throw new Error(divergence.message);
  return engine;
}

/** A run of no ticks is taken off, which leaves out the load. */
async function timeTicks(run: typeof play, scene: Scene, ticks: number) {
  const start = performance.now();
  await run(scene, 0);
  const loaded = performance.now();
  const { world } = await run(scene, ticks);
  const ms = performance.now() - loaded - (loaded - start);
  return { ms, hash: hashWorld(world) };
}
