import {
  Action,
  ProtectionRaised,
  STATS,
  STATUSES,
  Stat,
  Status,
} from "tickloom/components/battle";
import * as z from "zod/mini";
import { actionOf } from "../actions.ts";
import { defineEffect, forTarget } from "../effect.ts";
import * as statuses from "../statuses.ts";

const harmful = z.enum(STATUSES.filter((name) => name !== "none"));
const CURABLE = STATUSES.filter((name) => name !== "none" && name !== "flinch");
/** What each status costs a creature at full HP, as a share of that HP. */
const HARM = {
  burn: 0.35,
  poison: 0.25,
  badPoison: 0.35,
  paralysis: 0.35,
  sleep: 0.6,
  freeze: 0.7,
  confusion: 0.2,
  flinch: 0.15,
};
const WORTH_OF_A_STAGE = 0.16;
/** The chance to protect falls to a third each time in a row, for this many times. */
const LONGEST_STREAK = 6;

const stages = z
  .int()
  .check(z.minimum(-2 * statuses.MOST_STAGES), z.maximum(2 * statuses.MOST_STAGES));
const changes = z.pipe(
  z.strictObject(Object.fromEntries(STATS.map((name) => [name, z.optional(stages)]))),
  z.transform((by) =>
    STATS.flatMap((name) => (by[name] ? [{ stat: Stat[name], by: by[name] }] : [])),
  ),
);

export const stat = defineEffect({
  name: "stat",
  fields: () => ({ by: changes }),
  run({ fight, user, target }, { by: changes }) {
    let changed = false;
    for (const { stat, by } of changes) {
      changed = statuses.changeStat(fight, target, stat, by, target !== user) || changed;
    }
    return changed;
  },
  worth(cast, { by: changes }) {
    const { fight, target } = cast;
    let gain = 0;
    for (const { stat, by } of changes) {
      // Each further stage in one direction matters less than the last.
      const already = Math.max(0, fight.stageOf(target, stat) * Math.sign(by));
      gain += statuses.roomFor(fight, target, stat, by) / (1 + already);
    }
    const { hp, maxHp } = fight.creatures;
    const weight = gain < 0 ? WORTH_OF_A_STAGE / 2 : WORTH_OF_A_STAGE;
    return forTarget(cast, (gain * weight * hp[target]) / maxHp[target]);
  },
});

export const inflict = defineEffect({
  name: "inflict",
  fields: () => ({ status: harmful }),
  run: ({ fight, target }, { status }) => statuses.inflict(fight, target, Status[status]),
  worth(cast, { status }) {
    const { fight, target } = cast;
    const { hp, maxHp } = fight.creatures;
    if (!statuses.canInflict(fight, target, Status[status])) return 0;
    return forTarget(cast, (-HARM[status] * hp[target]) / maxHp[target]);
  },
});

export const cure = defineEffect({
  name: "cure",
  fields: () => ({
    status: z._default(
      z.array(z.enum(CURABLE)),
      CURABLE.filter((name) => name !== "confusion"),
    ),
  }),
  run({ fight, target }, { status }) {
    let changed = false;
    for (const name of status) changed = statuses.cure(fight, target, Status[name]) || changed;
    return changed;
  },
  worth(cast, { status }) {
    const suffered = status.filter((it) => statuses.hasStatus(cast.fight, cast.target, Status[it]));
    return forTarget(
      cast,
      suffered.reduce((sum, name) => sum + HARM[name], 0),
    );
  },
});

export const protect = defineEffect({
  name: "protect",
  run({ fight, target }) {
    const { side, protecting, protectStreak, hp } = fight.creatures;
    if (protecting[target] || hp[target] === 0) return false;
    let chance = 1;
    for (let streak = 0; streak < protectStreak[target]; streak++) chance /= 3;
    const foeHasActed = actionOf(fight, 1 - side[target]) === Action.none;
    if (foeHasActed || !fight.random.chance(chance)) return false;
    protecting[target] = 1;
    protectStreak[target] = Math.min(LONGEST_STREAK, protectStreak[target] + 1);
    fight.announce(ProtectionRaised, { battle: fight.id, creature: target });
    return true;
  },
  worth({ fight, user }) {
    const { status, protectStreak } = fight.creatures;
    const ailment = status[fight.foeOf(user)];
    const isWasting = ailment >= Status.burn && ailment <= Status.badPoison;
    return isWasting && protectStreak[user] === 0 ? 0.15 : 0;
  },
});
