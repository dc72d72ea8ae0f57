import { Collider } from "tickloom/components/collision";
import { Animation } from "tickloom/components/graphics";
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
  world.despawn(coin);
  world.resource(Run).coins++;
  world.emit(CoinTaken, { coin });
});

export const meetBeetle = watchContact(Hero, Beetle, (world, hero, beetle, normal) => {
  const height = world.get(hero, Position).y - world.get(beetle, Position).y;
  if (normal.y <= 0 && height < STOMP_HEIGHT) return hurt(world, hero);
  launch(world, hero, world.get(beetle, Beetle).stompSpeed);
  world.despawn(beetle);
  world.emit(Stomped, { beetle });
});

export const bounceOnMushroom = watchContact(Hero, Mushroom, (world, hero, mushroom) => {
  launch(world, hero, world.get(mushroom, Mushroom).launchSpeed);
  world.set(mushroom, Animation, { clip: "sprites/boing", time: 0 });
  world.emit(Launched, { mushroom });
});

export const touchHazard = watchContact(Hero, IsHazard, hurt);

export const lightLantern = watchContact(Hero, IsLantern, (world, hero, lantern) => {
  const { x, y } = world.read(lantern, Position);
  world.set(hero, Hero, { homeX: x, homeY: y });
  world.remove(lantern, Collider);
  world.set(lantern, Animation, { clip: "sprites/lit" });
  world.emit(LanternLit, { lantern });
});

export const reachGoal = watchContact(Hero, IsGoal, (world, hero, goal) => {
  const run = world.resource(Run);
  run.isOver = true;
  world.storage.set(BestTicks, Math.min(run.ticks, world.storage.getOption(BestTicks) ?? Infinity));
  world.remove(goal, Collider);
  world.set(hero, Velocity, { y: 220 });
  world.emit(Finished);
});
