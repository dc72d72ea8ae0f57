import {
  defineEnum,
  defineEvent,
  defineKey,
  defineResource,
  f32,
  f64,
  oneOf,
  u32,
  type World,
} from "tickloom";
import * as z from "zod/mini";

export const Phase = defineEnum(["title", "playing", "choosing", "sunrise", "won", "lost"]);

export const Night = defineResource("Night", {
  phase: oneOf(Phase),
  /** Seconds since dusk. It stands still while the player chooses. */
  clock: f64(),
  dawn: f32(300, { min: 1 }),
  /** A foe that appears at dawn has this many times the health of its prefab. */
  lastToughness: f32(9, { min: 1 }),
  /** And this many times its speed. */
  lastPace: f32(1.4, { min: 1 }),
  /** Foes destroyed before dawn. */
  score: u32(),
});

/** By the name of the scene, so that each has its own. */
export const Best = defineKey("best", z.record(z.string(), z.int()), {
  persistent: true,
  merge(kept, scores) {
    const higher = Object.entries(scores).filter(([scene, score]) => !(kept[scene] >= score));
    return { ...kept, ...Object.fromEntries(higher) };
  },
});

export const Began = defineEvent("Began");
export const SunRose = defineEvent("SunRose");
export const Fell = defineEvent("Fell");

export const isPlaying = (world: World): boolean => world.resource(Night).phase === "playing";

/** Everything on the moor waits while the player chooses an upgrade. */
export const isMoving = (world: World): boolean => world.resource(Night).phase !== "choosing";

/** From 0 at dusk to 1 at dawn. */
export function lateness(world: World): number {
  const { clock, dawn } = world.resource(Night);
  return Math.min(1, clock / dawn);
}

export function bestScore(world: World): number {
  return world.storage.getOption(Best)?.[world.scene.name] ?? 0;
}

export function keepBest(world: World): void {
  const { score } = world.resource(Night);
  if (score <= bestScore(world)) return;
  world.storage.set(Best, { ...world.storage.getOption(Best), [world.scene.name]: score });
}

export function endNight(world: World, phase: "won" | "lost"): void {
  world.resource(Night).phase = phase;
  keepBest(world);
}
