import { Command, InvalidArgumentError, Option } from "commander";
import { type Backend, readScene, type SceneData, type Threads } from "tickloom";
import {
  type BenchReport,
  compareReports,
  formatCount,
  parseReport,
  reportAsCsv,
  reportAsHtml,
} from "tickloom/io/measure";
import { enginePath } from "../../../io/node/paths.ts";
import { asTable } from "../bench/as-text.ts";
import { survey } from "../bench/survey.ts";
import { demandNotAmong, failure, host, readUserFile, writeUserFile } from "../host.ts";
import { backendOption, jsonOption, seedOption, threadsOption, wholeNumber } from "../options.ts";
import { keepLogsOffOutput, print, printJson, tell } from "../output.ts";
import { readScript } from "../play.ts";
import { withStatusLine } from "../progress.ts";

/** What is measured when no scene is named: this machine, on the engine's own kernel. */
const BOUNCING_BODIES: SceneData = {
  name: "Bouncing bodies",
  plugins: ["ballistics"],
  resources: { Gravity: { y: -9.8 }, Bounds: { left: -50, right: 50, bottom: 0 } },
  prefabs: {
    body: {
      components: {
        Position: { x: { between: [-50, 50] }, y: { between: [1, 100] } },
        Velocity: { x: { between: [-10, 10] } },
        Ballistic: {},
      },
    },
  },
  entities: [{ prefab: "body", count: 1000, pool: true }],
};

interface BenchOptions {
  readonly prefab?: string;
  readonly counts?: number[];
  readonly hz: number;
  readonly ticks: number;
  readonly warmUp: number;
  readonly seed?: number;
  readonly backend: Backend;
  readonly threads?: Threads;
  readonly input?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly html?: string;
  readonly save?: string;
  readonly compare?: string;
}

export function benchCommand(): Command {
  return new Command("bench")
    .description("measures a scene at growing entity counts, and finds how many fit a frame")
    .argument("[scene]", "a *.scene.json or *.scene.ts; without one, bouncing bodies")
    .option("--prefab <name>", 'what to multiply; by default, every entry with a "count"')
    .option("--counts <list>", "measures these counts, such as 1000,5e4, and no others", countList)
    .option("--hz <rate>", "the rate that a tick must fit", wholeNumber(10_000, 1), 60)
    .option("--ticks <n>", "ticks to time at each count", wholeNumber(10_000_000, 1), 200)
    .option("--warm-up <n>", "ticks to run before those", wholeNumber(), 60)
    .addOption(seedOption())
    .addOption(backendOption())
    .addOption(threadsOption())
    .option("--input <file>", "an input script, played at each count")
    .addOption(jsonOption())
    .addOption(new Option("--csv", "prints a row for each count").conflicts("json"))
    .option("--html <file>", "also writes a page with plots")
    .option("--save <file>", "also writes the report as JSON, for --compare")
    .option("--compare <file>", "shows the changes from a saved report")
    .action(bench);
}

function countList(typed: string): number[] {
  // "10,000" would otherwise be read as 10 and 0.
  if (/,0/.test(typed)) throw new InvalidArgumentError("Commas separate counts. Write 10_000.");
  const counts = typed.split(",").map((count) => wholeNumber(undefined, 1)(count.trim()));
  return [...new Set(counts)].sort((a, b) => a - b);
}

async function readReport(path: string): Promise<BenchReport> {
  return parseReport(enginePath(path), await readUserFile(path));
}

async function bench(path: string | undefined, options: BenchOptions): Promise<void> {
  const { prefab, counts, ticks, warmUp, seed, backend, threads, input, html, save } = options;
  if (options.csv) keepLogsOffOutput();
  if (html !== undefined && save !== undefined && enginePath(html) === enginePath(save)) {
    failure(save, "written")("--html has the same name. Choose another.");
  }
  const saved = options.compare === undefined ? undefined : await readReport(options.compare);
  const script = await readScript(input);
  const scene = await readScene(path === undefined ? BOUNCING_BODIES : enginePath(path), host);
  for (const output of [html, save]) if (output !== undefined) await demandNotAmong(output);
  const settings = { prefab, counts, ticks, warmUp, seed, backend, threads, script };
  const report = await withStatusLine((show) => {
    const onCount = (count: number) => show(`measuring ${formatCount(count)}`);
    return survey(scene, { ...settings, hertz: options.hz, onCount });
  });

  const comparison = saved && compareReports(report, saved);
  if (options.json) printJson({ ...report, comparison });
  else if (!options.csv) print(asTable(report, comparison));
  else {
    print(reportAsCsv(report, comparison));
    for (const note of [...report.notes, ...(comparison?.notes ?? [])]) tell(note);
  }
  if (save !== undefined) await writeUserFile(save, `${JSON.stringify(report, undefined, 2)}\n`);
  if (html !== undefined) await writeUserFile(html, reportAsHtml(report, saved));
}
