import { parseJsonFile } from "tickloom";
import * as z from "zod/mini";

/** The version of the report format: the only one that `parseReport` reads. */
export const REPORT_VERSION = 1;

const amount = z.number().check(z.minimum(0));
const count = z.int().check(z.minimum(0));

/** A `SystemReport`. */
const ran = z.object({
  body: z.enum(["simd", "scalar", "source"]),
  warning: z.optional(z.string()),
  lanes: z.readonly(z.array(count)),
  precision: z.optional(z.enum(["f32", "f64"])),
  threads: count,
  serial: z.readonly(z.array(z.object({ file: z.string(), line: count, what: z.string() }))),
});

/** Times are in milliseconds. */
const row = z.object({
  /** Members of the crowd or, in a scene without one, all of its entities. */
  count,
  /** All that were alive after the last tick. */
  entities: count,
  ticks: count,
  median: amount,
  p99: amount,
  load: amount,
  bytesPerEntity: amount,
  /** The slowest first. */
  systems: z.array(z.object({ name: z.string(), mean: amount, ran: z.optional(ran) })),
});

const version = z.literal(REPORT_VERSION, {
  error: ({ input }) =>
    input === undefined
      ? "this is not a report. Write one with tickloom bench --save."
      : `this Tickloom reads version ${REPORT_VERSION}, not ${JSON.stringify(input)}.${Number(input) > REPORT_VERSION ? " Update Tickloom." : ""}`,
});

const report = z.object({
  version,
  tickloom: z.string(),
  date: z.string(),
  scene: z.string(),
  /** The prefabs that were multiplied. Null if the scene was measured as it stands. */
  crowd: z.nullable(z.array(z.string())),
  machine: z.string(),
  /** In a browser, the size in pixels that each tick was drawn at. Times then include the picture. */
  canvas: z.optional(z.object({ width: count, height: count })),
  settings: z.object({
    backend: z.string(),
    threads: count,
    seed: count,
    warmUp: count,
    ticks: count,
  }),
  /** By rising count. */
  rows: z.array(row),
  fit: z.object({ hertz: amount, fits: z.nullable(count), misses: z.nullable(count) }),
  notes: z.array(z.string()),
});

/** What a benchmark measured at one count. Times are in milliseconds. */
export type ReportRow = z.output<typeof row>;
/** A benchmark's results and what they were measured on, as `tickloom bench --save` writes them. */
export type BenchReport = z.output<typeof report>;

/** Reads a saved report, or throws a `FileError` with each mistake and its line in `file`. */
export function parseReport(file: string, bytes: Uint8Array): BenchReport {
  // The version comes first, since another format would only be reported as missing keys.
  return parseJsonFile(file, bytes, z.pipe(z.looseObject({ version }), report));
}
