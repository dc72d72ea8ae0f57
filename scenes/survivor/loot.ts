import {
  defineComponent,
  defineEnum,
  defineEvent,
  defineSystem,
  f32,
  oneOf,
  u8,
  u16,
  type World,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { Hero, heal, heroOf, heroPosition } from "./hero.ts";
import { horizon } from "./horde.ts";
import { isPlaying } from "./night.ts";

const LootKind = defineEnum(["gem", "heart", "lodestone"]);

export const Loot = defineComponent("Loot", {
  kind: oneOf(LootKind),
  experience: u16(),
  /** Units a second towards the hero. Once it has started, it only gathers pace. */
  speed: f32(),
});

/** `note` is in semitones, so that a run of gems plays a scale. */
export const Gathered = defineEvent("Gathered", { kind: oneOf(LootKind), note: u8() });

/** Units a second, each second. */
const PULL = 900;
const GRASP = 14;
/** The share of full health that a heart gives back. */
const HEART_HEALING = 0.35;
const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16];

export const gatherLoot = defineSystem({
  name: "gatherLoot",
  when: isPlaying,
  run(world) {
    const hero = heroPosition(world);
    const { reach } = world.get(heroOf(world), Hero);
    const { x, y } = world.columns(Position);
    const { speed } = world.columns(Loot);
    const lost = 2 * horizon(world);
    for (const id of world.query(Loot)) {
      const toX = hero.x - x[id];
      const toY = hero.y - y[id];
      const distance = Math.sqrt(toX * toX + toY * toY);
      if (distance < reach || speed[id] > 0) speed[id] += PULL * world.deltaTime;
      const step = speed[id] * world.deltaTime;
      if (distance < GRASP + step) gather(world, id);
      else if (distance > lost) world.despawn(id);
      else {
        x[id] += (toX * step) / distance;
        y[id] += (toY * step) / distance;
      }
    }
  },
});

function gather(world: World, id: number): void {
  const { kind, experience } = world.read(id, Loot);
  const hero = world.get(heroOf(world), Hero);
  hero.experience += experience;
  if (kind === "heart") heal(world, HEART_HEALING);
  if (kind === "lodestone") drawInEverything(world);
  world.emit(Gathered, { kind, note: PENTATONIC[hero.experience % PENTATONIC.length] });
  world.despawn(id);
}

function drawInEverything(world: World): void {
  const { speed } = world.columns(Loot);
  for (const id of world.query(Loot)) speed[id] = Math.max(1, speed[id]);
}
