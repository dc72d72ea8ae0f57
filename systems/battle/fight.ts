// What the rest of this folder works on: a fight, its rules, and the effects in them. Each of the
// three is described by the other two, so they share a file, which imports nothing from the folder.
import type { Columns, EventType, Fields, Random, Values, World } from "tickloom";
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

export const VALUED_STATS = Stat.speed + 1;

/** One battle at a time, with its columns at hand. It holds no state of its own between steps. */
export class Fight {
  readonly random: Random;
  readonly battle: Columns<typeof Battle.fields>;
  readonly sides: Columns<typeof Side.fields>;
  readonly creatures: Columns<typeof Creature.fields>;
  /** The battle's entity. */
  id = 0;
  /** By side, 0 or 1: the entity that has its `Side`, and its creature on the field. */
  readonly side = [0, 0];
  readonly active = [0, 0];
  readonly #triggers: Triggers;

  constructor(
    readonly world: World,
    readonly rules: Rules,
    triggersFor: (fight: Fight) => Triggers,
  ) {
    this.random = world.random;
    this.#triggers = triggersFor(this);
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

/** Lines up the abilities that events set off, and fires them. */
export interface Triggers {
  announce(event: EventType, values: Readonly<Record<string, unknown>>): void;
  fire(): void;
}

/** One use of a move or an ability, as its effects see it. */
export interface Cast {
  readonly fight: Fight;
  readonly user: number;
  /** The foe for a move at the foe, otherwise the user, until a `target` effect says otherwise. */
  target: number;
  /** An ability casts a typeless, physical move whose name is null. */
  readonly move: MoveRule;
  /** HP that its hits have taken so far. */
  dealt: number;
}

/** Whether something holds for a cast, such as that it rains. */
export type Condition = (cast: Cast) => boolean;

/** A node of an effect tree, checked and ready to run. */
export interface Effect {
  /** The most nodes that one run can visit. */
  readonly steps: number;
  /** Whether it changed anything. */
  run(cast: Cast): boolean;
  /** For the computer player: the good that it would do the user. */
  worth(cast: Cast): number;
}

/** The tables in the form that a turn needs: by row code, with every name resolved. */
export interface Rules {
  readonly species: readonly SpeciesRule[];
  readonly moves: readonly MoveRule[];
  /** The code of the move to use without PP. */
  readonly lastResort: number;
}

export interface TypeRule {
  /** 0 for a typeless move. */
  readonly code: number;
  /** By `Weather` and by `Terrain`: 1 if it is boosted there, -1 if weakened, otherwise 0. */
  readonly inWeather: readonly number[];
  readonly onTerrain: readonly number[];
  readonly thaws: boolean;
}

export interface SpeciesRule {
  readonly types: readonly number[];
  /** In tenths of a kilogram, so that ratios are exact. */
  readonly weight: number;
  readonly ability: AbilityRule | undefined;
  /** By the code of the attacking type. */
  readonly effectiveness: readonly number[];
  /** By `Status`. */
  readonly immuneTo: readonly boolean[];
  /** By `Weather`. */
  readonly shelteredBy: readonly boolean[];
  readonly ignoresSand: boolean;
  readonly grounded: boolean;
  readonly clearsBarbs: boolean;
  readonly shardEffectiveness: number;
}

export interface MoveRule {
  readonly name: string | null;
  readonly type: TypeRule;
  readonly category: "physical" | "special" | "status";
  readonly power: number;
  readonly accuracy: number | null;
  readonly priority: number;
  readonly atFoe: boolean;
  readonly contact: boolean;
  readonly sureIf: Condition | undefined;
  readonly effect: Effect | undefined;
}

export interface AbilityRule {
  readonly name: string;
  readonly event: EventType;
  readonly whose: "own" | "foe" | "any";
  readonly where: readonly (readonly [field: string, value: unknown])[];
  readonly condition: Condition | undefined;
  /** From 0 to 1. */
  readonly chance: number;
  readonly effect: Effect;
}
