// Random programs must give the same bits as written, on the scalar body, on SIMD and on threads.
// FUZZ_SEED chooses the first seed, and FUZZ_COUNT how many programs.
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { JAVASCRIPT } from "../../../apps/compiler/ir/javascript.ts";
import { F32X4 } from "../../../apps/compiler/wasm/opcodes.ts";
import { compare, describe as describeVerdict, type Verdict } from "./compare.ts";
import { generate } from "./program.ts";

const FIRST = Number(process.env.FUZZ_SEED ?? 1);
const COUNT = Number(process.env.FUZZ_COUNT ?? 300);
const BATCH = 100;
/** Shares mean little in a run with fewer programs. */
const FAIR_SAMPLE = 300;
const MOST_FAILURES = 5;

const programsFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => generate(first + index));

const { warn } = console;
beforeEach(() => {
  // Each reference says that it has not been compiled. A spy would keep every call.
  console.warn = () => {};
});
afterEach(() => {
  console.warn = warn;
});

function failure(verdict: Verdict): string {
  const command = `FUZZ_SEED=${verdict.program.seed} FUZZ_COUNT=1 npx vitest run --project long tests/each/fuzz -t agree`;
  return `${command}\n${describeVerdict(verdict)}`;
}

test(`${COUNT} programs from seed ${FIRST} agree`, {
  timeout: 120_000 + COUNT * 1000,
}, async () => {
  const failures: string[] = [];
  const constructs = new Map<string, number>();
  const tally = {
    programs: 0,
    in32Bits: 0,
    failing: 0,
    emitting: 0,
    varied: 0,
    onWorkers: 0,
    members: 0,
    deferred: 0,
  };
  for (let done = 0; done < COUNT && failures.length < MOST_FAILURES; done += BATCH) {
    for (const verdict of await compare(
      programsFrom(FIRST + done, Math.min(BATCH, COUNT - done)),
    )) {
      const { program, problems, run } = verdict;
      if (Object.keys(problems).length > 0) failures.push(failure(verdict));
      for (const [name, count] of program.counts)
        constructs.set(name, (constructs.get(name) ?? 0) + count);
      if (!run) continue;
      tally.programs++;
      tally.in32Bits += Number(program.precision === "f32");
      tally.failing += Number(run.error !== undefined);
      tally.emitting += Number(run.hasEvents);
      tally.varied += Number(run.numbersWritten >= 10);
      tally.onWorkers += Number(run.slicesByWorkers > 0);
      tally.members += run.members;
      tally.deferred += run.deferred;
    }
  }
  if (process.env.FUZZ_COUNT) console.log(tally);
  if (failures.length > 0) throw new Error(failures.slice(0, MOST_FAILURES).join("\n\n"));
  expect(tally.programs).toBe(COUNT);
  expect(tally.onWorkers).toBe(COUNT);
  if (COUNT < FAIR_SAMPLE) return;
  expect([...constructs].filter(([, count]) => count === 0)).toEqual([]);
  expect(tally.varied / COUNT).toBeGreaterThan(0.75);
  expect(tally.emitting / COUNT).toBeGreaterThan(0.03);
  expect(tally.failing).toBeGreaterThan(0);
  expect(tally.failing / COUNT).toBeLessThan(0.08);
  expect(tally.deferred / tally.members).toBeLessThan(0.1);
});

// No fault here can keep a loop from ending.
describe("a planted fault is found", () => {
  afterEach(() => vi.restoreAllMocks());

  async function waysThatDiffer(): Promise<string[]> {
    const verdicts = await compare(programsFrom(1, 20));
    return [...new Set(verdicts.flatMap(({ problems }) => Object.keys(problems)))].sort();
  }

  test("in the scalar emitter", async () => {
    // This loses the sign of -0. Constants are folded by these templates too, whose operands are then "a" and "b".
    vi.spyOn(JAVASCRIPT, "mul").mockImplementation(
      (a, b) => `(${a} * ${b}${a === "a" ? "" : " + 0"})`,
    );
    expect(await waysThatDiffer()).toContain("scalar");
  });

  test("in the SIMD emitter", async () => {
    vi.spyOn(F32X4, "mul", "get").mockReturnValue(F32X4.div);
    expect(await waysThatDiffer()).toEqual(["simd", "threads"]);
  });
});
