import {
  type Columns,
  defineCache,
  type EventType,
  type Fields,
  type Random,
  type Values,
  type World,
} from "tickloom";
import {
  Battle,
  Creature,
  MOST_CREATURES,
  MOST_MOVES,
  Side,
  STATS,
  Stat,
  Status,
} from "tickloom/components/battle";
import { Triggers } from "./abilities.ts";
import { type MoveRule, type Rules, rulesOf, type SpeciesRule } from "./rules.ts";

export const VALUED_STATS = Stat.speed + 1;

/** One battle at a time, with its columns at hand. It holds no state of its own between steps. */
export class Fight {
  readonly random: Random;
  readonly rules: Rules;
  readonly battle: Columns<typeof Battle.fields>;
  readonly sides: Columns<typeof Side.fields>;
  readonly creatures: Columns<typeof Creature.fields>;
  /** The battle's entity. */
  id = 0;
  /** By side, 0 or 1: the entity that has its `Side`, and its creature on the field. */
  readonly side = [0, 0];
  readonly active = [0, 0];
  readonly #triggers = new Triggers(this);

  constructor(readonly world: World) {
    this.random = world.random;
    this.rules = rulesOf(world);
    this.battle = world.columns(Battle);
    this.sides = world.columns(Side);
    this.creatures = world.columns(Creature);
  }

  /** Turns to another battle. */
  focus(id: number): this {
    this.id = id;
    for (let side = 0; side < 2; side++) {
      this.side[side] = this.battle.sides.get(id * 2 + side);
      this.active[side] = this.sides.active.get(this.side[side]);
    }
    return this;
  }

  /** Emits the event, and lines up the abilities that it sets off. */
  announce<F extends Fields>(event: EventType<F>, values: Values<F>): void {
    this.#triggers.announce(event, values);
  }

  /** Fires the abilities that are lined up, and those that they set off in turn. */
  fireAbilities(): void {
    this.#triggers.fire();
  }

  foeOf(creature: number): number {
    return this.active[1 - this.creatures.side[creature]];
  }

  /** 0 past the end of the team. */
  member(side: number, slot: number): number {
    return this.sides.team.get(this.side[side] * MOST_CREATURES + slot);
  }

  canSwitchTo(side: number, slot: number): boolean {
    const creature = this.member(side, slot);
    return creature !== 0 && creature !== this.active[side] && this.creatures.hp[creature] > 0;
  }

  reservesOf(side: number): number {
    let count = 0;
    for (let slot = 0; slot < MOST_CREATURES; slot++) if (this.canSwitchTo(side, slot)) count++;
    return count;
  }

  speciesOf(creature: number): SpeciesRule {
    return this.rules.species[this.creatures.species[creature]];
  }

  ppOf(creature: number, slot: number): number {
    return this.creatures.pp[creature * MOST_MOVES + slot];
  }

  usableMovesOf(creature: number): number {
    let count = 0;
    for (let slot = 0; slot < MOST_MOVES; slot++) if (this.ppOf(creature, slot) > 0) count++;
    return count;
  }

  /** The last resort, if the slot has no PP. */
  moveIn(creature: number, slot: number): MoveRule {
    const { moves, lastResort } = this.rules;
    const code = this.creatures.moves[creature * MOST_MOVES + slot];
    return moves[this.ppOf(creature, slot) > 0 ? code : lastResort];
  }

  stageOf(creature: number, stat: number): number {
    return this.creatures.stages[creature * STATS.length + stat];
  }

  statOf(creature: number, stat: number, stage = this.stageOf(creature, stat)): number {
    const value = this.creatures.stats[creature * VALUED_STATS + stat];
    return Math.floor(stage >= 0 ? (value * (2 + stage)) / 2 : (value * 2) / (2 - stage));
  }

  /** Higher goes first: its speed, halved by paralysis and negated by the room. */
  paceOf(creature: number): number {
    const speed = this.statOf(creature, Stat.speed);
    const effective = this.creatures.status[creature] === Status.paralysis ? speed >> 1 : speed;
    return this.battle.roomTurns[this.id] > 0 ? -effective : effective;
  }

  /** A tie is tossed for. */
  fasterSide(): number {
    const lead = this.paceOf(this.active[0]) - this.paceOf(this.active[1]);
    if (lead === 0) return this.random.integer(0, 1);
    return lead > 0 ? 0 : 1;
  }

  /** The terrain, as far as it touches this creature: none for the airborne. */
  terrainUnder(creature: number): number {
    return this.speciesOf(creature).grounded ? this.battle.terrain[this.id] : 0;
  }
}

export const Fights = defineCache("Fights", (world) => new Fight(world));
