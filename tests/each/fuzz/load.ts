// From programs to systems, with the compiler and without it.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Compiled, System, World } from "tickloom";
import * as tickloom from "tickloom";
import { normalizePath } from "vite";
import { LIBRARY_PREFIX } from "../../../apps/compiler/emit-scalar.ts";
import { Compilation } from "../../../apps/compiler/index.ts";
import type { Code } from "./code.ts";
import type { Program } from "./program.ts";
import * as schema from "./schema.ts";

const SCHEMA = normalizePath(resolve(import.meta.dirname, "schema.ts"));
const PORTABLE = "sin cos tan asin acos atan atan2 exp log pow hypot".split(" ");
const FROM_ENGINE = ["defineEach", "packColour", "mixColours", ...PORTABLE];
const IMPORTS = `import { ${FROM_ENGINE} } from "tickloom";\nimport { ${Object.keys(schema)} } from "${SCHEMA}";\n`;

export interface Built {
  readonly system: System;
  /** What the compiler wrote. */
  readonly output: Compiled.System;
}

export function textOf(program: Program, which: keyof Code = "written"): string {
  const imported = [...program.imported.values()].map((declaration) => declaration[which]);
  return [...imported, ownTextOf(program, which)].join("\n");
}

function ownTextOf(
  { seed, precision, neighbours, declared, body }: Program,
  which: keyof Code,
): string {
  return `${declared[which]}
defineEach({
name: "program ${seed}",
components: { nums: Nums, marks: Marks, bag: Bag, trace: Trace },
without: [IsAsleep],
resources: { rules: Rules },
lists: { items: Items },
precision: "${which === "written" ? precision : "f64"}",
${neighbours ? `neighbours: ${neighbours},` : ""}
arrayCapacity: 64,
prepare,
run({ nums, marks, bag, trace, rules, items }, { deltaTime, tick, id, input, neighbours, random, has, read, emit, spawn, despawn, add, remove }, { gain, offset, steps, heights }) {
${body[which]}
},
});`;
}

/** The function as written or, for 32 bits, its second text. No compiler sees it. */
export function referenceFor(program: Program): System {
  const isRounded = program.precision === "f32";
  const text = textOf(program, isRounded ? "rounded" : "written");
  return evaluate(text, isRounded ? { mixColours: mixColoursIn32Bits } : {})[0].system;
}

/** Compiles the programs as one file, which imports from a second. */
export async function compile(programs: readonly Program[]): Promise<Built[]> {
  const folder = normalizePath(await mkdtemp(join(tmpdir(), "tickloom-fuzz-")));
  try {
    const imported = new Map(programs.flatMap((program) => [...program.imported]));
    const helpers = [...imported.values()].map(({ written }) => written).join("\n");
    await writeFile(
      `${folder}/helpers.ts`,
      `${IMPORTS}${helpers}\nexport { ${[...imported.keys()]} };`,
    );
    const source = [
      `${IMPORTS}import { ${[...imported.keys()]} } from "${folder}/helpers.ts";`,
      ...programs.map((program) => ownTextOf(program, "written")),
    ].join("\n");
    const output = await new Compilation(
      `${folder}/systems.ts`,
      source,
      async (path) => path,
    ).run();
    return evaluate(`${helpers}\n${output?.replaceAll(/^import .*$/gm, "")}`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

const ENGINE = { ...tickloom };
const NAMES = {
  ...schema,
  ...Object.fromEntries(FROM_ENGINE.map((name) => [name, ENGINE[name]])),
  ...Object.fromEntries(
    [...PORTABLE, "NeighbourGrid"].map((name) => [LIBRARY_PREFIX + name, ENGINE[name]]),
  ),
  prepare,
};

function evaluate(script: string, overrides = {}): Built[] {
  const built: Built[] = [];
  const definers = {
    defineEach: (each) => built.push({ system: ENGINE.defineEach(each), output: undefined }),
    [`${LIBRARY_PREFIX}defineCompiledEach`]: (each, output) =>
      built.push({ system: ENGINE.defineCompiledEach(each, output), output }),
  };
  const names = { ...NAMES, ...overrides, ...definers };
  new Function(...Object.keys(names), `"use strict";\n${script}`)(...Object.values(names));
  return built;
}

function prepare(world: World) {
  const { scale, pull, score, costs, level } = world.read(schema.Rules);
  return {
    gain: scale / 3,
    offset: score,
    steps: Int16Array.from(costs).subarray(0, level % 5),
    heights: [pull, -scale, 0.1],
  };
}

/** It is a helper like any other, so its arithmetic is rounded too. */
function mixColoursIn32Bits(from: number, to: number, share: number): number {
  const { fround, round } = Math;
  const channels = [0, 8, 16, 24].map((shift) => {
    const [start, end] = [from, to].map((packed) => (packed >>> shift) & 0xff);
    return round(fround(start + fround((end - start) * fround(share)))) << shift;
  });
  return channels.reduce((mixed, channel) => mixed | channel) >>> 0;
}
