// Runs programs in every way, and says where the ways differ.
import { inspect } from "node:util";
import { definePlugin, readScene, type System } from "tickloom";
import { countBits } from "../../../src/ecs/bitset.ts";
import { loadWorld } from "../../../src/runtime/load-world.ts";
import { type Built, compile, referenceFor, textOf } from "./load.ts";
import { differenceOf, numbersWritten, outcomeOf } from "./outcome.ts";
import type { Program } from "./program.ts";
import { Items, Noted, Rules } from "./schema.ts";
import { COMPONENTS, ID_COUNT, startFor } from "./start.ts";
import { threadsThatWait } from "./threads.ts";

const PROGRAMS_IN_FILE = 25;

export type Way = "scalar" | "simd" | "threads";

export interface Verdict {
  readonly program: Program;
  /** Empty if all is well. */
  readonly problems: Partial<Record<Way | "compiler", string>>;
  /** Absent if it was not compiled. */
  readonly run?: {
    readonly error: string | undefined;
    readonly hasEvents: boolean;
    /** How many different numbers it wrote, NaN aside. */
    readonly numbersWritten: number;
    readonly members: number;
    /** Members that SIMD left to the scalar body. */
    readonly deferred: number;
    readonly slicesByWorkers: number;
  };
}

/** The programs share files, four worlds and the workers. */
export async function compare(programs: readonly Program[]): Promise<Verdict[]> {
  let built: Built[];
  try {
    built = [];
    for (let at = 0; at < programs.length; at += PROGRAMS_IN_FILE) {
      built.push(...(await compile(programs.slice(at, at + PROGRAMS_IN_FILE))));
    }
  } catch (thrown) {
    const [program] = programs;
    if (programs.length === 1) return [{ program, problems: { compiler: inspect(thrown) } }];
    const half = programs.length >> 1;
    return [...(await compare(programs.slice(0, half))), ...(await compare(programs.slice(half)))];
  }
  const scene = await sceneWith(built.map(({ system }) => system));
  const threads = threadsThatWait(3);
  const source = loadWorld(scene, { backend: "scalar" });
  const worlds = {
    scalar: loadWorld(scene, { backend: "scalar" }),
    simd: loadWorld(scene, {}),
    threads: loadWorld(scene, { threads }),
  };

  function judge(program: Program, { system, output }: Built): Verdict {
    const start = startFor(program.seed);
    // A second tick shows what the first has left behind.
    const ticks = program.seed % 4 === 0 ? 2 : 1;
    const expected = outcomeOf(referenceFor(program), source, start, ticks);
    const slicesBefore = threads.slicesByWorkers;
    const problems: Verdict["problems"] = {};
    const inScalarBody = { scalar: 0, simd: 0, threads: 0 };
    const { scalar } = output;
    for (const [way, world] of Object.entries(worlds)) {
      output.scalar = (words, ...rest) => {
        for (const first of start.words) inScalarBody[way] += countBits(words[first >> 5]);
        scalar(words, ...rest);
      };
      const problem = differenceOf(expected, outcomeOf(system, world, start, ticks), start);
      const body = problem ? undefined : system.report?.(world).body;
      if (problem) problems[way] = problem;
      else if (body !== world.backend) problems[way] = `It ran on the ${body} body.`;
    }
    const run = {
      error: expected.error,
      hasEvents: expected.events.length > 0,
      numbersWritten: numbersWritten(expected, start),
      members: inScalarBody.scalar,
      deferred: inScalarBody.simd,
      slicesByWorkers: threads.slicesByWorkers - slicesBefore,
    };
    return { program, problems, run };
  }

  try {
    return programs.map((program, index) => judge(program, built[index]));
  } finally {
    worlds.threads.workerPool?.dismiss();
  }
}

export function describe({ program, problems }: Verdict): string {
  return [
    ...Object.entries(problems).map(([way, problem]) => `${way}: ${problem}`),
    textOf(program),
  ].join("\n");
}

function sceneWith(update: System[]) {
  const plugin = definePlugin({
    name: "fuzz",
    components: COMPONENTS,
    resources: [Rules],
    lists: [Items],
    events: [Noted],
    update,
  });
  return readScene({
    plugins: [plugin],
    capacity: ID_COUNT - 1,
    input: { jump: ["Pointer"], steer: { negative: ["KeyA"], positive: ["KeyD"] } },
    prefabs: { spark: { components: { Extra: { count: 9 } } } },
    entities: [{ prefab: "spark", count: 0, pool: ID_COUNT - 4096 }],
  });
}
