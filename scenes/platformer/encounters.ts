import { type World, watch } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Animation, AnimationEnded } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { watchContact } from "tickloom/systems/collision";
import { hurt, launch } from "./hero.ts";
import {
  Beetle,
  BestTicks,
  CoinTaken,
  Finished,
  Hero,
  IsCoin,
  IsFleeting,
  IsGoal,
  IsHazard,
  IsLantern,
  LanternLit,
  Launched,
  Mushroom,
  Run,
  Stomped,
} from "./parts.ts";

/** Pixels that the hero must be above a beetle's middle for a glancing fall to count as a stomp. */
const STOMP_HEIGHT = 3;

export const takeCoin = watchContact(Hero, IsCoin, (world, _, coin) => {
  fadeAway(world, coin, "sprites/sparkle");
  world.resource(Run).coins++;
  world.emit(CoinTaken);
});

export const meetBeetle = watchContact(Hero, Beetle, (world, hero, beetle, normal) => {
  const height = world.get(hero, Position).y - world.get(beetle, Position).y;
  if (normal.y <= 0 && height < STOMP_HEIGHT) return hurt(world, hero);
  launch(world, hero, world.get(beetle, Beetle).stompSpeed);
  fadeAway(world, beetle, "sprites/squashed");
  world.emit(Stomped);
});

export const bounceOnMushroom = watchContact(Hero, Mushroom, (world, hero, mushroom) => {
  launch(world, hero, world.get(mushroom, Mushroom).launchSpeed);
  world.set(mushroom, Animation, { clip: "sprites/boing", time: 0 });
  world.emit(Launched);
});

export const touchHazard = watchContact(Hero, IsHazard, hurt);

export const lightLantern = watchContact(Hero, IsLantern, (world, hero, lantern) => {
  const { x, y } = world.read(lantern, Position);
  world.set(hero, Hero, { homeX: x, homeY: y });
  world.remove(lantern, Collider);
  world.set(lantern, Animation, { clip: "sprites/lit" });
  world.emit(LanternLit);
});

export const reachGoal = watchContact(Hero, IsGoal, (world, hero, goal) => {
  const run = world.resource(Run);
  run.isOver = true;
  world.storage.set(BestTicks, Math.min(run.ticks, world.storage.getOption(BestTicks) ?? Infinity));
  world.remove(goal, Collider);
  world.set(hero, Velocity, { y: 220 });
  world.emit(Finished);
});

export const clearAway = watch(AnimationEnded, (world, { entity }) => {
  if (world.has(entity, IsFleeting)) world.despawn(entity);
});

function fadeAway(world: World, id: number, clip: string): void {
  world.remove(id, Collider);
  world.add(id, IsFleeting);
  world.set(id, Animation, { clip });
}
