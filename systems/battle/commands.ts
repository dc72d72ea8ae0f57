import { defineCommand, entity, u8, type Values, type World } from "tickloom";
import {
  Action,
  Battle,
  BattleStage,
  Control,
  Creature,
  MOST_CREATURES,
  MOST_MOVES,
  Result,
  Side,
} from "tickloom/components/battle";
import { choose, everyoneHasChosen, mustChoose } from "./actions.ts";
import type { Fight } from "./fight.ts";
import { Fights } from "./fights.ts";

const fields = {
  /** May be left out in a world with one battle. */
  battle: entity(),
  side: u8(0, { max: 1 }),
  /** From 0: of the creature's moves, or of the team. */
  slot: u8(),
};

/** Chooses a move. With no PP left in any, every slot stands for the last resort. */
export const Move = defineCommand({ name: "Move", fields, ...choosing(Action.move, whyNotMove) });

/** Chooses the creature to send in, for the turn's action or in place of one that has fainted. */
export const Switch = defineCommand({
  name: "Switch",
  fields,
  ...choosing(Action.switch, whyNotSwitch),
});

type Choice = Readonly<Values<typeof fields>>;
type Refusal = (fight: Fight, side: number, slot: number) => string | undefined;

function choosing(action: number, refusal: Refusal) {
  return {
    refuse(world: World, choice: Choice, player: number) {
      const id = battleOf(world, choice);
      if (!world.has(id, Battle)) return "say which battle this is for";
      const fight = world.cache(Fights).focus(id);
      if (player > 0 && !fight.battle.takesOpenChoices[id])
        return "choices here are made in secret";
      return whyNotNow(fight, choice.side) ?? refusal(fight, choice.side, choice.slot);
    },
    run(world: World, choice: Choice) {
      const fight = world.cache(Fights).focus(battleOf(world, choice));
      choose(fight, choice.side, action, choice.slot);
    },
  };
}

function whyNotMove(fight: Fight, side: number, slot: number): string | undefined {
  const creature = fight.active[side];
  const { species, moves } = fight.world.get(creature, Creature);
  if (fight.battle.replacing[fight.id]) return `${species} has fainted; choose the next creature`;
  if (slot < MOST_MOVES && fight.usableMovesOf(creature) === 0) return undefined;
  if (!moves[slot]) return `${species} has no move in slot ${slot}`;
  return fight.ppOf(creature, slot) === 0 ? `${moves[slot]} has no PP left` : undefined;
}

function whyNotSwitch(fight: Fight, side: number, slot: number): string | undefined {
  const creature = slot < MOST_CREATURES ? fight.member(side, slot) : 0;
  if (creature === 0) return `the team has no creature in slot ${slot}`;
  const { species, hp } = fight.world.get(creature, Creature);
  if (hp === 0) return `${species} has fainted`;
  return creature === fight.active[side] ? `${species} is already in battle` : undefined;
}

function battleOf(world: World, { battle }: Choice): number {
  const battles = world.query(Battle);
  return battle === 0 && battles.length === 1 ? battles[0] : battle;
}

function whyNotNow(fight: Fight, side: number): string | undefined {
  const { world, id, battle } = fight;
  const { name } = world.get(fight.side[side], Side);
  if (battle.result[id] !== Result.undecided) return "the battle is over";
  if (fight.sides.control[fight.side[side]] !== Control.human) return `the computer plays ${name}`;
  if (battle.stage[id] !== BattleStage.WaitingForActions) {
    return `actions are taken in WaitingForActions, not in ${world.get(id, Battle).stage}`;
  }
  if (!mustChoose(fight, side)) return `${name} has no fainted creature to replace`;
  return everyoneHasChosen(fight) ? "everyone has chosen" : undefined;
}

/** The sides whose choice the battle is waiting for. */
export function sidesToChoose(world: World, battle: number): number[] {
  const fight = world.cache(Fights).focus(battle);
  const isUndecided = (side: number) => fight.sides.action[fight.side[side]] === Action.none;
  return [0, 1].filter((side) => isUndecided(side) && whyNotNow(fight, side) === undefined);
}
