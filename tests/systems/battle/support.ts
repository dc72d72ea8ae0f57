import { readFileSync } from "node:fs";
import type { EmittedEvent, EventType, Plugin, SceneData, Values } from "tickloom";
import { Battle, Creature, Side, STATS } from "tickloom/components/battle";
import { Move, Switch, sidesToChoose } from "tickloom/systems/battle";
import { play } from "../../support/play.ts";

export const { Types: TYPE_ROWS } = JSON.parse(
  readFileSync("scenes/battle/content/types.json", "utf8"),
).tables;

export const blow = (amount: unknown) => ({ kind: "fixedDamage", amount });
export const inflict = (status: string) => ({ kind: "inflict", status });
export const raise = (by: object) => ({ kind: "stat", by });
export const sequence = (...effects: object[]) => ({ kind: "sequence", effects });
export const onFoe = (effect: object) => ({ kind: "target", who: "foe", effect });

/** Moves are typeless, physical, at the foe and have 10 PP, unless they say otherwise. */
export const attack = (effect: object, more = {}) => ({ effect, ...more });
export const trick = (effect: object, more = {}) => ({ effect, category: "status", ...more });
export const onSelf = (effect: object, more = {}) => trick(effect, { target: "self", ...more });
export const IDLE = onSelf({ kind: "cure", status: [] }, { pp: 99 });
export const KNOCKOUT = attack(blow(999));

/** By default Plain, with 160 HP, 120 in every other stat, and a move that does nothing. */
export interface Fighter {
  types?: string[];
  /** The base stat: 110 on the first side and 100 on the second. */
  speed?: number;
  weight?: number;
  ability?: object;
  moves?: object[];
}

export interface Setting {
  battle?: Partial<Values<typeof Battle.fields>>;
  controls?: string[];
  plugins?: Plugin[];
  /** What every random draw gives, or null for real ones. At 0.5 the roll is 92% and not critical. */
  luck?: number | null;
  seed?: number;
}

type Team = Fighter | Fighter[];
/** A slot of moves, or of the team. */
type Choice = number | { to: number };
type Name = `${"A" | "B"}${number}`;

const STATS_AT_100 = { attack: 100, defence: 100, specialAttack: 100, specialDefence: 100 };
const LAST_RESORT = { type: null, category: "physical", pp: 1, lastResort: true, effect: blow(7) };

/** The first side's creatures are A0, A1 and so on, and their moves A0.0, A0.1. The second's are B. */
export function sceneOf(first: Team, second: Team, setting: Setting = {}): SceneData {
  const { battle = {}, controls = ["human", "human"], plugins = [], seed = 1 } = setting;
  const Moves: Record<string, object> = { Flail: LAST_RESORT };
  const Species: Record<string, object> = {};
  const Abilities: Record<string, object> = {};
  const trainer = (name: string, team: Team, usualSpeed: number) => ({
    name,
    team: [team].flat().map((fighter, index) => {
      const { types = ["Plain"], speed = usualSpeed, weight = 10, ability } = fighter;
      const species = `${name}${index}`;
      const moves = (fighter.moves ?? [IDLE]).map((move, slot) => {
        Moves[`${species}.${slot}`] = { type: null, category: "physical", pp: 10, ...move };
        return `${species}.${slot}`;
      });
      if (ability) Abilities[species] = ability;
      const stats = { ...STATS_AT_100, hp: 85, speed };
      Species[species] = { types, stats, weight, moves, ability: ability ? species : null };
      return { species, moves };
    }),
  });
  const Trainers = { A: trainer("A", first, 110), B: trainer("B", second, 100) };
  return {
    seed,
    capacity: 64,
    plugins: ["battle", ...plugins],
    tables: { Types: TYPE_ROWS, Moves, Species, Abilities, Trainers },
    entities: [{ components: { Duel: { trainers: ["A", "B"], controls }, Battle: battle } }],
  } as SceneData;
}

/** A battle that has run up to its first choice. */
export async function duel(first: Team, second: Team = {}, setting: Setting = {}) {
  const events: EmittedEvent[] = [];
  const io = { onTickEnd: (_: unknown, heard: readonly EmittedEvent[]) => events.push(...heard) };
  const engine = await play(sceneOf(first, second, setting), { io });
  const { world } = engine;
  const id = world.only(Battle);
  const side = (index: number) => world.read(world.read(id, Battle).sides[index], Side);
  const idOf = (name: Name) => side(name[0] === "A" ? 0 : 1).team[Number(name[1])];
  const nameOf = (creature: unknown) => world.read(creature as number, Creature).species;
  const game = {
    engine,
    id,
    side,
    idOf,
    luck: setting.luck ?? 0.5,
    of: (name: Name) => world.read(idOf(name), Creature),
    hp: (...names: Name[]) => names.map((name) => game.of(name).hp),
    stage: (name: Name, stat: (typeof STATS)[number]) => game.of(name).stages[STATS.indexOf(stat)],
    get field() {
      return world.read(id, Battle);
    },
    get active() {
      return [0, 1].map((index) => nameOf(side(index).active));
    },
    set(name: Name, values: Partial<Values<typeof Creature.fields>>) {
      engine.edit((world) => world.set(idOf(name), Creature, values));
    },
    /** Chooses for each side that must, and runs to the next choice. Forgets the earlier events. */
    turn(...choices: Choice[]) {
      events.length = 0;
      for (const side of sidesToChoose(world, id)) {
        const choice = choices[side] ?? 0;
        if (typeof choice === "number") engine.send(Move, { side, slot: choice });
        else engine.send(Switch, { side, slot: choice.to });
      }
      engine.step(100);
      return game;
    },
    /** What `look` gives after each of so many like turns. */
    over<Seen>(turns: number, look: () => Seen, ...choices: Choice[]): Seen[] {
      return Array.from({ length: turns }, () => {
        game.turn(...choices);
        return look();
      });
    },
    /** Those events of the last turn, with the creature by name. */
    heard: (wanted: EventType): Record<string, unknown>[] =>
      events
        .filter(({ type }) => type === wanted)
        .map(({ values }) =>
          "creature" in values ? { ...values, creature: nameOf(values.creature) } : values,
        ),
    /** The last turn's events of these types, or all but the stages, as "Hit B0". */
    story: (...wanted: EventType[]) =>
      events
        .filter(({ type }) => (wanted[0] ? wanted.includes(type) : type.name !== "StageReached"))
        .map(({ type, values }) =>
          "creature" in values ? `${type.name} ${nameOf(values.creature)}` : type.name,
        ),
  };
  if (setting.luck !== null) world.random.float = () => game.luck;
  engine.step(2);
  return game;
}
