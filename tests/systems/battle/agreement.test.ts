// The short form of `npm run bench -- battle-agreement`.
import { expect, test } from "vitest";
import { content, PAIRS } from "../../../bench/battle-arena.ts";
import { playInLockstep } from "../../../bench/battle-lockstep.ts";
import { Mirror } from "../../../bench/battle-mirror.ts";
import * as sampling from "../../../bench/battle-sampling.ts";

const { compare, MEASURES, sampleOurs, sampleTheirs, WIDEST_GAP } = sampling;
const mirror = new Mirror(content);

test("win rates and lengths agree with @pkmn/sim, by a measure that can tell teams apart", () => {
  const pairs = Object.values(PAIRS);
  const ours = pairs.flatMap((pair) => sampleOurs(pair, 100));
  const theirs = pairs.flatMap((pair) => sampleTheirs(mirror, pair, 6));
  for (const measure of MEASURES) {
    expect(compare(ours, theirs, measure).gap, measure).toBeLessThan(WIDEST_GAP);
  }
  const shorter = sampleOurs(PAIRS["random threes"], 100);
  expect(compare(shorter, theirs, "turns").gap).toBeGreaterThan(WIDEST_GAP);
});

test("with the same luck, every turn leaves the same state as in @pkmn/sim", () => {
  const runs = Array.from({ length: 25 }, (_, seed) => playInLockstep(mirror, seed));
  expect(runs.flatMap(({ difference }) => difference ?? [])).toEqual([]);
  expect(runs.reduce((sum, { steps }) => sum + steps, 0)).toBeGreaterThan(300);
});
