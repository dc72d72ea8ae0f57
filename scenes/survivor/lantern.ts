import { defineSystem, type World } from "tickloom";
import { Circle } from "tickloom/components/graphics";
import { Light, Lighting, Shadows } from "tickloom/components/lights";
import { Hero, heroOf } from "./hero.ts";
import { horizon } from "./horde.ts";

/** How far the lantern shines, as shares of the horizon: at no health, and what full health adds. */
const LEAST_REACH = 0.35;
const FURTHER_REACH = 0.4;
const LANTERN_STRENGTH = 2;
/** The radius of daylight at which the lantern no longer shows. */
const PALED_BY = 250;
/** Only the ground is lit, so that no foe and no loot can hide in the dark. */
const HIGHEST_LIT_LAYER = -1;

/** The lantern's light shrinks as the hero weakens, and pales as the sun's spreads. */
export const shine = defineSystem({
  name: "shine",
  presentation: true,
  run(world) {
    const hero = heroOf(world);
    const sun = world.named("daylight");
    // Not in `setup`, so that a save from before there were lights gets them too.
    if (!world.has(hero, Light)) kindle(world, hero, sun);
    const { health, fullHealth } = world.get(hero, Hero);
    const daylight = world.get(sun, Circle).radius;
    const darkness = Math.max(0, 1 - daylight / PALED_BY);
    const { radius, strength } = world.columns(Light);
    radius[hero] = horizon(world) * (LEAST_REACH + (FURTHER_REACH * health) / fullHealth);
    strength[hero] = health > 0 ? LANTERN_STRENGTH * darkness : 0;
    radius[sun] = 1.5 * daylight;
  },
});

function kindle(world: World, hero: number, sun: number): void {
  Object.assign(world.resource(Lighting), { ambient: "#3c5498", highestLayer: HIGHEST_LIT_LAYER });
  world.resource(Shadows).opacity = 0.75;
  world.add(hero, Light, { colour: "#ffa850", flicker: 0.12 });
  world.add(sun, Light, { colour: "#ffe6a0", strength: 0.8, falloff: 0.4, shadows: false });
}
