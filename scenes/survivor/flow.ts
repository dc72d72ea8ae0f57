import { defineSystem } from "tickloom";
import { Circle } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { hurtAround } from "./damage.ts";
import { heroPosition } from "./hero.ts";
import { Foe, horizon } from "./horde.ts";
import { Began, endNight, isPlaying, keepBest, lateness, Night, SunRose } from "./night.ts";

/** Units a second. */
const DAYLIGHT_SPEED = 420;

export const runMenus = defineSystem({
  name: "runMenus",
  run(world) {
    const { input } = world;
    const night = world.resource(Night);
    const isOver = night.phase === "won" || night.phase === "lost";
    if (night.phase !== "title" && !isOver) return;
    if (input.pressed("siege")) world.loadScene("./siege.scene.json");
    else if (input.pressed("confirm")) {
      if (isOver) world.loadScene("./night.scene.json");
      else night.phase = "playing";
    }
  },
});

export const passTime = defineSystem({
  name: "passTime",
  when: isPlaying,
  run(world) {
    const night = world.resource(Night);
    keepBest(world);
    if (night.clock === 0) world.emit(Began);
    night.clock += world.deltaTime;
    if (night.clock < night.dawn) return;
    night.phase = "sunrise";
    world.set(world.named("daylight"), Position, heroPosition(world));
    world.emit(SunRose);
  },
});

/** Daylight spreads from the hero. The night is won once it has burnt the last foe. */
export const spreadDaylight = defineSystem({
  name: "spreadDaylight",
  when: (world) => lateness(world) === 1,
  run(world) {
    const daylight = world.named("daylight");
    const disc = world.get(daylight, Circle);
    disc.radius = Math.min(2 * horizon(world), disc.radius + DAYLIGHT_SPEED * world.deltaTime);
    hurtAround(world, { ...world.read(daylight, Position), radius: disc.radius }, Infinity, 0);
    if (world.query(Foe).length === 0) endNight(world, "won");
  },
});
