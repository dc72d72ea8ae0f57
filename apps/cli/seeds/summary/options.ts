import { stat } from "node:fs/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { unknownName } from "tickloom";
import { demandNotAmong, demandNotSource, failure, writeUserFile } from "../../host.ts";
import { printInTurn, tell } from "../../output.ts";
import { summaryAsCsv } from "./as-csv.ts";
import { type Origin, PAGE_MARK, summaryAsHtml } from "./as-html.ts";
import { summaryAsTable } from "./as-table.ts";
import { MEASURABLE } from "./line.ts";
import { summarise } from "./summary.ts";
import type { Tally } from "./tally.ts";

export interface SummaryOptions {
  /** Prints the table. */
  readonly summary?: boolean;
  readonly csv?: boolean;
  readonly html?: string;
  readonly measure?: readonly string[];
}

export function withSummaryOptions(command: Command): Command {
  return command
    .addOption(new Option("--csv", "prints the summary as CSV").conflicts(["summary", "json"]))
    .option("--html <file>", "also writes the summary as a page with plots")
    .option("--measure <path>", "a number to sum up, such as events.Goal; repeatable", addMeasure);
}

function addMeasure(typed: string, earlier: readonly string[] = []): string[] {
  const path = typed.trim().replace(/\[(\d+)\]/g, ".$1");
  const [start] = path.split(".");
  if (MEASURABLE.includes(start)) return [...new Set([...earlier, path])];
  throw new InvalidArgumentError(`It has an ${unknownName("start", start, MEASURABLE)}`);
}

/** Asked before a long sweep, so as not to work in vain. */
export async function demandWritablePage({ html }: SummaryOptions): Promise<void> {
  if (html === undefined) return;
  const found = await stat(html).catch(() => undefined);
  if (found && !found.isFile()) failure(html, "written")("it is not a file.");
  await demandNotAmong(html);
  await demandNotSource(html, "sweep's page", PAGE_MARK);
}

/** Prints and writes what was asked for. */
export async function deliverSummary(
  tally: Tally,
  origin: Origin,
  options: SummaryOptions,
): Promise<void> {
  const summary = summarise(tally);
  if (options.csv) await printInTurn(summaryAsCsv(summary));
  else if (options.summary) await printInTurn(summaryAsTable(summary, origin.title));
  if (options.csv) for (const note of summary.notes) tell(note);
  if (options.html !== undefined) await writeUserFile(options.html, summaryAsHtml(summary, origin));
}
