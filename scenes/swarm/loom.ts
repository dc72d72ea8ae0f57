import {
  colour,
  defineComponent,
  definePlugin,
  defineSystem,
  f32,
  mixColours,
  packColour,
  u8,
  type Values,
  type World,
} from "tickloom";
import { Ballistic, Bounds, Gravity } from "tickloom/components/ballistics";
import { Circle } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";

/**
 * A sheet of threads. A thread is a closed path from wall to wall and back, with bodies spaced
 * along it, so the picture keeps its shape although every body only falls and bounces.
 */
export const Veil = defineComponent("Veil", {
  /** Bounces on the floor in one round trip. */
  arches: u8(4, { min: 1 }),
  /** The heights of its lowest and its highest thread. */
  low: f32(10, { min: 1 }),
  high: f32(20, { min: 1 }),
  lowColour: colour(),
  highColour: colour(),
  /** In arches: how far the lowest thread is shifted, and how much further the highest. */
  shift: f32(),
  twist: f32(),
  /** Arches a second that the whole veil slides by. */
  drift: f32(),
});

/** The share of a thread that one bright pulse covers, and the pulses on each. */
const PULSE_LENGTH = 0.035;
const PULSES = 3;
/** Its multiples never bunch up, so the pulses of neighbouring threads stay apart. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const WHITE = packColour("#ffffff");
/** As a mask, it takes a colour's opacity away. */
const CLEAR = packColour("#ffffff00");

/** Shares the bodies out among the veils and launches them. Nothing steers them afterwards. */
const weave = defineSystem({
  name: "weave",
  run(world) {
    const bodies = world.query(Ballistic, Circle);
    const veils = world.query(Veil);
    const grain = grainFor(bodies.length);
    for (let index = 0; index < veils.length; index++) {
      const first = Math.floor((bodies.length * index) / veils.length);
      const end = Math.floor((bodies.length * (index + 1)) / veils.length);
      launch(world, world.read(veils[index], Veil), bodies.subarray(first, end), grain);
    }
  },
});

type Grain = ReturnType<typeof grainFor>;

/** A few bodies are beads on a few threads; a million are silk. */
function grainFor(count: number) {
  const root = Math.sqrt(count);
  return {
    threads: Math.max(2, Math.round(root / 14)),
    radius: 0.06 + 16 / Math.max(root, 30),
    opacity: Math.min(1, 0.2 + 100 / root),
  };
}

function launch(
  world: World,
  veil: Values<typeof Veil.fields>,
  bodies: ArrayLike<number>,
  grain: Grain,
): void {
  const position = world.columns(Position);
  const velocity = world.columns(Velocity);
  const circle = world.columns(Circle);
  const { left, right, bottom } = world.read(Bounds);
  const gravity = -world.read(Gravity).y;
  const span = right - left;
  const lowColour = packColour(veil.lowColour);
  const highColour = packColour(veil.highColour);

  for (let index = 0; index < bodies.length; index++) {
    const id = bodies[index];
    const thread = index % grain.threads;
    const across = thread / (grain.threads - 1);
    const along = (index + 0.5) / bodies.length;
    const height = veil.low + (veil.high - veil.low) * across;
    const flightTime = Math.sqrt((8 * height) / gravity);
    const flown = fraction(veil.arches * along + veil.shift + veil.twist * across);
    // At this speed every thread slides by `drift`, whatever its height, so they stay together.
    const speed = (2 * span * (1 / flightTime - veil.drift)) / veil.arches;

    position.x[id] = right - span * Math.abs(1 - 2 * along);
    position.y[id] = bottom + 4 * height * flown * (1 - flown);
    velocity.x[id] = along < 0.5 ? speed : -speed;
    velocity.y[id] = gravity * flightTime * (0.5 - flown);

    const glow = glowAt(along + thread * GOLDEN_RATIO);
    const hue = mixColours(lowColour, highColour, across);
    const lit = mixColours(hue, WHITE, 0.6 * glow);
    circle.colour[id] = mixColours(lit & CLEAR, lit, Math.min(1, grain.opacity + glow));
    circle.radius[id] = grain.radius * (1 + 0.7 * glow);
  }
}

/** From 0 to 1: a bright head with a fading tail. */
function glowAt(along: number): number {
  const behindHead = (1 - fraction(along * PULSES)) / (PULSES * PULSE_LENGTH);
  const glow = Math.max(0, 1 - behindHead);
  return glow * glow * glow;
}

function fraction(value: number): number {
  return value - Math.floor(value);
}

export const loom = definePlugin({ name: "loom", components: [Veil], setup: [weave] });
