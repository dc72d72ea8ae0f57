import { el } from "tickloom/io/browser";
import {
  type BenchReport,
  compareReports,
  parseReport,
  reportAsCsv,
  reportAsHtml,
} from "tickloom/io/measure";

/** Bytes. A survey's report takes a few thousand. */
const LARGEST_REPORT = 4 * 2 ** 20;

/** What `tickloom bench` writes with `--save`, `--csv` and `--html`. */
const FORMATS = {
  json: (report) => `${JSON.stringify(report, undefined, 2)}\n`,
  csv: (report, saved) => `${reportAsCsv(report, saved && compareReports(report, saved))}\n`,
  html: reportAsHtml,
} satisfies Record<string, (report: BenchReport, saved?: BenchReport) => string>;

export function download(
  format: keyof typeof FORMATS,
  report: BenchReport,
  saved?: BenchReport,
): void {
  const href = `data:application/octet-stream,${encodeURIComponent(FORMATS[format](report, saved))}`;
  const minute = report.date.slice(0, 16).replace(/[T:]/g, "-");
  el("a", { href, download: `benchmark-${minute}.${format}` }).click();
}

export async function readReport(file: File): Promise<BenchReport> {
  if (file.size > LARGEST_REPORT) throw new Error(`${file.name} is larger than any report.`);
  return parseReport(file.name, new Uint8Array(await file.arrayBuffer()));
}
