import { defineComponent, defineSystem, Random } from "tickloom";
import { Camera, Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { heroPosition } from "./hero.ts";
import { lateness } from "./night.ts";

/** Repeats every SPAN units, so that the moor has no end. */
export const IsScenery = defineComponent("IsScenery");

const SPAN = 3600;
/** Mostly grass, and then a rock, toadstools and a standing stone. */
const SCENERY = ["sheet/18", "sheet/18", "sheet/18", "sheet/19", "sheet/20", "sheet/21"];
const DUSK_ZOOM = 1.25;
const DAWN_ZOOM = 0.5;

export const strewScenery = defineSystem({
  name: "strewScenery",
  run(world) {
    // A generator of its own, so that the look takes nothing from the game's luck.
    const random = new Random(1);
    for (const id of world.query(IsScenery)) {
      world.set(id, Position, {
        x: random.between(-SPAN / 2, SPAN / 2),
        y: random.between(-SPAN / 2, SPAN / 2),
      });
      const frame = random.pick(SCENERY);
      world.set(id, Sprite, { frame, width: random.between(30, 52), flipX: random.chance(0.5) });
    }
  },
});

export const wrapScenery = defineSystem({
  name: "wrapScenery",
  run(world) {
    const hero = heroPosition(world);
    const { x, y } = world.columns(Position);
    for (const id of world.query(IsScenery)) {
      x[id] += SPAN * Math.round((hero.x - x[id]) / SPAN);
      y[id] += SPAN * Math.round((hero.y - y[id]) / SPAN);
    }
  },
});

/** The view widens as the horde grows. */
export const pullBack = defineSystem({
  name: "pullBack",
  run(world) {
    world.resource(Camera).zoom = DUSK_ZOOM + (DAWN_ZOOM - DUSK_ZOOM) * lateness(world);
  },
});
