import { Engine, Random } from "tickloom";
import { Battle } from "tickloom/components/battle";
import { atRandom, content, emptyArena, PAIRS, playSeries } from "./battle-arena.ts";
import { Mirror } from "./battle-mirror.ts";
import { demandSame, race, report } from "./harness.ts";

// Every contender sets its battles up, chooses at random, plays them out and reports what happens:
// the reference as its log, and we as events. The reference is driven directly, without its streams.
const pairs = Object.values(PAIRS);
const mirror = new Mirror(content);
const random = new Random(1);

function contender(battles: number, play: (count: (turns: number) => void) => void) {
  const played = { battles: 0, turns: 0 };
  const count = (turns: number) => {
    played.battles++;
    played.turns += turns;
  };
  const length = () => played.turns / played.battles;
  return { run: () => play(count), length, rate: (ms: number) => (battles * length() * 1000) / ms };
}

function ours(battles: number, atOnce: number) {
  const engine = new Engine(emptyArena);
  return contender(battles, (count) =>
    playSeries(engine, {
      battles,
      atOnce,
      contenders: (_, index) => atRandom(pairs[index % pairs.length]),
      record: (world, battle) => count(world.get(battle, Battle).turn),
    }),
  );
}

const together = ours(600, 60);
const alone = ours(600, 1);
const reference = contender(24, (count) => {
  for (let index = 0; index < 24; index++) {
    count(mirror.play(pairs[index % pairs.length], random).turn);
  }
});

const ms = race({ together: together.run, alone: alone.run, reference: reference.run });
const lengths = [together.length(), alone.length()];
demandSame("Turns a battle", lengths, [reference.length(), reference.length()], lengths[0] * 0.05);

const theirs = reference.rate(ms.reference);
report("@pkmn/sim: turns a second", theirs, "");
for (const [name, rate] of [
  ["60 battles in a world", together.rate(ms.together)],
  ["One battle at a time", alone.rate(ms.alone)],
] as const) {
  report(`${name}: turns a second`, rate, "");
  report(`${name}: against @pkmn/sim`, rate / theirs, "×", { atLeast: 30 });
}
