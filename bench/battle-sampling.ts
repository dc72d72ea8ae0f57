// Many battles of one pair of teams in each simulator, each with its own luck, played at random.
import type { Battle as Reference } from "@pkmn/sim";
import { Engine, Random, type Scene, type World } from "tickloom";
import { Battle, Creature, Side } from "tickloom/components/battle";
import { atRandom, emptyArena, type Pair, playSeries } from "./battle-arena.ts";
import type { Mirror } from "./battle-mirror.ts";

/** In standard errors. Of 18 true agreements, one goes past this by chance in 1 run of 120. */
export const WIDEST_GAP = 3.5;

export const MEASURES = ["win rate", "turns", "HP lead"] as const;
/** What one battle comes to, from the first side's view. */
export type Sample = Record<(typeof MEASURES)[number], number>;

export function sampleOurs(pair: Pair, battles: number, scene: Scene = emptyArena): Sample[] {
  const samples: Sample[] = [];
  playSeries(new Engine(scene), {
    battles,
    contenders: () => atRandom(pair),
    record: (world, battle) => samples.push(ourSample(world, battle)),
  });
  return samples;
}

export function sampleTheirs(mirror: Mirror, pair: Pair, battles: number): Sample[] {
  const random = new Random(1);
  return Array.from({ length: battles }, () => theirSample(mirror.play(pair, random)));
}

function ourSample(world: World, battle: number): Sample {
  const { sides, turn, result } = world.read(battle, Battle);
  const { hp } = world.columns(Creature);
  const [first, second] = sides.map((side) =>
    sum(world.get(side, Side).team.map((id) => (id ? hp[id] : 0))),
  );
  return { "win rate": Number(result === "first"), turns: turn, "HP lead": first - second };
}

/** When both last creatures fall together, the reference names a winner and we call a draw. */
function theirSample({ sides, turn }: Reference): Sample {
  const [first, second] = sides.map(({ pokemon }) => sum(pokemon.map(({ hp }) => hp)));
  return { "win rate": Number(first > 0), turns: turn, "HP lead": first - second };
}

/** Both means, and how many standard errors lie between them. */
export function compare(ours: Sample[], theirs: Sample[], measure: keyof Sample) {
  const [a, b] = [ours, theirs].map((samples) => samples.map((sample) => sample[measure]));
  const pooled = [...a, ...b];
  const centre = mean(pooled);
  const variance = mean(pooled.map((value) => (value - centre) ** 2));
  const error = Math.sqrt(variance / a.length + variance / b.length);
  return { ours: mean(a), theirs: mean(b), gap: Math.abs(mean(a) - mean(b)) / error };
}

const sum = (values: readonly number[]) => values.reduce((all, value) => all + value, 0);
const mean = (values: readonly number[]) => sum(values) / values.length;
