import { type CAUSES, Fainted, Healed, Hit, Hurt } from "tickloom/components/battle";
import type { Cast, Fight } from "./fight.ts";

type Cause = (typeof CAUSES)[number];

/** Takes HP: rounded down, but 1 at least. Gives how much the creature had to lose. */
export function hurt(fight: Fight, creature: number, wanted: number, cause: Cause): number {
  const { hp } = fight.creatures;
  const amount = clamp(wanted, hp[creature]);
  if (amount === 0) return 0;
  hp[creature] -= amount;
  fight.announce(Hurt, { battle: fight.id, creature, amount, hp: hp[creature], cause });
  if (hp[creature] === 0) fight.announce(Fainted, { battle: fight.id, creature, cause });
  return amount;
}

/** Restores HP, rounded as in `hurt`, and gives how much. The fainted stay down. */
export function heal(fight: Fight, creature: number, wanted: number, cause: Cause): number {
  const { hp, maxHp } = fight.creatures;
  const amount = clamp(wanted, maxHp[creature] - hp[creature]);
  if (amount === 0 || hp[creature] === 0) return 0;
  hp[creature] += amount;
  fight.announce(Healed, { battle: fight.id, creature, amount, hp: hp[creature], cause });
  return amount;
}

/** Damage to a cast's target. Only a move's damage to the foe is a `Hit`. */
export function strike(cast: Cast, wanted: number, effectiveness = 1, critical = false): boolean {
  const { fight, target: creature, move } = cast;
  if (creature === cast.user) {
    return hurt(fight, creature, wanted, move.name === null ? "ability" : "recoil") > 0;
  }
  const { hp } = fight.creatures;
  const amount = clamp(wanted, hp[creature]);
  if (amount === 0) return false;
  cast.dealt += amount;
  if (move.name === null) return hurt(fight, creature, amount, "ability") > 0;
  hp[creature] -= amount;
  fight.announce(Hit, {
    battle: fight.id,
    creature,
    move: move.name,
    amount,
    hp: hp[creature],
    effectiveness,
    critical,
    contact: move.contact,
  });
  if (hp[creature] === 0) fight.announce(Fainted, { battle: fight.id, creature, cause: "move" });
  return true;
}

function clamp(amount: number, most: number): number {
  return Math.min(most, Math.max(1, Math.floor(amount)));
}
