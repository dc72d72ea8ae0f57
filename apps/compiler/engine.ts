import { LIBRARY } from "./ir/ir.ts";
import type { Engine } from "./lower/unit.ts";
import { constantOf, type FunctionSource, sourceOf } from "./source/constants.ts";
import type { Graph } from "./source/graph.ts";

/** Reads the engine's source, so that nothing which both must agree on is written twice. */
export async function readEngine(graph: Graph): Promise<Engine> {
  const value = async <Type>(file: string, name: string) =>
    constantOf(await graph.core(file, name)) as Type;
  const source = async (file: string, name: string) =>
    sourceOf(await value(file, name)) as FunctionSource;
  const library = new Map([["rem", await source("math/remainder.ts", "remainder")]]);
  for (const name of LIBRARY) library.set(name, await source("math/index.ts", name));
  return {
    layoutOf: await value("each/compiled.ts", "layoutOf"),
    version: await value("each/compiled.ts", "COMPILED_VERSION"),
    unknownName: await value("text/suggest.ts", "unknownName"),
    largeAngle: await value("math/sine.ts", "LARGE_ANGLE"),
    randomBits: await source("each/random.ts", "randomBits"),
    library,
  };
}
