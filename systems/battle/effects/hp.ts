import * as z from "zod/mini";
import { share } from "../condition.ts";
import { damageOf, drawRoll } from "../damage.ts";
import { defineEffect, forTarget } from "../effect.ts";
import type { Cast } from "../fight.ts";
import * as health from "../health.ts";

/** By critical stage. */
const CRITICAL_CHANCES = [1 / 24, 1 / 8, 1 / 2, 1];
/** From this weight up, in tenths of a kilogram, `targetWeight` gains 20 power. */
const WEIGHT_STEPS = [100, 250, 500, 1000, 2000];
const MIDDLE_ROLL = 92;
/** The worth of felling a creature, beyond that of the HP. */
const KNOCKOUT = 0.5;

const power = z.union([
  z.int().check(z.minimum(1), z.maximum(255)),
  z.enum(["targetWeight", "weightRatio"]),
]);

export const damage = defineEffect({
  name: "damage",
  fields: () => ({
    power: z.optional(power),
    criticalStage: z._default(z.int().check(z.minimum(0), z.maximum(3)), 0),
  }),
  run(cast, { power, criticalStage }) {
    const { fight, target, move } = cast;
    const critical = fight.random.chance(CRITICAL_CHANCES[criticalStage]);
    const amount = damageOf(cast, powerOf(cast, power), critical, drawRoll(fight));
    const effectiveness = fight.speciesOf(target).effectiveness[move.type.code];
    return amount > 0 && health.strike(cast, amount, effectiveness, critical);
  },
  worth: (cast, { power }) =>
    worthOfBlow(cast, damageOf(cast, powerOf(cast, power), false, MIDDLE_ROLL)),
});

function powerOf({ fight, user, target, move }: Cast, written?: z.output<typeof power>): number {
  if (typeof written !== "string") return written ?? move.power;
  const { weight } = fight.speciesOf(target);
  if (written === "targetWeight") return 40 + 20 * WEIGHT_STEPS.findLastIndex((it) => weight >= it);
  const ratio = Math.floor(fight.speciesOf(user).weight / weight);
  return 20 + 20 * Math.max(1, Math.min(5, ratio));
}

const fixedFields = {
  amount: z.union([z.int().check(z.minimum(1)), z.literal("level"), share]),
  /** What a share is taken of. */
  of: z._default(z.enum(["maxHp", "hp"]), "maxHp"),
};

export const fixedDamage = defineEffect({
  name: "fixedDamage",
  fields: () => fixedFields,
  run: (cast, fields) => health.strike(cast, fixedAmount(cast, fields)),
  worth: (cast, fields) => worthOfBlow(cast, fixedAmount(cast, fields)),
});

function fixedAmount(
  { fight, target }: Cast,
  { amount, of }: z.output<z.ZodMiniObject<typeof fixedFields>>,
): number {
  if (typeof amount === "number") return amount;
  if (amount === "level") return fight.battle.level[fight.id];
  return part(fight.creatures[of][target], amount);
}

/** Counts the blow in `dealt`, so that later blows, a drain and a recoil are judged by it. */
function worthOfBlow(cast: Cast, amount: number): number {
  const { hp, maxHp } = cast.fight.creatures;
  const { user, target } = cast;
  const left = hp[target] - (target === user ? 0 : cast.dealt);
  if (left <= 0) return 0;
  const taken = Math.min(left, amount);
  if (target !== user) cast.dealt += taken;
  return forTarget(cast, -taken / maxHp[target] - (taken === left ? KNOCKOUT : 0));
}

export const drain = defineEffect({
  name: "drain",
  fields: () => ({ share }),
  run: ({ fight, user, dealt }, { share }) =>
    dealt > 0 && health.heal(fight, user, Math.round(part(dealt, share)), "drain") > 0,
  worth({ fight, user, dealt }, { share }) {
    const { hp, maxHp } = fight.creatures;
    return Math.min(maxHp[user] - hp[user], part(dealt, share)) / maxHp[user] / 2;
  },
});

export const recoil = defineEffect({
  name: "recoil",
  fields: () => ({ share, of: z._default(z.enum(["damage", "maxHp"]), "damage") }),
  run({ fight, user, dealt }, { share, of }) {
    const whole = of === "damage" ? dealt : fight.creatures.maxHp[user];
    return whole > 0 && health.hurt(fight, user, Math.round(part(whole, share)), "recoil") > 0;
  },
  worth({ fight, user, dealt }, { share, of }) {
    const maxHp = fight.creatures.maxHp[user];
    return -part(of === "damage" ? dealt : maxHp, share) / maxHp / 2;
  },
});

export const heal = defineEffect({
  name: "heal",
  fields: () => ({ share }),
  run({ fight, target, move }, { share }) {
    const amount = part(fight.creatures.maxHp[target], share);
    // A move's healing rounds to the nearest, and an ability's rounds down.
    if (move.name === null) return health.heal(fight, target, amount, "ability") > 0;
    return health.heal(fight, target, Math.round(amount), "move") > 0;
  },
  worth(cast, { share }) {
    const { hp, maxHp } = cast.fight.creatures;
    const missing = 1 - hp[cast.target] / maxHp[cast.target];
    return forTarget(cast, Math.min(missing, part(1, share)) * missing);
  },
});

function part(whole: number, [numerator, denominator]: readonly [number, number]): number {
  return (whole * numerator) / denominator;
}
