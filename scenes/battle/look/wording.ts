import type { Values, World } from "tickloom";
import {
  Battle,
  type Cause,
  Creature,
  type Hazard,
  type Hit,
  type Result,
  Side,
  type Stat,
  type StatChanged,
  type Status,
  type Terrain,
  type Weather,
} from "tickloom/components/battle";

type Words<Enum> = Record<keyof Enum, string>;
type Blow = Pick<Values<typeof Hit.fields>, "amount" | "critical" | "effectiveness">;
type Change = Pick<Values<typeof StatChanged.fields>, "stat" | "change">;

const STAT_NAMES: Words<typeof Stat> = {
  attack: "attack",
  defence: "defence",
  specialAttack: "special attack",
  specialDefence: "special defence",
  speed: "speed",
  accuracy: "accuracy",
  evasion: "evasion",
};

// What follows a creature's name.

export const INFLICTED: Partial<Words<typeof Status>> = {
  burn: "is burned!",
  poison: "is poisoned!",
  badPoison: "is badly poisoned!",
  paralysis: "is paralysed!",
  sleep: "falls asleep!",
  freeze: "is frozen!",
  confusion: "is confused!",
};

export const CURED: Partial<Words<typeof Status>> = {
  burn: "is rid of its burn.",
  poison: "is rid of the poison.",
  badPoison: "is rid of the poison.",
  paralysis: "can move freely again.",
  sleep: "wakes up!",
  freeze: "thaws!",
  confusion: "comes to its senses.",
};

export const PREVENTED: Partial<Words<typeof Status>> = {
  paralysis: "is too numb to move.",
  sleep: "sleeps on.",
  freeze: "is stuck in the ice.",
  confusion: "trips over itself!",
  flinch: "flinches!",
};

/** What follows "loses 12 HP" or "regains 12 HP". */
export const CAUSED: Partial<Words<typeof Cause>> = {
  recoil: " to the recoil",
  drain: " from its foe",
  burn: " to its burn",
  poison: " to poison",
  sand: " to the sand",
  meadow: " from the meadow",
  shards: " to the shards",
  caltrops: " to the caltrops",
};

export const WEATHER_LINES: Words<typeof Weather> = {
  none: "The weather clears.",
  sun: "The sun blazes down!",
  rain: "Rain sweeps in!",
  sand: "Sand fills the air!",
  snow: "Snow begins to fall!",
};

export const TERRAIN_LINES: Words<typeof Terrain> = {
  none: "The ground is bare again.",
  charge: "The ground crackles with charge!",
  meadow: "A meadow springs up!",
  mist: "Mist rolls over the ground!",
  aura: "An aura hums underfoot!",
};

export const HAZARD_NAMES: Words<typeof Hazard> = {
  shards: "Shards",
  caltrops: "Caltrops",
  barbs: "Barbs",
  web: "Webs",
};

/** The trainer's name, with the side if the other has that name too. */
export function trainerOf(world: World, battle: number, side: number): string {
  const names = world.read(battle, Battle).sides.map((id) => world.get(id, Side).name);
  const isShared = names[0].trim() === names[1].trim();
  return isShared ? `${side === 0 ? "Left" : "Right"} ${names[side]}` : names[side];
}

/** Its species, with its trainer if the other team has one too. */
export function nameOf(world: World, creature: number): string {
  const { battle, side, species } = world.get(creature, Creature);
  const foes = world.read(world.read(battle, Battle).sides[1 - side], Side).team;
  const hasTwin = foes.some((foe) => foe !== 0 && world.get(foe, Creature).species === species);
  return hasTwin ? `${trainerOf(world, battle, side)}’s ${species}` : `${species}`;
}

export function blowOf({ amount, critical, effectiveness }: Blow): string {
  const remarks = [
    critical && "A critical hit!",
    effectiveness > 1 && "It hits a weakness!",
    effectiveness < 1 && "It is resisted.",
  ];
  return [`loses ${amount} HP.`, ...remarks.filter(Boolean)].join(" ");
}

export function changeOf({ stat, change }: Change): string {
  const stages = Math.abs(change);
  const amount = stages === 1 ? "a stage" : `${stages} stages`;
  return `${change > 0 ? "gains" : "loses"} ${amount} of ${STAT_NAMES[stat]}.`;
}

export function verdictOf(world: World, battle: number, result: keyof typeof Result): string {
  if (result === "draw") return "The battle is a draw.";
  return `${trainerOf(world, battle, Number(result === "second"))} wins!`;
}
