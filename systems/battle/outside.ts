import type { EventType, Fields, Timeline, Values, World } from "tickloom";
import {
  Battle,
  BattleStage,
  Creature,
  Moves,
  Result,
  Species,
  Types,
} from "tickloom/components/battle";
import { damageOf, HIGHEST_ROLL, LOWEST_ROLL } from "./damage.ts";
import { Fights } from "./fights.ts";
import { multiplierOf } from "./rules.ts";
import type { Content } from "./team.ts";
import { castOf } from "./use-move.ts";
import { finish, settle } from "./verdict.ts";

/** What a move's damage to a species is multiplied by: 0, ¼, ½, 1, 2 or 4. Null for a status move. */
export function effectivenessOf(content: Content, move: string, species: string): number | null {
  const { type, category } = content.table(Moves).get(move);
  if (category === "status") return null;
  if (type === null) return 1;
  return multiplierOf(content.table(Types).get(type), content.table(Species).get(species).types);
}

/** The 16 amounts, lowest first, that one blow of a move's power would deal to the creature's foe. */
export function damageRolls(
  world: World,
  creature: number,
  move: string,
  { critical = false, power = world.table(Moves).get(move).power } = {},
): number[] {
  const fight = world.cache(Fights).focus(world.get(creature, Creature).battle);
  const cast = castOf(fight, creature, fight.rules.moves[world.table(Moves).codeOf(move)]);
  return Array.from({ length: HIGHEST_ROLL - LOWEST_ROLL + 1 }, (_, step) =>
    power > 0 ? damageOf(cast, power, critical, LOWEST_ROLL + step) : 0,
  );
}

/** For a plugin's own systems: emits an event about a battle, and lets abilities answer it. */
export function announce<F extends Fields>(
  world: World,
  event: EventType<F>,
  values: Values<F> & { readonly battle: number },
): void {
  const fight = world.cache(Fights).focus(values.battle);
  fight.announce(event, values);
  settle(fight);
}

/** For a plugin's own systems: `side` loses the battle, unless that is over already. */
export function forfeit(world: World, battle: number, side: number): void {
  const fight = world.cache(Fights).focus(battle);
  if (fight.battle.result[battle] === Result.undecided)
    finish(fight, side === 0 ? "second" : "first");
}

/** A stage of one turn of a battle, for `seekStage`. */
export interface Moment {
  readonly turn: number;
  readonly stage: keyof typeof BattleStage;
  /** In the pass after that turn which replaces the fainted (the first, if there are several). */
  readonly replacing?: boolean;
}

/**
 * Seeks to the tick in which the battle (by default, the world's only one) reached that stage, or
 * to the end of history if it has not got so far. The battle must be there all through history.
 */
export function seekStage(timeline: Timeline, wanted: Moment, battle?: number): void {
  const { engine } = timeline;
  const id = battle ?? engine.world.only(Battle);
  const firstTickOf = (from: number, isReached: (now: Moment) => boolean) => {
    let [low, high] = [from, timeline.end];
    while (low < high) {
      const middle = (low + high) >>> 1;
      timeline.seek(middle);
      if (isReached(engine.world.get(id, Battle))) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  // Passes that replace repeat their stages, so bisection finds only the first of their ticks.
  const rank = ({ turn, stage, replacing }: Moment) =>
    turn * (BattleStage.Ended + 2) + (replacing ? BattleStage.Ended + 1 : BattleStage[stage]);
  timeline.seek(firstTickOf(timeline.start, (now) => rank(now) >= rank(wanted)));
  const isEarly = (now: Moment) => rank(now) === rank(wanted) && now.stage !== wanted.stage;
  while (engine.tick < timeline.end && isEarly(engine.world.get(id, Battle))) {
    timeline.seek(engine.tick + 1);
  }
}
