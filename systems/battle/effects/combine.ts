import * as z from "zod/mini";
import { defineEffect } from "../effect.ts";
import type { Cast } from "../fight.ts";

const MOST_HITS = 10;
/** Each is as likely as the next: 35% for two and for three, 15% for four and for five. */
const TWO_TO_FIVE = [2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5];

export const sequence = defineEffect({
  name: "sequence",
  fields: ({ effect }) => ({ effects: z.array(effect).check(z.minLength(1)) }),
  run(cast, { effects }) {
    let changed = false;
    for (const effect of effects) changed = effect.run(cast) || changed;
    return changed;
  },
  worth: (cast, { effects }) => effects.reduce((sum, effect) => sum + effect.worth(cast), 0),
});

export const chance = defineEffect({
  name: "chance",
  fields: ({ effect }) => ({ percent: z.number().check(z.minimum(0), z.maximum(100)), effect }),
  run: (cast, { percent, effect }) => cast.fight.random.chance(percent / 100) && effect.run(cast),
  worth: (cast, { percent, effect }) => (effect.worth(cast) * percent) / 100,
});

export const condition = defineEffect({
  name: "condition",
  fields: ({ effect, condition }) => ({ if: condition, effect, otherwise: z.optional(effect) }),
  run: (cast, it) => (it.if(cast) ? it.effect : it.otherwise)?.run(cast) ?? false,
  worth: (cast, it) => (it.if(cast) ? it.effect : it.otherwise)?.worth(cast) ?? 0,
});

export const target = defineEffect({
  name: "target",
  fields: ({ effect }) => ({ who: z.enum(["self", "foe", "both"]), effect }),
  repeats: 2,
  run: (cast, { who, effect }) => aim(cast, who, () => Number(effect.run(cast))) > 0,
  worth: (cast, { who, effect }) => aim(cast, who, () => effect.worth(cast)),
});

/** The sum of `work` with the cast turned on each that `who` names, the user first. */
function aim(cast: Cast, who: "self" | "foe" | "both", work: () => number): number {
  const { fight, user, target } = cast;
  let sum = 0;
  if (who !== "foe") {
    cast.target = user;
    sum += work();
  }
  if (who !== "self") {
    cast.target = target === user ? fight.foeOf(user) : target;
    sum += work();
  }
  cast.target = target;
  return sum;
}

export const multiHit = defineEffect({
  name: "multiHit",
  fields: ({ effect }) => ({
    hits: z.union([z.int().check(z.minimum(2), z.maximum(MOST_HITS)), z.literal("twoToFive")]),
    effect,
  }),
  repeats: MOST_HITS,
  run(cast, { hits, effect }) {
    const { fight, user, target } = cast;
    const { hp } = fight.creatures;
    let left = hits === "twoToFive" ? fight.random.pick(TWO_TO_FIVE) : hits;
    let changed = false;
    do {
      // A drain or a recoil inside goes by this hit alone.
      const dealtBefore = cast.dealt;
      cast.dealt = 0;
      changed = effect.run(cast) || changed;
      cast.dealt += dealtBefore;
      fight.fireAbilities();
    } while (--left > 0 && hp[user] > 0 && hp[target] > 0);
    return changed;
  },
  worth(cast, { hits, effect }) {
    let sum = 0;
    for (let left = hits === "twoToFive" ? 3 : hits; left > 0; left--) sum += effect.worth(cast);
    return sum;
  },
});
