import type { BenchReport, ReportRow } from "./report.ts";
import type { Fit } from "./sweep.ts";

export const FIGURES = ["median", "p99", "load", "bytesPerEntity"] as const;
export type Figure = (typeof FIGURES)[number];

/** Each figure over the saved one, so 0.5 is twice as fast. Null if the saved one is 0. */
export type Ratios = { readonly count: number } & Record<Figure, number | null>;

/** How a report stands against a saved one. `date` and `fit` are the saved report's. */
export interface Comparison {
  readonly date: string;
  readonly fit: Fit;
  /** For the counts that both reports have. */
  readonly ratios: readonly Ratios[];
  /** What makes the two unlike, besides the code. */
  readonly notes: readonly string[];
}

/** Divides each figure of `now` by the saved one, and notes how the two runs were unlike. */
export function compareReports(now: BenchReport, saved: BenchReport): Comparison {
  const ratios = now.rows.flatMap((row) => {
    const before = saved.rows.find(({ count }) => count === row.count);
    return before ? [ratiosOf(row, before)] : [];
  });
  const ours = circumstancesOf(now);
  const notes = Object.entries(circumstancesOf(saved))
    .filter(([key, value]) => value !== ours[key])
    .map(([key, value]) => `The saved report has another ${key}: ${value}, not ${ours[key]}.`);
  if (ratios.length === 0) notes.push("The saved report has none of these counts.");
  return { date: saved.date, fit: saved.fit, ratios, notes };
}

function ratiosOf(now: ReportRow, before: ReportRow): Ratios {
  const ratioOf = (figure: Figure) =>
    before[figure] > 0 ? Number((now[figure] / before[figure]).toPrecision(3)) : null;
  const ratios = FIGURES.map((figure) => [figure, ratioOf(figure)]);
  return { count: now.count, ...Object.fromEntries(ratios) };
}

function circumstancesOf(report: BenchReport): Record<string, string | number> {
  const { scene, machine, canvas, crowd, settings, fit } = report;
  const { backend, threads, seed, warmUp, ticks } = settings;
  return {
    scene: JSON.stringify(scene),
    crowd: JSON.stringify(crowd),
    machine,
    canvas: canvas ? `${canvas.width} by ${canvas.height}` : "none",
    backend,
    seed,
    "thread count": threads,
    "warm-up": warmUp,
    "tick count": ticks,
    "target rate": fit.hertz,
  };
}
