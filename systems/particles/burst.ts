import { defineEffectLog, packColour, unknownName, type World } from "tickloom";
import { Frames } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { Particles } from "tickloom/components/particles";
import { parallaxOf } from "../layers/inherited.ts";
import { burstDuration, longestLife } from "./timing.ts";
import { IN_WORLD, spaceOf, type Variation } from "./variation.ts";

const WHITE = 0xffff_ffff;

/** Where `burst` sets an effect off, and how it varies it. */
export interface BurstOptions {
  /** An entity, at whose `Position` it goes off. It may have been despawned in this tick. */
  readonly at?: number;
  /** A place in the world or, with `at`, an offset from that entity. */
  readonly x?: number;
  readonly y?: number;
  /** Radians, added to the effect's direction. */
  readonly angle?: number;
  /** Multiplies its colours. */
  readonly tint?: string;
  /** A frame to draw in place of its `"frames"`. */
  readonly frame?: string;
  /** Multiplies its sizes and distances. */
  readonly scale?: number;
  /** The share of its particles that appear, from 0 to 1. */
  readonly strength?: number;
}

export interface Burst extends Variation {
  /** The code of its row. */
  readonly effect: number;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly strength: number;
}

export const Bursts = defineEffectLog<Burst>("particle bursts", { capacity: 16_384 });

/**
 * Sets off a row of the scene's `"particles"` once: `burst(world, "sparks", { at: enemy })`. An
 * unknown name is only a warning, since a save from before the effect was added holds its old scene.
 */
export function burst(world: World, name: string, options: BurstOptions = {}): void {
  const effects = world.table(Particles);
  if (!effects.has(name)) {
    world.warnings.add(`burst: ${unknownName("particle effect", name, effects.names)}`);
    return;
  }
  const { at, angle = 0, tint, frame, scale = 1, strength = 1 } = options;
  let { x = 0, y = 0 } = options;
  if (at !== undefined) {
    // A reference to an entity that is long gone reads as 0, and leaves nowhere to go off.
    if (!world.has(at, Position)) return;
    const position = world.columns(Position);
    x += position.x[at];
    y += position.y[at];
  }
  const effect = effects.codeOf(name);
  const row = effects.at(effect);
  if (frame !== undefined && row.frames === undefined) {
    throw new Error(`burst: "${name}" has no "frames" for "${frame}" to replace. Give it one.`);
  }
  world.part(Bursts).add(burstDuration(row) + longestLife(row), {
    effect,
    x,
    y,
    angle,
    strength,
    scale,
    tint: tint === undefined ? WHITE : packColour(tint),
    frame: frame === undefined ? undefined : world.table(Frames).codeOf(frame),
    space: at === undefined ? IN_WORLD : spaceOf(world, at),
    parallax: parallaxOf(world, at ?? 0),
  });
}
