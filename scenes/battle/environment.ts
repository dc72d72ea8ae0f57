import type { World } from "tickloom";
import {
  Battle,
  Creature,
  MOST_CREATURES,
  MOST_MOVES,
  Moves,
  Side,
  STATS,
  Stat,
} from "tickloom/components/battle";
import { defineEnvironment } from "tickloom/io/environments";
import { damageRolls, Move, Switch, sidesToChoose } from "tickloom/systems/battle";

const OURS = 0;
const THEIRS = 1;
const HIGHEST_STAGE = 6;
const HIGHEST_PRIORITY = 7;

/** How many numbers tell of a creature on the field, of a move, and of a member of our team. */
const A_FIGHTER = 3 + STATS.length;
const A_MOVE = 5;
const A_MEMBER = 3;

/** By action: the four moves, and then a switch to each member of the team. */
const CHOICES = [
  ...Array.from({ length: MOST_MOVES }, (_, slot) => ({ command: Move, slot })),
  ...Array.from({ length: MOST_CREATURES }, (_, slot) => ({ command: Switch, slot })),
];

/** A battle against the computer. A step is one choice, and the mask leaves the legal ones. */
export default defineEnvironment({
  scene: "./training.scene.json",
  sceneToWatch: "./shown.scene.json",
  observation: {
    size: 2 + 2 * A_FIGHTER + MOST_MOVES * A_MOVE + MOST_CREATURES * A_MEMBER,
    low: -1,
    high: 1,
  },
  observe(world, into) {
    const { active, team } = sideOf(world, OURS);
    const foe = sideOf(world, THEIRS).active;
    const speedOf = (id: number) => world.read(id, Creature).stats[Stat.speed];
    into.set([
      Math.sign(speedOf(active) - speedOf(foe)),
      teamHealthOf(world, THEIRS),
      ...fighter(world, active),
      ...fighter(world, foe),
      ...Array.from({ length: MOST_MOVES }, (_, slot) => move(world, active, slot, foe)).flat(),
      ...Array.from(team, (id) => member(world, id, active, foe)).flat(),
    ]);
  },

  actions: { choices: CHOICES.length },
  mask(world, allowed, player) {
    for (const [choice, { command, slot }] of CHOICES.entries()) {
      if (command.refuse?.(world, { battle: 0, side: OURS, slot }, player)) allowed[choice] = 0;
    }
  },
  act(agent, action) {
    const { command, slot } = CHOICES[action[0]];
    agent.send(command, { side: OURS, slot });
  },

  isReady: (world) => sidesToChoose(world, world.only(Battle)).includes(OURS),
  // The lead in health rewards each blow, long before the result does.
  score(world) {
    const { result } = world.read(world.only(Battle), Battle);
    const prize = Number(result === "first") - Number(result === "second");
    return prize + teamHealthOf(world, OURS) - teamHealthOf(world, THEIRS);
  },
  maxSteps: 300,
});

function sideOf(world: World, side: number) {
  return world.read(world.read(world.only(Battle), Battle).sides[side], Side);
}

function healthOf(world: World, id: number): number {
  const { hp, maxHp } = world.columns(Creature);
  return id === 0 ? 0 : hp[id] / maxHp[id];
}

function teamHealthOf(world: World, side: number): number {
  let sum = 0;
  for (const id of sideOf(world, side).team) sum += healthOf(world, id);
  return sum / MOST_CREATURES;
}

/** The least share of the foe's remaining HP that a move takes, if it hits. */
function harmOf(world: World, id: number, name: string | null, foe: number): number {
  if (!name) return 0;
  const [least] = damageRolls(world, id, name);
  return Math.min(1, least / Math.max(1, world.columns(Creature).hp[foe]));
}

function fighter(world: World, id: number): number[] {
  const { status, confusionTurns, stages } = world.read(id, Creature);
  return [
    healthOf(world, id),
    Number(status !== "none"),
    Number(confusionTurns > 0),
    ...Array.from(stages, (stage) => stage / HIGHEST_STAGE),
  ];
}

function move(world: World, id: number, slot: number, foe: number): number[] {
  const { moves, pp } = world.read(id, Creature);
  const name = moves[slot];
  if (!name) return new Array(A_MOVE).fill(0);
  const { accuracy, priority, category, pp: fullPp } = world.table(Moves).get(name);
  return [
    harmOf(world, id, name, foe),
    (accuracy ?? 100) / 100,
    priority / HIGHEST_PRIORITY,
    Number(category === "status"),
    pp[slot] / fullPp,
  ];
}

function member(world: World, id: number, active: number, foe: number): number[] {
  if (healthOf(world, id) === 0) return new Array(A_MEMBER).fill(0);
  const harms = Array.from(world.read(id, Creature).moves, (name) => harmOf(world, id, name, foe));
  return [healthOf(world, id), Number(id === active), Math.max(...harms)];
}
