import { cos, defineComponent, defineSystem, f32, pow, sin, text, u16, type World } from "tickloom";
import { Animation } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { heroPosition } from "./hero.ts";
import { Foe, horizon } from "./horde.ts";
import { isPlaying, lateness, Night } from "./night.ts";

/** Sends packs of one kind of foe over the horizon, for as long as their pool has room. */
export const Wave = defineComponent("Wave", {
  prefab: text(),
  /** Seconds since dusk. */
  from: f32(),
  until: f32(300),
  /** Foes a second at `from` and at `until`. Between them the rate grows by a steady factor. */
  firstRate: f32(1, { min: 0.001 }),
  lastRate: f32(1, { min: 0.001 }),
  pack: u16(1, { min: 1 }),
  /** The radians of the horizon that a pack covers; 6.28 surrounds the hero. */
  arc: f32(0.2),
  /** Foes that are due, but do not yet make a pack. */
  owed: f32(),
});

/** The foes that a scene starts with stand no nearer than this. */
const CLEARING = 420;

export const sendWaves = defineSystem({
  name: "sendWaves",
  when: isPlaying,
  run(world) {
    const { clock } = world.resource(Night);
    for (const id of world.query(Wave)) {
      const wave = world.get(id, Wave);
      if (clock < wave.from || clock >= wave.until) continue;
      const progress = (clock - wave.from) / (wave.until - wave.from);
      wave.owed += wave.firstRate * pow(wave.lastRate / wave.firstRate, progress) * world.deltaTime;
      for (; wave.owed >= wave.pack; wave.owed -= wave.pack) {
        const bearing = world.random.between(0, 2 * Math.PI);
        for (const foe of world.trySpawnMany(wave.pack, wave.prefab)) {
          const angle = bearing + world.random.between(0, wave.arc);
          station(world, foe, angle, horizon(world) * world.random.between(1, 1.1));
        }
      }
    }
  },
});

export const surroundHero = defineSystem({
  name: "surroundHero",
  run(world) {
    const farthest = 1.1 * horizon(world);
    for (const foe of world.query(Foe)) {
      // The root of an even draw spreads them evenly by area.
      const distance = Math.sqrt(world.random.between(CLEARING * CLEARING, farthest * farthest));
      station(world, foe, world.random.between(0, 2 * Math.PI), distance);
    }
  },
});

/** Places a new foe, and makes it as tough and as fast as the hour. */
function station(world: World, foe: number, angle: number, distance: number): void {
  const { x, y } = heroPosition(world);
  world.set(foe, Position, { x: x + distance * cos(angle), y: y + distance * sin(angle) });
  const { lastToughness, lastPace } = world.resource(Night);
  const { health, speed } = world.columns(Foe);
  const hour = lateness(world);
  health[foe] *= pow(lastToughness, hour);
  speed[foe] *= pow(lastPace, hour);
  // Out of step with its neighbours.
  world.columns(Animation).speed[foe] = 0.8 + (foe % 41) / 100;
}
