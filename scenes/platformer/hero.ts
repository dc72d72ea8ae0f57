import { defineSystem, Not, type Values, type World, watch } from "tickloom";
import { ALL_LAYERS, Body, Collider } from "tickloom/components/collision";
import { Animation, Sprite } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { Hero, Hurt, IsDown, Jumped, Landed, Recovered, Run } from "./parts.ts";

const FORGIVING_TICKS = 7;
const SECONDS_DOWN = 0.9;

export const rememberStart = defineSystem({
  name: "rememberStart",
  run(world) {
    const id = world.only(Hero);
    const { x, y } = world.read(id, Position);
    world.set(id, Hero, { homeX: x, homeY: y });
  },
});

export const steerHero = defineSystem({
  name: "steerHero",
  run(world) {
    const isPlaying = !world.resource(Run).isOver;
    for (const id of world.query(Hero, Not(IsDown))) {
      const hero = world.get(id, Hero);
      const velocity = world.get(id, Velocity);
      const wanted = isPlaying ? world.input.axis("move") * hero.runSpeed : 0;
      const most = hero.acceleration * world.deltaTime;
      velocity.x += Math.max(-most, Math.min(most, wanted - velocity.x));
      velocity.y = Math.max(velocity.y, -hero.fallSpeed);
      if (isPlaying) jump(world, id, hero);
    }
  },
});

function jump(world: World, id: number, hero: Values<typeof Hero.fields>): void {
  const { input } = world;
  const velocity = world.get(id, Velocity);
  const isStanding = world.get(id, Body).onFloor && velocity.y <= 0;
  hero.grace = isStanding ? FORGIVING_TICKS : Math.max(0, hero.grace - 1);
  hero.eagerness = input.pressed("jump") ? FORGIVING_TICKS : Math.max(0, hero.eagerness - 1);
  if (hero.grace > 0 && hero.eagerness > 0) {
    hero.grace = hero.eagerness = 0;
    hero.isJumping = true;
    velocity.y = hero.jumpSpeed;
    world.emit(Jumped);
  } else if (hero.isJumping && !input.held("jump")) {
    hero.isJumping = false;
    if (velocity.y > 0) velocity.y /= 2;
  }
}

export const poseHero = defineSystem({
  name: "poseHero",
  run(world) {
    for (const id of world.query(Hero, Not(IsDown))) {
      const hero = world.get(id, Hero);
      const { x, y } = world.read(id, Velocity);
      const { onFloor } = world.get(id, Body);
      const inAir = y > 0 ? "sprites/jump" : "sprites/fall";
      const onFoot = x === 0 ? "sprites/idle" : "sprites/run";
      world.set(id, Animation, { clip: onFloor ? onFoot : inAir });
      if (x !== 0) world.set(id, Sprite, { flipX: x < 0 });
      if (onFloor && !hero.wasOnFloor) world.emit(Landed);
      hero.wasOnFloor = onFloor;
    }
  },
});

export function launch(world: World, hero: number, speed: number): void {
  world.set(hero, Velocity, { y: speed });
  world.set(hero, Hero, { isJumping: false, grace: 0 });
}

export function hurt(world: World, hero: number): void {
  if (world.has(hero, IsDown) || world.resource(Run).isOver) return;
  world.add(hero, IsDown);
  world.set(hero, Collider, { mask: 0 });
  world.set(hero, Velocity, { x: 0, y: 250 });
  world.set(hero, Animation, { clip: "sprites/hurt" });
  world.resource(Run).falls++;
  world.emit(Hurt);
  world.after(world.ticksIn(SECONDS_DOWN), Recovered, { hero });
}

export const returnHome = watch(Recovered, (world, { hero }) => {
  const { homeX, homeY } = world.read(hero, Hero);
  world.remove(hero, IsDown);
  world.set(hero, Collider, { mask: ALL_LAYERS });
  world.set(hero, Position, { x: homeX, y: homeY });
  world.set(hero, Velocity, { x: 0, y: 0 });
});
