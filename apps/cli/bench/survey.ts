import { availableParallelism, cpus } from "node:os";
import { messageOf, type Scene } from "tickloom";
import {
  type BenchReport,
  type Crowd,
  crowdOf,
  fitOf,
  formatCount,
  REPORT_VERSION,
  type ReportRow,
  sweep,
} from "tickloom/io/measure";
import { version } from "../../../package.json" with { type: "json" };
import { type MeasureOptions, measureScene } from "./measure.ts";

const FIRST_COUNT = 100;
/** Where a survey ends. An unpooled entity takes several times the memory, all of it on the heap. */
const LAST_COUNT = { pooled: 10_000_000, unpooled: 1_000_000 };
const NO_CROWD =
  'The scene was measured as it stands, since no entry has a "count" to raise. Choose what to multiply with --prefab.';

export interface SurveyOptions extends Omit<MeasureOptions, "note"> {
  readonly hertz: number;
  readonly prefab?: string;
  /** In place of rising counts. */
  readonly counts?: readonly number[];
  readonly onCount: (count: number) => void;
}

/** Measures a scene at many sizes. */
export async function survey(scene: Scene, options: SurveyOptions): Promise<BenchReport> {
  const { hertz, prefab, counts, onCount, ...measuring } = options;
  const { backend = "simd", threads, seed = scene.seed, warmUp, ticks } = measuring;
  const notes = new Set<string>();
  const settings = { ...measuring, note: (text: string) => void notes.add(text) };
  const rows: ReportRow[] = [];

  async function measure(variant: Scene, count?: number): Promise<ReportRow> {
    // The first load compiles the engine and its kernels, which no later one has to.
    if (rows.length === 0) await measureScene(variant, { ...settings, warmUp: 0 });
    const figures = await measureScene(variant, settings);
    return { count: count ?? figures.entities, ...figures };
  }

  async function measureSizes(crowd: Crowd): Promise<void> {
    let latest = 0;
    async function measureAt(count: number): Promise<ReportRow> {
      latest = count;
      onCount(count);
      return measure(await crowd.resized(count), count);
    }
    if (counts) {
      for (const count of counts) rows.push(await measureAt(count));
      return;
    }
    // A game written for a dozen of something may have no room for a hundred.
    const from = crowd.count > 0 && crowd.count < FIRST_COUNT ? 1 : FIRST_COUNT;
    const to = Math.max(crowd.count, LAST_COUNT[crowd.isPooled ? "pooled" : "unpooled"]);
    try {
      for await (const row of sweep({ from, to, hertz }, measureAt)) rows.push(row);
    } catch (thrown) {
      if (rows.length === 0) throw thrown;
      notes.add(`The survey ended at ${formatCount(latest)}: ${messageOf(thrown)}`);
    }
  }

  const crowd = crowdOf(scene, prefab);
  if (crowd) await measureSizes(crowd);
  else if (counts) throw new Error(`${scene.path} has no "count" to raise. Name a --prefab.`);
  else {
    notes.add(NO_CROWD);
    rows.push(await measure(scene));
  }

  return {
    version: REPORT_VERSION,
    tickloom: version,
    date: new Date().toISOString(),
    scene: scene.name,
    crowd: crowd ? [...crowd.prefabs] : null,
    machine: `${availableParallelism()} × ${cpus()[0]?.model.trim() ?? process.arch}, ${process.platform}, Node ${process.versions.node}`,
    settings: { backend, threads: threads?.count ?? 1, seed, warmUp, ticks },
    rows: rows.sort((a, b) => a.count - b.count),
    fit: fitOf(rows, hertz),
    notes: [...notes],
  };
}
