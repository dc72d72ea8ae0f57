import {
  atan2,
  cos,
  defineCheck,
  defineComponent,
  defineEnum,
  defineEvent,
  defineSystem,
  defineTable,
  f32,
  oneOf,
  type RowOf,
  sin,
  type World,
} from "tickloom";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { nearest } from "tickloom/systems/collision";
import * as z from "zod/mini";
import { type Disc, hurtAround } from "./damage.ts";
import { Hero, heroOf, heroPosition, type Point } from "./hero.ts";
import { FOES } from "./horde.ts";
import { isPlaying, Night } from "./night.ts";
import { Flight, Orbit, Shot } from "./shots.ts";
import { Upgrade } from "./upgrades.ts";

const NAMES = ["darts", "sickles", "flare", "storm", "pinwheel"] as const;
const WeaponKind = defineEnum(NAMES);

export const Weapon = defineComponent("Weapon", {
  kind: oneOf(WeaponKind),
  /** Seconds until it fires. */
  wait: f32(),
});

const positive = z.number().check(z.positive());

/** By a weapon's kind, what it does at each rank from 1. */
export const Ranks = defineTable(
  "Ranks",
  z.array(
    z.strictObject({
      /** Seconds between volleys. */
      every: positive,
      count: z._default(z.int().check(z.positive()), 1),
      damage: positive,
      /** Of the blast or the orbit. */
      radius: z._default(z.number(), 0),
      /** The foes that one shot can hurt. */
      hits: z._default(z.int(), 1),
    }),
  ),
);

export const weaponsHaveRanks = defineCheck(Weapon, (world, places) => {
  const ranks = world.table(Ranks);
  for (const id of world.query(Weapon, Upgrade)) {
    const { kind } = world.read(id, Weapon);
    const { rank, topRank } = world.read(id, Upgrade);
    const needed = Math.max(rank, topRank);
    if (ranks.has(kind) && ranks.get(kind).length >= needed) continue;
    places.entity(id).report(`this weapon needs ${needed} ranks in the row "${kind}" of Ranks.`);
  }
});

export const Fired = defineEvent("Fired", { weapon: oneOf(WeaponKind) });
export const Blasted = defineEvent("Blasted", {
  kind: oneOf(defineEnum(["flare", "storm"])),
  x: f32(),
  y: f32(),
  radius: f32(),
});

type Volley = RowOf<typeof Ranks>[number];
/** Says whether it found anything to fire at. */
type Fire = (world: World, from: Point, volley: Volley) => boolean;

const TURN = 2 * Math.PI;
const SIGHT = 380;
/** Radians between the darts of a volley. */
const FAN = 0.11;
/** Radians a second. */
const PINWHEEL_SPIN = 2.3;
/** Units a second, at which a blast throws a light foe. */
const PUSH = { flare: 320, storm: 120 };

const darts: Fire = (world, from, volley) => {
  const target = nearest(world, from, { mask: FOES, within: SIGHT });
  if (target === 0) return false;
  const { x, y } = world.read(target, Position);
  const aim = atan2(y - from.y, x - from.x);
  for (let dart = 0; dart < volley.count; dart++) {
    // The first flies true, and the rest fan out to either side in turn.
    const place = Math.ceil(dart / 2) * (dart % 2 === 0 ? 1 : -1);
    shoot(world, "dart", from, aim + FAN * place, volley);
  }
  return true;
};

const pinwheel: Fire = (world, from, volley) => {
  const turned = PINWHEEL_SPIN * world.resource(Night).clock;
  for (let arm = 0; arm < volley.count; arm++) {
    shoot(world, "ember", from, turned + (TURN * arm) / volley.count, volley);
  }
  return true;
};

/** Sickles last, so a volley only brings them up to the weapon's rank. */
const sickles: Fire = (world, from, { count, damage, radius }) => {
  world.trySpawnMany(count - world.query(Orbit).length, "sickle", Position(from));
  const blades = world.query(Orbit);
  const lead = world.get(blades[0], Rotation).angle;
  blades.forEach((id, place) => {
    world.set(id, Rotation, { angle: (lead + (TURN * place) / count) % TURN });
    world.set(id, Orbit, { radius });
    world.set(id, Shot, { damage });
  });
  return true;
};

const flare: Fire = (world, from, { damage, radius }) => {
  blast(world, "flare", { ...from, radius }, damage);
  return true;
};

const storm: Fire = (world, from, { count, damage, radius }) => {
  let hasStruck = false;
  for (let bolt = 0; bolt < count; bolt++) {
    const angle = world.random.between(0, TURN);
    const distance = world.random.between(0.3, 1) * SIGHT;
    const near = { x: from.x + distance * cos(angle), y: from.y + distance * sin(angle) };
    const target = nearest(world, near, { mask: FOES, within: SIGHT / 2 });
    if (target === 0) continue;
    blast(world, "storm", { ...world.read(target, Position), radius }, damage);
    hasStruck = true;
  }
  return hasStruck;
};

const FIRE: Record<(typeof NAMES)[number], Fire> = { darts, sickles, flare, storm, pinwheel };

function blast(world: World, kind: keyof typeof PUSH, disc: Disc, damage: number): void {
  hurtAround(world, disc, damage, PUSH[kind]);
  world.emit(Blasted, { kind, ...disc });
}

function shoot(world: World, prefab: string, from: Point, angle: number, volley: Volley): void {
  const { damage, hits } = volley;
  const id = world.trySpawn(prefab, Position(from), Rotation({ angle }), Shot({ damage, hits }));
  if (id === 0) return;
  const { speed } = world.get(id, Flight);
  world.set(id, Velocity, { x: speed * cos(angle), y: speed * sin(angle) });
}

export const fireWeapons = defineSystem({
  name: "fireWeapons",
  when: isPlaying,
  run(world) {
    const { power, haste } = world.read(heroOf(world), Hero);
    for (const id of world.query(Weapon, Upgrade)) {
      const { rank } = world.get(id, Upgrade);
      const weapon = world.get(id, Weapon);
      weapon.wait = Math.max(0, weapon.wait - haste * world.deltaTime);
      if (rank === 0 || weapon.wait > 0) continue;
      const stats = world.table(Ranks).get(weapon.kind)[rank - 1];
      const volley = { ...stats, damage: stats.damage * power };
      if (!FIRE[weapon.kind](world, heroPosition(world), volley)) continue;
      weapon.wait = volley.every;
      world.emit(Fired, { weapon: weapon.kind });
    }
  },
});
