import { defineTable } from "tickloom";
import * as z from "zod/mini";

const whole = (least: number, most: number) => z.int().check(z.minimum(least), z.maximum(most));
const listOf = <const Name extends string>(names: readonly Name[]) =>
  z._default(z.array(z.enum(names)), []);
const description = z._default(z.string(), "");
/** The battle checks the rest of an effect, since plugins add kinds. */
const effect = z.looseObject({ kind: z.string() });

/** In every table of the battle, a row's name is the one that players see. */
export const Types = defineTable(
  "Types",
  z.strictObject({
    colour: z._default(z.string().check(z.regex(/^#[0-9a-fA-F]{6}$/)), "#999999"),
    /** What a move of this type is multiplied by, by the defender's type; 1 if left out. */
    against: z._default(z.record(z.string(), z.literal([0, 0.5, 1, 2])), {}),
    /** `poison` covers bad poison. */
    immuneTo: listOf(["burn", "poison", "paralysis", "sleep", "freeze", "sand"]),
    boostedBy: listOf(["sun", "rain", "sand", "snow", "charge", "meadow", "mist", "aura"]),
    weakenedBy: listOf(["sun", "rain", "sand", "snow", "charge", "meadow", "mist", "aura"]),
    /** Sand raises its special defence by half, and snow its defence. */
    shelteredBy: listOf(["sand", "snow"]),
    traits: listOf(["airborne", "thaws", "clearsBarbs", "formsShards"]),
  }),
);

const baseStat = whole(1, 255);

/** The kinds of creature, with their types, stats, ability and moves. */
export const Species = defineTable(
  "Species",
  z.strictObject({
    description,
    types: z.array(z.string()).check(z.minLength(1), z.maxLength(2)),
    stats: z.strictObject({
      hp: baseStat,
      attack: baseStat,
      defence: baseStat,
      specialAttack: baseStat,
      specialDefence: baseStat,
      speed: baseStat,
    }),
    /** Kilograms. */
    weight: z.number().check(z.minimum(0.1), z.maximum(10_000)),
    ability: z.nullable(z.string()),
    moves: z.array(z.string()).check(z.minLength(1)),
  }),
);

/** The moves that creatures can use, each with its effect. */
export const Moves = defineTable(
  "Moves",
  z.strictObject({
    description,
    /** With null, it hits every type alike. */
    type: z.nullable(z.string()),
    category: z.enum(["physical", "special", "status"]),
    /** 0 for a move that deals no damage, or whose effect works its damage out. */
    power: z._default(whole(0, 255), 0),
    /** Percent. With null, it cannot miss. */
    accuracy: z._default(z.nullable(whole(1, 100)), 100),
    priority: z._default(whole(-7, 7), 0),
    pp: whole(1, 255),
    /** Only a move at the foe can miss, be blocked or meet an immunity. */
    target: z._default(z.enum(["foe", "self", "field"]), "foe"),
    contact: z._default(z.boolean(), false),
    /** A condition under which it cannot miss. */
    sureIf: z.optional(z.looseObject({})),
    /** Marks the one move that a creature falls back on when it has no PP left. */
    lastResort: z._default(z.boolean(), false),
    effect: z._default(effect, { kind: "damage" }),
  }),
);

/** Effects that a creature's species sets off by itself, in answer to an event. */
export const Abilities = defineTable(
  "Abilities",
  z.strictObject({
    description,
    /** The name of an event. */
    on: z.string(),
    /** Who the event's `creature` must be, if it has one. */
    whose: z._default(z.enum(["own", "foe", "any"]), "own"),
    /** Values that the event's fields must have. */
    where: z._default(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])), {}),
    /** A condition on the ability's creature. */
    if: z.optional(z.looseObject({})),
    /** Percent. */
    chance: z._default(z.number().check(z.minimum(0), z.maximum(100)), 100),
    effect,
  }),
);

/** All that the team builder hands to the battle. */
export interface Trainer {
  readonly name: string;
  /** In the order of battle: the first leads. */
  readonly team: readonly TeamMember[];
}

/** A creature as a team lists it, by the names of rows in `Species` and `Moves`. */
export interface TeamMember {
  readonly species: string;
  readonly moves: readonly string[];
}

/** The named teams that a `Duel` can field. */
export const Trainers = defineTable(
  "Trainers",
  z.strictObject({
    name: z.string(),
    team: z.array(z.strictObject({ species: z.string(), moves: z.array(z.string()) })),
  }),
);
