import {
  atan2,
  cos,
  defineCommand,
  defineEvent,
  defineList,
  defineResource,
  defineSystem,
  f32,
  hypot,
  sin,
  u32,
  type World,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { GoTo, isPlaying, LEVELS, Level, Round } from "./round.ts";

/** Where a stone sets off. */
export const SLING = { x: -380, y: -50 };
/** Units a second, at full power. */
const FASTEST = 760;
/** The drag, in units, that gives full power. */
const LONGEST_PULL = 170;
/** Letting go with less than this throws nothing. */
const LEAST_POWER = 0.15;
/** In a second of holding a key: radians, and shares of full power. */
const TURN_RATE = 0.6;
const POWER_RATE = 0.35;
/** A throw by key is taken back to so many ticks before it, which leaves time to change it. */
const RUN_UP = 30;

const aim = { angle: f32(0.45), power: f32(0.8, { min: 0, max: 1 }) };

export const Sling = defineResource("Sling", {
  ...aim,
  /** The tick in which the present drag began, or 0, and the place. */
  pulledAt: u32(),
  fromX: f32(),
  fromY: f32(),
});

/** This round's throws. `before` is the tick to go back to, to take one back. */
export const Throws = defineList("Throws", { ...aim, tick: u32(), before: u32() });

export const Thrown = defineEvent("Thrown", {});

export const Aim = defineCommand({
  name: "Aim",
  fields: aim,
  run: (world, values) => void Object.assign(world.resource(Sling), values),
});

export function canThrow(world: World): boolean {
  return isPlaying(world) && world.resource(Round).thrown < world.resource(Level).stones;
}

export function launchVelocity(world: World): { x: number; y: number } {
  const { angle, power } = world.resource(Sling);
  return { x: FASTEST * power * cos(angle), y: FASTEST * power * sin(angle) };
}

export const aimByKeys = defineSystem({
  name: "aimByKeys",
  run(world) {
    const { input, deltaTime } = world;
    const sling = world.resource(Sling);
    const power = sling.power + input.axis("power") * POWER_RATE * deltaTime;
    sling.angle += input.axis("raise") * TURN_RATE * deltaTime;
    if (input.axis("power") !== 0) sling.power = Math.min(1, Math.max(LEAST_POWER, power));
    if (!input.pressed("throw")) return;
    const { number } = world.resource(Level);
    if (world.resource(Round).phase === "solved")
      world.send(GoTo, { level: (number % LEVELS) + 1 });
    else throwStone(world, world.tick - RUN_UP);
  },
});

/** A drag may start anywhere, so that a finger need not hide the sling. */
export const aimByPointer = defineSystem({
  name: "aimByPointer",
  run(world) {
    const { input } = world;
    const { x, y } = input.pointer;
    const sling = world.resource(Sling);
    if (input.pressed("pull")) Object.assign(sling, { pulledAt: world.tick, fromX: x, fromY: y });
    if (sling.pulledAt === 0) return;
    const power = Math.min(1, hypot(sling.fromX - x, sling.fromY - y) / LONGEST_PULL);
    if (power >= LEAST_POWER) {
      sling.power = power;
      sling.angle = atan2(sling.fromY - y, sling.fromX - x);
    }
    if (input.held("pull")) return;
    if (power >= LEAST_POWER) throwStone(world, sling.pulledAt - 1);
    sling.pulledAt = 0;
  },
});

function throwStone(world: World, before: number): void {
  if (!canThrow(world)) return;
  const round = world.resource(Round);
  const { angle, power } = world.resource(Sling);
  const throws = world.list(Throws);
  const earliest = throws.length > 0 ? throws.columns.tick[throws.length - 1] : round.began;
  throws.push({ angle, power, tick: world.tick, before: Math.max(earliest, before) });
  round.thrown++;
  world.spawn("stone", Position(SLING), Velocity(launchVelocity(world)));
  world.emit(Thrown);
}
