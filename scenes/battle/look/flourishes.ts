// What the beats set off. How each looks is in effects.json.
import type { World } from "tickloom";
import { Moves, Types } from "tickloom/components/battle";
import { Sprite } from "tickloom/components/graphics";
import { floatText } from "tickloom/systems/effects";
import { type BurstOptions, burst } from "tickloom/systems/particles";
import { shake } from "tickloom/systems/shake";
import { isTweening, tween } from "tickloom/systems/tweens";
import { HpChangeShown, Telling } from "./parts.ts";
import { frameOf, heartOf, type Ink, LAYER, TYPE_MARKS } from "./style.ts";

/** Radians above the level, at which a volley comes down on the foe. */
const LOB = 0.36;
const NUMBER = { size: 30, outline: 4, outlineColour: "#241b3a", layer: LAYER.number, y: 45 };

export function inkOf(world: World, move: string | null): Ink {
  const type = move === null ? null : world.table(Moves).get(move).type;
  const tint = type === null ? "#ffffff" : world.table(Types).get(type).colour;
  return { mark: TYPE_MARKS.get(type) ?? "star", tint };
}

/** Sets off a particle effect, drawn in this ink. */
export function scatter(
  world: World,
  effect: string,
  { mark, tint }: Ink,
  how: BurstOptions,
): void {
  burst(world, effect, { ...how, frame: frameOf(mark), tint });
}

/** From a side's creature at its foe. */
export function volley(world: World, side: number, ink: Ink): void {
  scatter(world, "volley", ink, { ...heartOf(side), angle: side === 0 ? LOB : Math.PI - LOB });
}

/** `force` is 1 for a plain hit, and at most 2. */
export function impact(world: World, side: number, ink: Ink, force: number): void {
  burst(world, "impact", { ...heartOf(side), scale: (1 + force) / 2 });
  scatter(world, "shards", ink, { ...heartOf(side), strength: force / 2 });
  shake(world, { strength: 2.5 * force * force, seconds: 0.2 * force });
}

/** Up around a side's creature, or down with a `direction` of -1. */
export function rise(world: World, side: number, ink: Ink, direction = 1): void {
  const { x, y } = heartOf(side);
  scatter(world, "rise", ink, { x, y: y - 35 * direction, angle: direction < 0 ? Math.PI : 0 });
}

/** How a change of HP is written, and where. */
export function numberFor(side: number, change: number) {
  const { x, y } = heartOf(side);
  const [label, colour] = change > 0 ? [`+${change}`, "#8ff0b0"] : [`−${-change}`, "#ffffff"];
  return { at: { x, y: y + 45 }, label, colour };
}

export function floatChange(world: World, side: number, change: number): void {
  const { at, label, colour } = numberFor(side, change);
  if (world.read(Telling).isMirrorable) world.emit(HpChangeShown, { side, change });
  else floatText(world, at, label, { ...NUMBER, colour });
}

/** Call it in each tick. The prop fades whenever it is not as wanted. */
export function fadeTo(world: World, prop: number, opacity: number, seconds = 0.4): void {
  if (world.columns(Sprite).opacity[prop] === Math.fround(opacity)) return;
  if (!isTweening(world, prop)) tween(world, prop, { to: Sprite({ opacity }), seconds });
}
