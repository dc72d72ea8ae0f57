import { bool, defineEvent, defineSystem, entity, hypot, type World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { overlapping } from "tickloom/systems/collision";
import { Hero, heroOf, heroPosition, type Point } from "./hero.ts";
import { FOES, Foe } from "./horde.ts";
import { endNight, Fell, isPlaying, Night } from "./night.ts";

/** A foe has taken a blow, and lives. */
export const Hit = defineEvent("Hit", { foe: entity() });
export const Slain = defineEvent("Slain", { foe: entity(), isGiant: bool() });
export const Bitten = defineEvent("Bitten");

export const GRACE_SECONDS = 0.45;
const GIANT_RADIUS = 20;
/** However many foes touch the hero, one bite takes no more, so that there is time to break out. */
const WORST_BITE = 30;

export interface Disc extends Point {
  readonly radius: number;
}

/** `push` is the speed, in units a second, at which the blow throws a light foe from `from`. */
export function hurt(world: World, id: number, damage: number, from: Point, push: number): void {
  const { health, lightness } = world.columns(Foe);
  const { x, y } = world.columns(Position);
  health[id] -= damage;
  if (health[id] <= 0) {
    slay(world, id, { x: x[id], y: y[id] });
    return;
  }
  world.emitBorrowed(Hit).foe = id;
  const velocity = world.columns(Velocity);
  const thrown = (push * lightness[id]) / (hypot(x[id] - from.x, y[id] - from.y) + 1);
  velocity.x[id] += (x[id] - from.x) * thrown;
  velocity.y[id] += (y[id] - from.y) * thrown;
}

export function hurtAround(world: World, disc: Disc, damage: number, push: number): void {
  for (const id of overlapping(world, disc, { mask: FOES })) hurt(world, id, damage, disc, push);
}

function slay(world: World, id: number, at: Point): void {
  if (isPlaying(world)) {
    world.resource(Night).score++;
    world.trySpawn(world.get(id, Foe).loot, Position(at));
  }
  const slain = world.emitBorrowed(Slain);
  slain.foe = id;
  slain.isGiant = world.columns(Collider).radius[id] > GIANT_RADIUS;
  world.despawn(id);
}

export const biteHero = defineSystem({
  name: "biteHero",
  when: isPlaying,
  run(world) {
    const id = heroOf(world);
    const hero = world.get(id, Hero);
    if (hero.grace > 0) return;
    const body = { ...heroPosition(world), radius: world.get(id, Collider).radius };
    const biters = overlapping(world, body, { mask: FOES });
    if (biters.length === 0) return;
    const { bite } = world.columns(Foe);
    const bites = biters.reduce((sum, foe) => sum + bite[foe], 0);
    hero.health = Math.max(0, hero.health - Math.min(WORST_BITE, bites));
    hero.grace = GRACE_SECONDS;
    world.emit(Bitten);
    if (hero.health > 0) return;
    world.emit(Fell);
    endNight(world, "lost");
  },
});
