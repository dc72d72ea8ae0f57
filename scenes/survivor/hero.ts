import { defineComponent, defineSystem, f32, hypot, u16, u32, type World } from "tickloom";
import { Animation, Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { isMoving, isPlaying } from "./night.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const Hero = defineComponent("Hero", {
  health: f32(100),
  fullHealth: f32(100, { min: 1 }),
  /** The share of full health that comes back in a second. */
  recovery: f32(0.004),
  /** Seconds until the next bite can land. */
  grace: f32(),
  /** Units a second. */
  speed: f32(135),
  /** How far away a gem starts to fly to the hero. */
  reach: f32(85),
  /** Multiplies the damage of every weapon. */
  power: f32(1),
  /** Multiplies how often every weapon fires. */
  haste: f32(1),
  level: u16(1),
  /** Gathered towards the next level. */
  experience: u32(),
});

/** Within this many units of the pointer the hero slows, and so comes to rest there. */
const ARRIVAL = 30;

export const heroOf = (world: World): number => world.only(Hero);
export const heroPosition = (world: World): Point => world.read(heroOf(world), Position);

export function heal(world: World, share: number): void {
  const hero = world.get(heroOf(world), Hero);
  hero.health = Math.min(hero.fullHealth, hero.health + share * hero.fullHealth);
}

export const walk = defineSystem({
  name: "walk",
  when: isPlaying,
  run(world) {
    const id = heroOf(world);
    const at = world.get(id, Position);
    const { x, y } = steering(world, at);
    const stride = (world.get(id, Hero).speed * world.deltaTime) / Math.max(1, hypot(x, y));
    at.x += x * stride;
    at.y += y * stride;
    world.get(id, Animation).clip = x === 0 && y === 0 ? "sheet/stand" : "sheet/walk";
    if (x !== 0) world.get(id, Sprite).flipX = x < 0;
  },
});

export const recover = defineSystem({
  name: "recover",
  when: isMoving,
  run(world) {
    const id = heroOf(world);
    const hero = world.get(id, Hero);
    if (isPlaying(world)) heal(world, hero.recovery * world.deltaTime);
    hero.grace = Math.max(0, hero.grace - world.deltaTime);
  },
});

function steering({ input }: World, from: Point): Point {
  if (!input.held("drag")) return { x: input.axis("across"), y: input.axis("up") };
  return { x: (input.pointer.x - from.x) / ARRIVAL, y: (input.pointer.y - from.y) / ARRIVAL };
}
