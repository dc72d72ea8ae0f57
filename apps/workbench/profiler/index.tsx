import type { SystemReport } from "tickloom";
import { describeRun, describeSerial } from "tickloom/io/measure";
import { SERIES } from "../tools/colours.ts";
import { bytes, count, milliseconds } from "../tools/format.ts";
import { renderLive } from "../tools/live.ts";
import { Plot } from "../tools/plot.tsx";
import type { Workbench } from "../workbench.ts";
import { Meter, type Sample } from "./meter.ts";

const GAUGES = [
  ["frame", "Frame", milliseconds],
  ["tick", "Tick", milliseconds],
  ["drawCalls", "Draw calls", count],
  ["entities", "Entities", count],
  ["history", "History", bytes],
] as const;

/** Samples over which a step's time is averaged for the table, so that its rows keep still. */
const RECENT = 12;
/** Samples across a plot at first. It fits more as they come. */
const LEAST_SHOWN = 16;

export function addProfiler(bench: Workbench): void {
  bench.addPanel({
    id: "profiler",
    title: "Profiler",
    dock: "bottom",
    mount(element) {
      const meter = new Meter(bench.game);
      let remove: (() => void) | undefined;
      // With the tools shut, a game pays nothing for them.
      function follow(): void {
        if (bench.isOpen === (remove !== undefined)) return;
        meter.stop();
        remove?.();
        remove = bench.isOpen ? bench.addIo(meter) : undefined;
      }
      bench.changed.listen(follow);
      follow();
      renderLive(bench, element, () => <Profiler samples={meter.samples} />);
    },
  });
}

function Profiler({ samples }: { samples: readonly Sample[] }) {
  const version = samples.at(-1);
  const length = Math.max(LEAST_SHOWN, samples.length);
  const shared = { first: 0, last: length - 1, fromZero: true, version };
  /** With the latest at the right edge. */
  const history = (read: (sample: Sample) => number | null) => [
    ...new Array<null>(length - samples.length).fill(null),
    ...samples.map(read),
  ];
  const steps = averageSteps(samples);
  const reports = samples.findLast(({ tick }) => tick !== null)?.reports;
  // Over the same samples as the table, which then adds up to it.
  const tickTime = steps.length > 0 ? steps.reduce((sum, [, time]) => sum + time, 0) : undefined;
  const series = steps.slice(0, SERIES.length).map(([step], index) => ({
    colour: SERIES[index],
    values: history((sample) => sample.steps.get(step) ?? null),
  }));

  return (
    <div class="wb-profiler">
      {GAUGES.map(([key, title, format]) => {
        const value = key === "tick" ? tickTime : samples.at(-1)?.[key];
        const values = history((sample) => sample[key]);
        return (
          <div class="wb-gauge" key={key}>
            <div class="tl-stat">
              {title}
              <b>{value === undefined ? "–" : format(value)}</b>
            </div>
            <Plot {...shared} label={`Plot of ${title}`} series={[{ colour: SERIES[0], values }]} />
          </div>
        );
      })}
      <div class="wb-steps">
        {steps.length === 0 && <p class="wb-empty">Play, to time each system.</p>}
        <table aria-label="Time per system">
          <tbody>
            {steps.map(([step, time], index) => (
              <tr key={step} style={{ "--share": time / steps[0][1] || 0, "--hue": SERIES[index] }}>
                <th scope="row">
                  {step}
                  <HowItRan report={reports?.get(step)} />
                </th>
                <td>{milliseconds(time)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="wb-steps-plot">
        <Plot {...shared} label="Plot of the slowest systems" series={series} />
      </div>
    </div>
  );
}

function HowItRan({ report }: { report: SystemReport | undefined }) {
  if (!report) return null;
  const notes = report.warning ? [report.warning] : describeSerial(report);
  if (notes.length === 0) return <small>{describeRun(report)}</small>;
  return (
    <details>
      <summary>{describeRun(report)}</summary>
      {notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </details>
  );
}

/** Milliseconds a tick for each step, the slowest first. */
function averageSteps(samples: readonly Sample[]): [step: string, time: number][] {
  const recent = samples.filter(({ tick }) => tick !== null).slice(-RECENT);
  const times = new Map<string, number>();
  for (const [step, time] of recent.flatMap(({ steps }) => [...steps])) {
    times.set(step, (times.get(step) ?? 0) + time / recent.length);
  }
  return [...times].sort((a, b) => b[1] - a[1]);
}
