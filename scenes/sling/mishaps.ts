import { defineEvent, defineSystem, f32, type World, watch } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { PhysicsContactStarted, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { massOf, watchContact } from "tickloom/systems/physics";
import { Burr, Egg } from "./pieces.ts";
import { isPlaying, Round } from "./round.ts";

/** The y below which a body has gone under. */
const LAKE = -225;
/** Changes of speed, in units a second: one that can be heard, and one that cracks an egg. */
const KNOCK = 70;
const CRACK = 260;

const place = { x: f32(), y: f32() };
export const Splashed = defineEvent("Splashed", place);
export const Sank = defineEvent("Sank", place);
export const Cracked = defineEvent("Cracked", place);
/** `pitch` is in semitones: a light thing rings higher. */
export const Knocked = defineEvent("Knocked", { ...place, pitch: f32() });

export const sink = defineSystem({
  name: "sink",
  run(world) {
    for (const id of world.query(RigidBody, Position)) {
      const { x, y } = world.read(id, Position);
      if (y > LAKE || world.get(id, RigidBody).type !== "dynamic") continue;
      world.emit(Splashed, { x, y: LAKE });
      if (world.has(id, Burr)) world.emit(Sank, { x, y: LAKE });
      if (world.has(id, Egg)) spoil(world, id);
      world.despawn(id);
    }
  },
});

export const crackEggs = watchContact(Egg, PhysicsShape, (world, egg, _, { impulse }) => {
  if (impulse / massOf(world, egg) > CRACK) spoil(world, egg);
});

export const knock = watch(PhysicsContactStarted, (world, { a, b, x, y, impulse }) => {
  const moving = [a, b].filter((id) => world.alive(id) && world.has(id, RigidBody));
  const mass = Math.min(...moving.map((id) => massOf(world, id)));
  if (impulse / mass > KNOCK) world.emit(Knocked, { x, y, pitch: Math.max(-9, 5 - 6 * mass) });
});

function spoil(world: World, egg: number): void {
  if (!isPlaying(world)) return;
  world.resource(Round).phase = "spoilt";
  world.set(egg, Sprite, { frame: "pieces/3" });
  world.emit(Cracked, world.read(egg, Position));
}
