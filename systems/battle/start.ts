import { defineSystem, type Scene, type World } from "tickloom";
import {
  Battle,
  type Control,
  Creature,
  Duel,
  MOST_CREATURES,
  MOST_MOVES,
  Moves,
  Side,
  Species,
  STATS,
  type TeamMember,
  type Trainer,
  Trainers,
} from "tickloom/components/battle";
import { VALUED_STATS } from "./fight.ts";
import { demandLegal, randomTrainer } from "./team.ts";

/** Every creature has the best inborn values and no training. */
const INBORN = 31;

/** One side of a battle that is to start: its team, and who chooses its actions. */
export interface Contender {
  readonly trainer: Trainer;
  readonly control: keyof typeof Control;
}

export type Contenders = readonly [Contender, Contender];

export const startDuels = defineSystem({
  name: "startDuels",
  run(world) {
    for (const id of world.find(Duel)) {
      const { trainers, controls } = world.read(id, Duel);
      const contender = (side: number, name: string): Contender => ({
        control: controls[side],
        trainer: trainers[side]
          ? world.table(Trainers).get(trainers[side])
          : randomTrainer(world, world.random, { name }),
      });
      startBattle(world, [contender(0, "Host"), contender(1, "Challenger")], id);
    }
  },
});

/**
 * From a system, a watcher or a command. Gives the battle's entity, whose despawning takes the
 * sides and creatures along. An illegal team throws its reasons, and nothing is spawned.
 */
export function startBattle(world: World, contenders: Contenders, entity?: number): number {
  for (const { trainer } of contenders) demandLegal(world, trainer);
  const battle = entity ?? world.spawn();
  world.add(battle, Battle);
  const sides = world.columns(Side);
  for (const [side, { trainer, control }] of contenders.entries()) {
    const id = world.spawn(Side({ battle, name: trainer.name, control }));
    world.columns(Battle).sides.set(battle * 2 + side, id);
    for (const [slot, member] of trainer.team.entries()) {
      sides.team.set(id * MOST_CREATURES + slot, spawnCreature(world, battle, side, member));
    }
    sides.active.set(id, sides.team.get(id * MOST_CREATURES));
  }
  return battle;
}

function spawnCreature(world: World, battle: number, side: number, member: TeamMember): number {
  const level = world.columns(Battle).level[battle];
  const grown = (base: number) => Math.floor(((2 * base + INBORN) * level) / 100);
  const base = world.table(Species).get(member.species).stats;
  const hp = grown(base.hp) + level + 10;
  const id = world.spawn(Creature({ battle, side, species: member.species, hp, maxHp: hp }));
  const { stats, moves, pp } = world.columns(Creature);
  for (let stat = 0; stat < VALUED_STATS; stat++) {
    stats[id * VALUED_STATS + stat] = grown(base[STATS[stat] as keyof typeof base]) + 5;
  }
  const moveRows = world.table(Moves);
  for (const [slot, move] of member.moves.entries()) {
    moves[id * MOST_MOVES + slot] = moveRows.codeOf(move);
    pp[id * MOST_MOVES + slot] = moveRows.get(move).pp;
  }
  return id;
}

/**
 * A variant of a scene in which these two fight: in its entities that have a `Duel`, or else in a
 * new one named "battle". An illegal team rejects with its reasons.
 */
export function sceneWithDuel(scene: Scene, contenders: Contenders, seed?: number): Promise<Scene> {
  const { tables, entities } = scene.data;
  const [first, second] = contenders.map(({ trainer: { name, team } }) => ({ name, team }));
  const duel = { trainers: ["first", "second"], controls: contenders.map((it) => it.control) };
  const hasDuel = entities.some(({ components }) => components?.Duel);
  const all = hasDuel ? entities : [...entities, { name: "battle", components: { Duel: {} } }];
  return scene.with({
    seed: seed ?? scene.seed,
    tables: { ...tables, Trainers: { ...tables?.Trainers, first, second } },
    entities: all.map(({ components, ...entity }) => ({
      ...entity,
      components: components?.Duel
        ? { ...components, Duel: { ...components.Duel, ...duel } }
        : (components ?? {}),
    })),
  });
}
