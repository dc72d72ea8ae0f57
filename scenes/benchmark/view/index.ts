import { messageOf } from "tickloom";
import { defineView, el, menu, setText } from "tickloom/io/browser";
import {
  type BenchReport,
  compareReports,
  crowdOf,
  describeFit,
  fitOf,
  formatCount,
  type SweepPlan,
  sweep,
} from "tickloom/io/measure";
import { download, readReport } from "./files.ts";
import { deviceOf, measureFrames, type Row } from "./measure.ts";
import { reportOf, SOFTWARE_WARNING } from "./report.ts";
import { plotOf, tableOf } from "./results.ts";
import "./benchmark.css";

const PLAN: SweepPlan = { from: 1000, to: 3_000_000, hertz: 60 };

export default defineView((stage) => {
  let running: AbortController | undefined;
  let rows: Row[] = [];
  /** Of the rows, once their survey has ended. */
  let report: BenchReport | undefined;
  /** The one to compare with. */
  let saved: BenchReport | undefined;

  const device = deviceOf(stage);
  const best = el("b", {}, "–");
  const status = el("p", { role: "status" }, "Adds sprites until a frame takes too long.");
  const startButton = el("button", { className: "tl-button tl-primary", onclick: run }, "Start");
  const results = el("div", { className: "benchmark-results" });
  const notes = el("div", { className: "benchmark-notes", "aria-live": "polite" });
  const saveButtons = (["json", "csv", "html"] as const).map((format) =>
    el(
      "button",
      { className: "tl-button", onclick: () => report && download(format, report, saved) },
      `Save ${format.toUpperCase()}`,
    ),
  );
  const compareButton = el(
    "button",
    { className: "tl-button", onclick: toggleComparing },
    "Compare…",
  );

  function show(): void {
    const fit = fitOf(rows, PLAN.hertz);
    const comparison = report && saved && compareReports(report, saved);
    setText(best, rows.length > 0 ? describeFit(fit) : "–");
    results.replaceChildren(plotOf(rows, PLAN, saved), tableOf(rows, fit.fits, comparison));
    for (const button of saveButtons) button.disabled = !report;
    compareButton.ariaPressed = String(saved !== undefined);
    showNotes(saved ? [headlineOf(saved), ...(comparison?.notes ?? [])] : []);
  }

  function showNotes(lines: readonly string[]): void {
    notes.replaceChildren(
      ...lines.map((line) => el("p", { className: "benchmark-warning" }, line)),
    );
  }

  function toggleComparing(): void {
    if (saved) {
      saved = undefined;
      show();
      return;
    }
    const input = el("input", { type: "file", accept: ".json,application/json" });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      try {
        saved = await readReport(file);
        show();
      } catch (error) {
        showNotes([messageOf(error)]);
      }
    };
    input.click();
  }

  async function measureAll(signal: AbortSignal): Promise<void> {
    const crowd = crowdOf(stage.scene);
    if (!crowd) throw new Error('No entry of the scene has a "count" to raise.');
    rows = [];
    report = undefined;
    show();
    const points = sweep(PLAN, (count) => {
      setText(status, `Measuring ${formatCount(count)} sprites…`);
      return measureFrames(stage, crowd, count, signal);
    });
    try {
      for await (const row of points) {
        rows.push(row);
        show();
      }
    } finally {
      // What was measured before a stop is worth keeping too.
      if (rows.length > 0) report = reportOf(stage, crowd, rows, PLAN.hertz);
    }
  }

  async function run(): Promise<void> {
    if (running) return running.abort();
    const { scene } = stage;
    const { paused } = stage.engine;
    running = new AbortController();
    const signal = AbortSignal.any([running.signal, stage.signal]);
    setText(startButton, "Stop");
    let ending: string;
    try {
      await measureAll(signal);
      ending = `Done, on a canvas of ${stage.canvas.width} by ${stage.canvas.height} pixels.`;
    } catch (thrown) {
      const cause = signal.aborted ? "" : ` ${messageOf(thrown)}`;
      ending = `Stopped.${cause}`;
      report?.notes.push(`The survey was stopped before its end.${cause}`);
    }
    await stage.open(scene);
    stage.engine.paused = paused;
    running = undefined;
    setText(status, ending);
    setText(startButton, "Run again");
    show();
  }

  show();
  stage.root.append(
    el(
      "div",
      { className: "tl-panel tl-centre benchmark" },
      el(
        "header",
        {},
        el("div", { className: "tl-stat" }, `Sprites at ${PLAN.hertz} Hz`, best),
        status,
        startButton,
      ),
      results,
      el("div", { className: "tl-row benchmark-files" }, ...saveButtons, compareButton),
      notes,
      device.isSoftware && el("p", { className: "benchmark-warning" }, SOFTWARE_WARNING),
      el("p", { className: "tl-muted benchmark-device" }, device.name),
    ),
  );
  menu(stage, stage.root);
});

function headlineOf({ date, fit }: BenchReport): string {
  return `In the saved report of ${date.slice(0, 10)}, ${describeFit(fit)} fit ${fit.hertz} Hz.`;
}
