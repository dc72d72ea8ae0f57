import {
  Missed,
  MOST_MOVES,
  MoveFailed,
  MovePrevented,
  MoveUsed,
  STATUSES,
  Stat,
  Status,
  Terrain,
} from "tickloom/components/battle";
import { baseDamage, drawRoll } from "./damage.ts";
import type { Cast, Fight, MoveRule } from "./fight.ts";
import { hurt } from "./health.ts";
import { NO_MOVE } from "./rules.ts";
import { cure, MOST_STAGES } from "./statuses.ts";

const THAW_CHANCE = 1 / 5;
const SELF_HIT_CHANCE = 33 / 100;
const FULL_PARALYSIS_CHANCE = 1 / 4;

export function useMove(fight: Fight, user: number, slot: number): void {
  const hindrance = hindranceOf(fight, user);
  if (hindrance !== Status.none) {
    const status = STATUSES[hindrance];
    fight.announce(MovePrevented, { battle: fight.id, creature: user, status });
    if (hindrance === Status.confusion) hitSelf(fight, user);
    return;
  }
  const move = fight.moveIn(user, slot);
  if (fight.ppOf(user, slot) > 0) fight.creatures.pp[user * MOST_MOVES + slot]--;
  const used = { battle: fight.id, creature: user, move: move.name };
  fight.announce(MoveUsed, used);
  fight.fireAbilities();
  if (fight.creatures.hp[user] === 0) return;

  const cast = castOf(fight, user, move);
  const reason = obstacleTo(cast);
  if (reason) fight.announce(MoveFailed, { ...used, reason });
  else if (!lands(cast)) fight.announce(Missed, used);
  else if (!move.effect?.run(cast)) fight.announce(MoveFailed, { ...used, reason: "useless" });
  else if (cast.dealt > 0 && move.type.thaws) cure(fight, fight.foeOf(user), Status.freeze);
}

export function castOf(fight: Fight, user: number, move: MoveRule, foe = fight.foeOf(user)): Cast {
  return { fight, user, target: move.atFoe ? foe : user, move, dealt: 0 };
}

export function obstacleTo({ fight, target, move }: Cast) {
  if (!move.atFoe) return undefined;
  if (fight.creatures.hp[target] === 0) return "noTarget";
  if (move.priority > 0 && fight.terrainUnder(target) === Terrain.aura) return "terrain";
  if (fight.creatures.protecting[target]) return "protected";
  const isImmune = fight.speciesOf(target).effectiveness[move.type.code] === 0;
  return isImmune && move.category !== "status" ? "immune" : undefined;
}

/** From 0 to 1. */
export function hitChanceOf(cast: Cast): number {
  const { fight, user, target, move } = cast;
  if (!move.atFoe || move.accuracy === null || move.sureIf?.(cast)) return 1;
  const edge = fight.stageOf(user, Stat.accuracy) - fight.stageOf(target, Stat.evasion);
  const stage = Math.max(-MOST_STAGES, Math.min(MOST_STAGES, edge));
  const percent =
    stage >= 0 ? (move.accuracy * (3 + stage)) / 3 : (move.accuracy * 3) / (3 - stage);
  return Math.min(1, Math.floor(percent) / 100);
}

function lands(cast: Cast): boolean {
  const chance = hitChanceOf(cast);
  return chance === 1 || cast.fight.random.chance(chance);
}

/** The status that costs the creature this attempt to move. Those that have run out are cured. */
function hindranceOf(fight: Fight, creature: number): number {
  const { status, statusTurns, flinching, confusionTurns } = fight.creatures;
  const { random } = fight;
  if (status[creature] === Status.sleep) {
    if (statusTurns[creature] > 1) {
      statusTurns[creature]--;
      return Status.sleep;
    }
    cure(fight, creature, Status.sleep);
  } else if (status[creature] === Status.freeze) {
    if (!random.chance(THAW_CHANCE)) return Status.freeze;
    cure(fight, creature, Status.freeze);
  }
  if (flinching[creature]) return Status.flinch;
  if (confusionTurns[creature] === 1) cure(fight, creature, Status.confusion);
  else if (confusionTurns[creature] > 1) {
    confusionTurns[creature]--;
    if (random.chance(SELF_HIT_CHANCE)) return Status.confusion;
  }
  const isStuck = status[creature] === Status.paralysis && random.chance(FULL_PARALYSIS_CHANCE);
  return isStuck ? Status.paralysis : Status.none;
}

/** Only stages and the roll bear on it: no burn, weather or critical hit. */
function hitSelf(fight: Fight, creature: number): void {
  const attack = fight.statOf(creature, Stat.attack);
  const defence = fight.statOf(creature, Stat.defence);
  const damage = baseDamage(fight, NO_MOVE.power, attack, defence);
  hurt(fight, creature, (damage * drawRoll(fight)) / 100, "confusion");
}
