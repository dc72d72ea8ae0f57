import { constantOf, type FunctionSource, sourceOf } from "../source/constants.ts";
import type { Graph } from "../source/graph.ts";

/** What the compiler takes from src/each/neighbours. */
export interface CrowdEngine {
  readonly SETTINGS: Readonly<Record<string, number>>;
  readonly BAND_FIELDS: readonly string[];
  readonly BLOCK_BITS: number;
  readonly MOST_BAND_BITS: number;
  readonly BUCKETS_EACH: number;
  readonly passes: readonly FunctionSource[];
  readonly collect: FunctionSource;
  readonly visitGroups: FunctionSource;
  readonly visitCandidates: FunctionSource;
  problemWith(at: unknown, components: object): string | undefined;
}

export async function readCrowdEngine(graph: Graph): Promise<CrowdEngine> {
  const value = async <Type>(file: string, name: string) =>
    constantOf(await graph.core(`each/neighbours/${file}`, name)) as Type;
  const source = async (file: string, name: string) =>
    sourceOf(await value(file, name)) as FunctionSource;
  const passes: FunctionSource[] = [];
  for (const name of ["tally", "allot", "deal", "sortBands"])
    passes.push(await source("sort.ts", name));
  return {
    SETTINGS: await value("crowd.ts", "SETTINGS"),
    BAND_FIELDS: await value("crowd.ts", "BAND_FIELDS"),
    BLOCK_BITS: await value("crowd.ts", "BLOCK_BITS"),
    MOST_BAND_BITS: await value("crowd.ts", "MOST_BAND_BITS"),
    BUCKETS_EACH: await value("crowd.ts", "BUCKETS_EACH"),
    passes,
    collect: await source("sort.ts", "collect"),
    visitGroups: await source("search.ts", "visitGroups"),
    visitCandidates: await source("search.ts", "visitCandidates"),
    problemWith: await value("options.ts", "problemWith"),
  };
}
