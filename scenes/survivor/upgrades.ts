import {
  array,
  defineComponent,
  defineEnum,
  defineEvent,
  defineResource,
  defineSystem,
  entity,
  f32,
  oneOf,
  pow,
  text,
  u8,
  type World,
} from "tickloom";
import { Hero, heal, heroOf } from "./hero.ts";
import { isPlaying, Night } from "./night.ts";

/** A weapon or a perk that a level may offer. At rank 0 the hero does not have it. */
export const Upgrade = defineComponent("Upgrade", {
  title: text(),
  about: text(),
  /** Its place in art/icons.svg, from the left. */
  icon: u8(),
  rank: u8(),
  topRank: u8(6),
});

const Stat = defineEnum(["speed", "reach", "power", "haste", "fullHealth"]);

/** Each rank multiplies a field of the hero. */
export const Perk = defineComponent("Perk", { stat: oneOf(Stat), factor: f32(1.2) });

/** The actions that take each card. */
export const CARDS = ["first", "second", "third"] as const;

export const Offer = defineResource("Offer", {
  /** Upgrades. Near the top ranks there may be too few to fill it. */
  cards: array(entity(), CARDS.length),
});

export const LevelledUp = defineEvent("LevelledUp");
export const Chose = defineEvent("Chose");

/** The share of full health that a new level gives back. */
const LEVEL_HEALING = 0.05;

export const experienceToLeave = (level: number): number =>
  Math.round(3 + 3 * level + 0.02 * pow(level, 3.7));

export const levelUp = defineSystem({
  name: "levelUp",
  when: isPlaying,
  run(world) {
    const hero = world.get(heroOf(world), Hero);
    if (hero.experience < experienceToLeave(hero.level)) return;
    hero.experience -= experienceToLeave(hero.level++);
    heal(world, LEVEL_HEALING);
    world.emit(LevelledUp);
    const { rank, topRank } = world.columns(Upgrade);
    const open = [...world.query(Upgrade)].filter((id) => rank[id] < topRank[id]);
    if (open.length === 0) return;
    world.resource(Offer).cards = world.random.shuffle(open).slice(0, CARDS.length);
    world.resource(Night).phase = "choosing";
  },
});

export const choose = defineSystem({
  name: "choose",
  when: (world) => world.resource(Night).phase === "choosing",
  run(world) {
    const { cards } = world.resource(Offer);
    const chosen = cards.find((id, place) => id !== 0 && world.input.pressed(CARDS[place]));
    if (chosen === undefined) world.waitForInput();
    else take(world, chosen);
  },
});

function take(world: World, upgrade: number): void {
  world.get(upgrade, Upgrade).rank++;
  if (world.has(upgrade, Perk)) {
    const { stat, factor } = world.read(upgrade, Perk);
    world.get(heroOf(world), Hero)[stat] *= factor;
    if (stat === "fullHealth") heal(world, 1);
  }
  world.resource(Night).phase = "playing";
  world.emit(Chose);
}
