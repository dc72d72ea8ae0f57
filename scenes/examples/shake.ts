import { defineEvent, definePlugin, defineSystem } from "tickloom";
import { Position } from "tickloom/components/motion";
import { shake } from "tickloom/systems/shake";

const Stamped = defineEvent("Stamped");

/** Ticks into each stroke. */
const STROKE = { falls: 32, lands: 45, rises: 70, ends: 130 };
const TOP = 120;
const BOTTOM = -118;

const stamp = defineSystem({
  name: "stamp",
  run(world) {
    const now = world.tick % STROKE.ends;
    const share = (from: number, to: number) =>
      Math.max(0, Math.min(1, (now - from) / (to - from)));
    const fallen = share(STROKE.falls, STROKE.lands);
    const down = fallen * fallen - share(STROKE.rises, STROKE.ends);
    world.get(world.named("press"), Position).y = TOP + (BOTTOM - TOP) * down;
    if (now === STROKE.lands) world.emit(Stamped);
  },
});

const quake = defineSystem({
  name: "quake",
  run(world) {
    if (world.input.pressed("quake")) shake(world, { strength: 26, seconds: 1.5, roll: 0.03 });
  },
});

export const press = definePlugin({ name: "press", events: [Stamped], update: [stamp, quake] });
