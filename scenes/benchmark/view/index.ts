import { messageOf } from "tickloom";
import { defineView, el, setText } from "tickloom/io/browser";
import {
  crowdOf,
  describeFit,
  fitOf,
  formatCount,
  type SweepPlan,
  sweep,
} from "tickloom/io/measure";
import { deviceOf, measureFrames, type Row } from "./measure.ts";
import { plotOf, tableOf } from "./results.ts";
import "./benchmark.css";

const PLAN: SweepPlan = { from: 1000, to: 3_000_000, hertz: 60 };
const SOFTWARE_WARNING =
  "This browser draws in software, on the processor. These figures say nothing about frame rates on a GPU.";

export default defineView((stage) => {
  const device = deviceOf(stage);
  const best = el("b", {}, "–");
  const status = el("p", { role: "status" }, "Adds sprites until a frame takes too long.");
  const button = el("button", { className: "tl-button tl-primary" }, "Start");
  const results = el("div", { className: "benchmark-results" });
  let running: AbortController | undefined;

  function show(rows: readonly Row[]): void {
    const fit = fitOf(rows, PLAN.hertz);
    setText(best, rows.length > 0 ? describeFit(fit) : "–");
    results.replaceChildren(plotOf(rows, PLAN), tableOf(rows, fit.fits));
  }

  async function measureAll(signal: AbortSignal): Promise<void> {
    const crowd = crowdOf(stage.scene);
    if (!crowd) throw new Error('No entry of the scene has a "count" to sweep.');
    const rows: Row[] = [];
    show(rows);
    const points = sweep(PLAN, (count) => {
      setText(status, `Measuring ${formatCount(count)} sprites…`);
      return measureFrames(stage, crowd, count, signal);
    });
    for await (const row of points) {
      rows.push(row);
      show(rows);
    }
  }

  button.onclick = async () => {
    if (running) return running.abort();
    const { scene } = stage;
    const { paused } = stage.engine;
    running = new AbortController();
    const signal = AbortSignal.any([running.signal, stage.signal]);
    setText(button, "Stop");
    let ending: string;
    try {
      await measureAll(signal);
      ending = `Done, on a canvas of ${stage.canvas.width} by ${stage.canvas.height} pixels.`;
    } catch (thrown) {
      ending = signal.aborted ? "Stopped." : `Stopped. ${messageOf(thrown)}`;
    }
    await stage.open(scene);
    stage.engine.paused = paused;
    running = undefined;
    setText(status, ending);
    setText(button, "Run again");
  };

  show([]);
  stage.root.append(
    el(
      "div",
      { className: "tl-panel tl-centre benchmark" },
      el(
        "header",
        {},
        el("div", { className: "tl-stat" }, `Sprites at ${PLAN.hertz} Hz`, best),
        status,
        button,
      ),
      results,
      device.isSoftware && el("p", { className: "benchmark-warning" }, SOFTWARE_WARNING),
      el("p", { className: "tl-muted benchmark-device" }, device.name),
    ),
  );
});
