import { cos, defineSystem, Random, sin, type Values, type World } from "tickloom";
import { Moves, Types } from "tickloom/components/battle";
import { Sprite, Text } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";
import { Mote } from "./parts.ts";
import { frameOf, heartOf, type Ink, LAYER, type Point, TYPE_MARKS } from "./style.ts";

const CONFETTI = ["#ff8f6b", "#ffd166", "#5fd0e8", "#f2a6dc", "#8ff0b0"];
/** Seconds for a thrown mote to reach the foe. */
const FLIGHT = 0.42;

export const flyMotes = defineSystem({
  name: "flyMotes",
  run(world) {
    const { age, seconds, speedX, speedY, gravity, spin } = world.columns(Mote);
    const { x, y } = world.columns(Position);
    const { angle } = world.columns(Rotation);
    const { opacity } = world.columns(Sprite);
    const { deltaTime } = world;
    for (const id of world.query(Mote)) {
      age[id] += deltaTime;
      if (age[id] < 0) continue;
      if (age[id] >= seconds[id]) world.despawn(id);
      speedY[id] -= gravity[id] * deltaTime;
      x[id] += speedX[id] * deltaTime;
      y[id] += speedY[id] * deltaTime;
    }
    for (const id of world.query(Mote, Sprite)) {
      const spent = age[id] / seconds[id];
      opacity[id] = Math.max(0, Math.min(1, spent * 8, (1 - spent) * 4));
      angle[id] += spin[id] * deltaTime;
    }
  },
});

/** Not `world.random`, so that a battle goes the same way whether or not it is shown. */
export function diceOf(world: World, stream = 0): Random {
  return new Random(world.tick, stream);
}

export function inkOf(world: World, move: string | null): Ink {
  const type = move === null ? null : world.table(Moves).get(move).type;
  const tint = type === null ? "#ffffff" : world.table(Types).get(type).colour;
  return { mark: TYPE_MARKS.get(type) ?? "star", tint };
}

export function mote(
  world: World,
  { mark, tint }: Ink,
  at: Point,
  width: number,
  flight: Partial<Values<typeof Mote.fields>>,
  flipY = false,
): void {
  const sprite = Sprite({ frame: frameOf(mark), tint, width, flipY, layer: LAYER.mote });
  world.trySpawn("mote", Position(at), sprite, Mote(flight));
}

/** From a side's creature at its foe. */
export function volley(world: World, side: number, ink: Ink): void {
  const dice = diceOf(world);
  const from = heartOf(side);
  const speedX = (heartOf(1 - side).x - from.x) / FLIGHT;
  for (let shot = 0; shot < 14; shot++) {
    const speedY = dice.between(40, 260);
    const flight = { age: -0.25 - shot * 0.018, seconds: FLIGHT, speedX, speedY, gravity: 700 };
    mote(world, ink, from, dice.between(24, 50), { ...flight, spin: dice.between(-6, 6) });
  }
}

/** `force` is 1 for a plain hit. */
export function burst(world: World, side: number, ink: Ink, force: number): void {
  const dice = diceOf(world);
  mote(world, { mark: "burst", tint: "#fff6d8" }, heartOf(side), 60 + 50 * force, {
    seconds: 0.18,
    spin: 3,
  });
  for (let piece = 0; piece < 11 * force; piece++) {
    const angle = dice.between(0, 2 * Math.PI);
    const speed = dice.between(120, 220 + 60 * force);
    const flight = { speedX: cos(angle) * speed, speedY: sin(angle) * speed + 80, gravity: 500 };
    mote(world, ink, heartOf(side), dice.between(16, 34), { ...flight, spin: dice.between(-8, 8) });
  }
}

/** Up around a side's creature, or down with a `direction` of -1. */
export function rise(world: World, side: number, ink: Ink, direction = 1): void {
  const dice = diceOf(world);
  const { x, y } = heartOf(side);
  for (let piece = 0; piece < 12; piece++) {
    const at = { x: x + dice.between(-75, 75), y: y - direction * dice.between(0, 70) };
    const flight = { age: -piece * 0.035, speedY: direction * dice.between(110, 190) };
    mote(world, ink, at, dice.between(18, 32), flight, direction < 0);
  }
}

export function confetti(world: World): void {
  const dice = diceOf(world);
  for (let piece = 0; piece < 120; piece++) {
    const ink: Ink = {
      mark: dice.pick(["star", "leaf", "heart"] as const),
      tint: dice.pick(CONFETTI),
    };
    mote(
      world,
      ink,
      { x: dice.between(-340, 340), y: dice.between(120, 240) },
      dice.between(10, 22),
      {
        age: -dice.float(),
        seconds: 1.8,
        speedX: dice.between(-50, 50),
        gravity: 190,
        spin: dice.between(-7, 7),
      },
    );
  }
}

export function popUp(world: World, side: number, value: string, colour: string): void {
  const { x, y } = heartOf(side);
  world.spawn("number", Position({ x, y: y + 45 }), Text({ value, colour }));
}
