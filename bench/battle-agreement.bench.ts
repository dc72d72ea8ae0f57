// Checks the battle against @pkmn/sim. BATTLES=3000 npm run bench -- battle-agreement looks harder.
import { content, PAIRS } from "./battle-arena.ts";
import { playInLockstep } from "./battle-lockstep.ts";
import { Mirror } from "./battle-mirror.ts";
import { compare, MEASURES, sampleOurs, sampleTheirs, WIDEST_GAP } from "./battle-sampling.ts";
import { report } from "./harness.ts";

/** For each pair of teams in the reference. Ours are cheap, so we play ten times as many. */
const BATTLES = Number(process.env.BATTLES ?? 400);

const mirror = new Mirror(content);
for (const [name, pair] of Object.entries(PAIRS)) {
  const samples = [sampleOurs(pair, BATTLES * 10), sampleTheirs(mirror, pair, BATTLES)] as const;
  for (const measure of MEASURES) {
    const { ours, theirs, gap } = compare(...samples, measure);
    const row = `${name}, ${measure}: ${ours.toFixed(3)} against ${theirs.toFixed(3)}`;
    report(row, gap, "errors", { atMost: WIDEST_GAP });
  }
}

const runs = Array.from({ length: BATTLES }, (_, seed) => playInLockstep(mirror, seed));
const differences = runs.flatMap(({ difference }) => difference ?? []);
const steps = runs.reduce((sum, run) => sum + run.steps, 0);
report("With the same luck: states found equal", steps, "");
report("With the same luck: battles that differ", differences.length, "", { atMost: 0 });
for (const difference of differences.slice(0, 3)) console.log(difference);
