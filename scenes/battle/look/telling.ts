import {
  defineEvent,
  defineSystem,
  type EventType,
  type Fields,
  type Values,
  type Watcher,
  type World,
  watch,
} from "tickloom";
import { Battle, BattleStage, Creature, Side } from "tickloom/components/battle";
import {
  Chapters,
  LogLine,
  ShownCreature,
  ShownField,
  ShownSide,
  shownBattle,
  Telling,
  type Voice,
} from "./parts.ts";
import { nameOf } from "./wording.ts";

/** About 300 turns' worth. Older lines are dropped, and a rewind brings them back. */
export const MOST_LINES = 2000;

export interface Beat {
  readonly shown: EventType;
  readonly watchers: readonly Watcher[];
}

/**
 * Queues each such event behind those before it, and holds the battle for `seconds` more. When its
 * time comes it is emitted again, as `<name>Shown`, for `show` and for the scene's sounds.
 */
export function beat<F extends Fields>(
  event: EventType<F>,
  seconds: number | ((event: Readonly<Values<F>>) => number),
  show: (world: World, event: Readonly<Values<F>>) => void,
): Beat {
  const shown = defineEvent(`${event.name}Shown`, event.fields);
  const queue = watch(event, (world, values) => {
    const id = shownBattle(world);
    const length = typeof seconds === "number" ? seconds : seconds(values);
    if (values.battle !== id || length === 0) return;
    const battle = world.get(id, Battle);
    world.after(battle.hold + 1, shown, values);
    battle.hold += Math.max(1, world.ticksIn(length));
  });
  return { shown, watchers: [queue, watch(shown, show)] };
}

export function say(world: World, voice: keyof typeof Voice, text: string): void {
  const telling = world.resource(Telling);
  const { number } = world.columns(LogLine);
  for (const id of world.query(LogLine)) {
    if (number[id] + MOST_LINES <= telling.lines) world.despawn(id);
  }
  world.spawn(LogLine({ number: telling.lines++, text, voice }));
}

export function sayOfSide(world: World, side: number, text: string): void {
  say(world, side === 0 ? "first" : "second", text);
}

/** A line that starts with the creature's name. */
export function sayOf(world: World, creature: number, rest = "is unmoved."): void {
  sayOfSide(world, world.get(creature, Creature).side, `${nameOf(world, creature)} ${rest}`);
}

/** Runs after the battle's stage, when its events have been queued and `hold` is their length. */
export const keepChapters = defineSystem({
  name: "keepChapters",
  when: (world) => shownBattle(world) !== 0,
  run(world) {
    const { turn, stage, replacing, hold } = world.get(shownBattle(world), Battle);
    const chapters = world.list(Chapters);
    const isNew =
      chapters.length === 0 || chapters.columns.stage[chapters.length - 1] !== BattleStage[stage];
    if (isNew || hold > 0) world.resource(Telling).busyAt = world.tick;
    if (!isNew) return;
    const at = chapters.push();
    const { columns } = chapters;
    columns.turn[at] = turn;
    columns.stage[at] = BattleStage[stage];
    columns.replacing[at] = Number(replacing);
    columns.tick[at] = world.tick + hold;
  },
});

/** Once all is told, the picture takes on whatever has changed without an event. */
export const catchUp = defineSystem({
  name: "catchUp",
  when: (world) => shownBattle(world) !== 0 && world.get(shownBattle(world), Battle).hold === 0,
  run(world) {
    const { sides, weather, terrain, roomTurns } = world.read(shownBattle(world), Battle);
    Object.assign(world.resource(ShownField), { weather, terrain, reversed: roomTurns > 0 });
    for (const side of sides)
      world.set(side, ShownSide, { hazards: world.read(side, Side).hazards });
    for (const id of world.query(Creature, ShownCreature)) {
      const { hp, status, stages, confusionTurns, protecting } = world.read(id, Creature);
      world.set(id, ShownCreature, {
        hp,
        status,
        stages,
        confused: confusionTurns > 0,
        shielded: protecting,
      });
    }
  },
});
