import { defineComponent, defineSystem } from "tickloom";
import { Camera } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { heroPosition } from "./hero.ts";
import { lateness } from "./night.ts";

/** Repeats every SPAN units, so that the moor has no end. */
export const IsScenery = defineComponent("IsScenery");

const SPAN = 3600;
const DUSK_ZOOM = 1.25;
const DAWN_ZOOM = 0.5;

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
