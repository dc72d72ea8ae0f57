import { defineSystem, type World } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Light, Lighting, Shadows } from "tickloom/components/lights";
import { Edible, Hero } from "tickloom/components/maze";
import { Scale } from "tickloom/components/motion";
import { Emitter } from "tickloom/components/particles";
import { Season } from "./parts.ts";

/** How far a flame's light reaches, as a multiple of its own width. */
const WICK_REACH = 6;
const TREAT_REACH = 2.4;
/** Only the ground and the hedges are lit. What can hurt or be eaten shows as well in the dark. */
const HIGHEST_LIT_LAYER = -1;

/** Wick's light and his cinders swell and die with him. */
export const lightGarden = defineSystem({
  name: "lightGarden",
  presentation: true,
  run(world) {
    const hero = world.only(Hero);
    // Not in `setup`, so that a save from before there were lights gets them too.
    if (!world.has(hero, Light)) kindle(world, hero);
    const size = world.columns(Scale).x[hero];
    world.columns(Light).radius[hero] = WICK_REACH * size * world.columns(Sprite).width[hero];
    world.columns(Emitter).strength[hero] = Math.min(1, 0.2 * size + 2 * Math.max(0, size - 1));
  },
});

function kindle(world: World, hero: number): void {
  const ambient = world.resource(Season).moonlight;
  Object.assign(world.resource(Lighting), { ambient, highestLayer: HIGHEST_LIT_LAYER });
  // A silk door blocks only the first kind of mover, and so lets light through.
  Object.assign(world.resource(Shadows), { walls: 2, wallInset: 0.16 });
  world.add(hero, Light, { colour: "#ff9238", strength: 2.4, flicker: 0.15 });
  world.add(hero, Emitter, { effect: "cinders" });
  for (const treat of world.query(Edible, Scale, Sprite)) {
    const radius = TREAT_REACH * world.get(treat, Sprite).width;
    world.add(treat, Light, { colour: "#ff9440", strength: 1.8, flicker: 0.25, radius });
  }
}
