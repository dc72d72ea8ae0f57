import { defineComponent, defineEach, f32, text, type World } from "tickloom";
import { Camera, Sprite } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { cellAt, countCrowd, SIDE } from "./crowding.ts";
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
});

/** The `layers` of a foe's collider. */
export const FOES = 1;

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

export const chase = defineEach({
  name: "chase",
  when: isMoving,
  components: { foe: Foe, position: Position, velocity: Velocity, sprite: Sprite },
  arrayCapacity: SIDE * SIDE,
  prepare(world) {
    const hero = heroPosition(world);
    return {
      ...countCrowd(world, world.query(Foe), hero),
      heroX: hero.x,
      heroY: hero.y,
      keepAway: isPlaying(world) ? 0 : WARY_DISTANCE,
      leash: 1.3 * horizon(world),
    };
  },
  run({ foe, position, velocity, sprite }, { deltaTime }, crowd) {
    const { counts, heroX, heroY, keepAway, leash } = crowd;
    const toX = heroX - position.x;
    const toY = heroY - position.y;
    const distance = Math.sqrt(toX * toX + toY * toY) + 1;
    const cell = cellAt(crowd, position.x, position.y);
    const west = counts[cell - 1];
    const east = counts[cell + 1];
    const south = counts[cell - SIDE];
    const north = counts[cell + SIDE];
    const room = Math.max(0, 1 - (foe.lightness * (west + east + south + north)) / JAM);
    const pace = foe.speed / distance;
    const inward = distance < keepAway ? -pace : pace * room;
    const around = pace * foe.swerve;
    const shove = SHOVE * foe.lightness;
    velocity.x += (toX * inward + toY * around + (west - east) * shove - velocity.x) * AGILITY;
    velocity.y += (toY * inward - toX * around + (south - north) * shove - velocity.y) * AGILITY;
    position.x += velocity.x * deltaTime;
    position.y += velocity.y * deltaTime;
    // One that is left far behind comes back from ahead, so that running thins nothing.
    if (distance > leash) {
      position.x = heroX + (toX * 0.8 * leash) / distance;
      position.y = heroY + (toY * 0.8 * leash) / distance;
    }
    sprite.flipX = toX < 0;
  },
});
