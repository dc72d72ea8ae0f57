import { calculate, Field, Generations, Move, Pokemon, type State } from "@smogon/calc";
import { Random, type SceneData } from "tickloom";
import { Battle, Creature, Species, TERRAINS, WEATHERS } from "tickloom/components/battle";
import { damageRolls, effectivenessOf } from "tickloom/systems/battle";
import { expect, test } from "vitest";
import { speciesTwin, TYPES } from "../../../bench/battle-mirror.ts";
import { play } from "../../support/play.ts";
import { TYPE_ROWS } from "./support.ts";

const BATTLES = 250;
const CASES_A_BATTLE = 40;
const THEIR_WEATHERS = [undefined, "Sun", "Rain", "Sand", "Snow"] as const;
const THEIR_TERRAINS = [undefined, "Electric", "Grassy", "Misty", "Psychic"] as const;

const generation = Generations.get(9);
const typeNames = Object.keys(TYPE_ROWS);
const byName = <Row>(names: string[], row: (name: string) => Row) =>
  Object.fromEntries(names.map((name) => [name, row(name)]));

/** Duels at any level, between species of any stats and types. A move is named "Fire special". */
function randomScene(random: Random): SceneData {
  const names = Array.from({ length: 2 * BATTLES }, (_, index) => `S${index}`);
  const stats = ["hp", "attack", "defence", "specialAttack", "specialDefence", "speed"];
  const moveNames = typeNames.flatMap((type) => [`${type} physical`, `${type} special`]);
  const moves = moveNames.slice(0, 1);
  const tables = {
    Types: TYPE_ROWS,
    Moves: byName(moveNames, (name) => {
      const [type, category] = name.split(" ");
      return { type, category, power: 1, pp: 1, lastResort: name === moves[0] };
    }),
    Species: byName(names, () => ({
      types: random.shuffle([...typeNames]).slice(0, random.integer(1, 2)),
      stats: byName(stats, () => random.integer(1, 255)),
      weight: 1,
      ability: null,
      moves,
    })),
    Trainers: byName(names, (name) => ({ name, team: [{ species: name, moves }] })),
  };
  const entities = Array.from({ length: BATTLES }, (_, index) => ({
    components: {
      Duel: { trainers: names.slice(2 * index, 2 * index + 2) },
      Battle: { level: random.chance(0.5) ? 50 : random.integer(1, 100) },
    },
  }));
  return { plugins: ["battle"], capacity: 15 * BATTLES, tables, entities };
}

test("in 10,000 seeded cases, all 16 rolls equal those of @smogon/calc", async () => {
  const random = new Random(8);
  const engine = await play(randomScene(random));
  const { world } = engine;
  const creatures = [...world.query(Creature)];
  const differences: object[] = [];
  let harmful = 0;

  function twinOf(id: number, level: number): Pokemon {
    const { species, stages, status } = world.read(id, Creature);
    const [atk, def, spa, spd] = stages;
    return new Pokemon(generation, species, {
      overrides: speciesTwin(world.table(Species).get(species)) as State.Pokemon["overrides"],
      level,
      boosts: { atk, def, spa, spd },
      status: status === "burn" ? "brn" : "",
    });
  }

  function compare(user: number, foe: number): void {
    const { battle } = world.read(user, Creature);
    const [weather, terrain] = [random.integer(0, 4), random.integer(0, 4)];
    world.set(battle, Battle, { weather: WEATHERS[weather], terrain: TERRAINS[terrain] });
    for (const id of [user, foe]) {
      const stages = Array.from({ length: 7 }, () => random.integer(-6, 6) * random.integer(0, 1));
      world.set(id, Creature, { stages, status: random.chance(0.3) ? "burn" : "none" });
    }
    const ownTypes = world.table(Species).get(world.read(user, Creature).species).types;
    const type = random.pick(random.chance(0.3) ? ownTypes : typeNames);
    const category = random.pick(["Physical", "Special"] as const);
    const [power, critical] = [random.integer(1, 255), random.chance(0.3)];
    const move = `${type} ${category.toLowerCase()}`;
    const ours = damageRolls(world, user, move, { power, critical });

    const { level } = world.read(battle, Battle);
    const overrides = { type: TYPES[type], category, basePower: power } as State.Move["overrides"];
    const { damage } = calculate(
      generation,
      twinOf(user, level),
      twinOf(foe, level),
      new Move(generation, "Pound", { overrides, isCrit: critical }),
      new Field({ weather: THEIR_WEATHERS[weather], terrain: THEIR_TERRAINS[terrain] }),
    );
    const theirs = damage === 0 ? Array(16).fill(0) : damage;
    if (damage !== 0) harmful++;
    if (String(ours) === String(theirs)) return;
    differences.push({ user, level, move, power, critical, weather, terrain, ours, theirs });
  }

  engine.edit(() => {
    for (let index = 0; index < BATTLES * CASES_A_BATTLE; index++) {
      const user = index % creatures.length;
      compare(creatures[user], creatures[user ^ 1]);
    }
  });
  expect(differences.slice(0, 3)).toEqual([]);
  expect(harmful).toBeGreaterThan(9000);
});

test("the type chart is that of @smogon/calc", async () => {
  const { world } = await play(randomScene(new Random(1)));
  const theirs = new Map([...generation.types].map((it) => [String(it.name), it.effectiveness]));
  const pure = byName(typeNames, (type) => {
    const rows = world.table(Species);
    return rows.names.find((name) => String(rows.get(name).types) === type) as string;
  });
  for (const attacking of typeNames) {
    const chart: Record<string, number | undefined> = theirs.get(TYPES[attacking]) ?? {};
    const ours = (type: string) => effectivenessOf(world, `${attacking} special`, pure[type]);
    expect(typeNames.map(ours), attacking).toEqual(typeNames.map((type) => chart[TYPES[type]]));
  }
});
