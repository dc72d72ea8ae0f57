import { defineComponent, defineSystem, f32, packColour, text, u8, type World } from "tickloom";
import { Camera, Sprite } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { crowding, SIDE } from "./crowding.ts";
import { heroPosition } from "./hero.ts";
import { isMoving, isPlaying } from "./night.ts";

export const Foe = defineComponent("Foe", {
  health: f32(1),
  /** Units a second. */
  speed: f32(50),
  /** Its speed around the hero, anticlockwise, as a share of its speed towards the hero. */
  swerve: f32(),
  /** The health that its touch takes. */
  bite: f32(5),
  /** How far it gives way to blows and to the crowd, from 0 for not at all. */
  lightness: f32(1, { min: 0, max: 1 }),
  /** The prefab that it leaves behind. */
  loot: text("gem"),
  /** Ticks for which it still shows a hit. */
  flinch: u8(),
});

/** The `layers` of a foe's collider. */
export const FOES = 1;
export const UNHURT = packColour("#ffffff");

/** A foe with this many others in the cells around it stops pressing on. */
const JAM = 16;
/** Units a second, for each foe more on one side than on the other. */
const SHOVE = 14;
/** The share of the way to its wanted velocity that a foe makes up in a tick. */
const AGILITY = 0.08;
/** Outside play, the horde circles the lantern at this distance. */
const WARY_DISTANCE = 330;

/** The distance from the hero that is just out of sight. */
export const horizon = (world: World): number => 800 / world.resource(Camera).zoom;

export const chase = defineSystem({
  name: "chase",
  when: isMoving,
  run(world) {
    const foes = world.query(Foe);
    const hero = heroPosition(world);
    const crowd = world.cache(crowding);
    crowd.count(foes, hero);
    const { counts, cells } = crowd;
    const { speed, swerve, lightness, flinch } = world.columns(Foe);
    const { flipX, tint } = world.columns(Sprite);
    const { x, y } = world.columns(Position);
    const { x: speedX, y: speedY } = world.columns(Velocity);
    const { x: heroX, y: heroY } = hero;
    const { deltaTime } = world;
    const keepAway = isPlaying(world) ? 0 : WARY_DISTANCE;
    const leash = 1.3 * horizon(world);
    for (const id of foes) {
      const toX = heroX - x[id];
      const toY = heroY - y[id];
      const distance = Math.sqrt(toX * toX + toY * toY) + 1;
      const cell = cells[id];
      const west = counts[cell - 1];
      const east = counts[cell + 1];
      const south = counts[cell - SIDE];
      const north = counts[cell + SIDE];
      const room = Math.max(0, 1 - (lightness[id] * (west + east + south + north)) / JAM);
      const pace = speed[id] / distance;
      const inward = distance < keepAway ? -pace : pace * room;
      const around = pace * swerve[id];
      const shove = SHOVE * lightness[id];
      speedX[id] += (toX * inward + toY * around + (west - east) * shove - speedX[id]) * AGILITY;
      speedY[id] += (toY * inward - toX * around + (south - north) * shove - speedY[id]) * AGILITY;
      x[id] += speedX[id] * deltaTime;
      y[id] += speedY[id] * deltaTime;
      // One that is left far behind comes back from ahead, so that running thins nothing.
      if (distance > leash) {
        x[id] = heroX + (toX * 0.8 * leash) / distance;
        y[id] = heroY + (toY * 0.8 * leash) / distance;
      }
      flipX[id] = toX < 0 ? 1 : 0;
      if (flinch[id] > 0 && --flinch[id] === 0) tint[id] = UNHURT;
    }
  },
});
