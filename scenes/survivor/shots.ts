import { cos, defineComponent, defineEvent, defineSystem, entity, f32, sin, u16 } from "tickloom";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { watchContact } from "tickloom/systems/collision";
import { hurt } from "./damage.ts";
import { heroPosition } from "./hero.ts";
import { Foe } from "./horde.ts";
import { isMoving } from "./night.ts";

/** Hurts each foe that it comes to touch. */
export const Shot = defineComponent("Shot", {
  damage: f32(1),
  /** The foes that it can still hurt. With 0 there is no limit. */
  hits: u16(),
  /** Units a second, at which it throws a foe back. */
  push: f32(60),
});

/** Flies the way that its Rotation points. */
export const Flight = defineComponent("Flight", { speed: f32(400) });

/** A shot that has not used up its hits is spent after so many more seconds. */
export const Lifetime = defineComponent("Lifetime", { seconds: f32(1) });
export const Spent = defineEvent("Spent", { shot: entity() });

/** Circles the hero, at the angle of its Rotation. */
export const Orbit = defineComponent("Orbit", {
  radius: f32(80),
  /** Radians a second. */
  spin: f32(3),
});

export const strike = watchContact(Shot, Foe, (world, id, foe) => {
  const shot = world.get(id, Shot);
  hurt(world, foe, shot.damage, heroPosition(world), shot.push);
  if (shot.hits > 0 && --shot.hits === 0) world.despawn(id);
});

/** Shots have no Body, which the collision plugin would move in the ticks of a choice. */
export const fly = defineSystem({
  name: "fly",
  when: isMoving,
  run(world) {
    const { x, y } = world.columns(Position);
    const velocity = world.columns(Velocity);
    for (const id of world.query(Flight)) {
      x[id] += velocity.x[id] * world.deltaTime;
      y[id] += velocity.y[id] * world.deltaTime;
    }
  },
});

export const expire = defineSystem({
  name: "expire",
  when: isMoving,
  run(world) {
    const { seconds } = world.columns(Lifetime);
    for (const shot of world.query(Lifetime)) {
      seconds[shot] -= world.deltaTime;
      if (seconds[shot] > 0) continue;
      world.emit(Spent, { shot });
      world.despawn(shot);
    }
  },
});

export const orbit = defineSystem({
  name: "orbit",
  when: isMoving,
  run(world) {
    const hero = heroPosition(world);
    const { x, y } = world.columns(Position);
    const { angle } = world.columns(Rotation);
    const { radius, spin } = world.columns(Orbit);
    for (const id of world.query(Orbit)) {
      angle[id] += spin[id] * world.deltaTime;
      x[id] = hero.x + radius[id] * cos(angle[id]);
      y[id] = hero.y + radius[id] * sin(angle[id]);
    }
  },
});
