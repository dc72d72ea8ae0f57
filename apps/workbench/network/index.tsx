import type { Lobby } from "tickloom/io/lobby";
import { SERIES } from "../tools/colours.ts";
import { count, milliseconds } from "../tools/format.ts";
import { renderLive } from "../tools/live.ts";
import { Plot } from "../tools/plot.tsx";
import type { Workbench } from "../workbench.ts";
import { HISTORY, NetworkMeter, type Sample } from "./meter.ts";

const rate = (value: number) => `${count(Math.round(value))}/s`;

const GAUGES = [
  ["ping", "Ping", milliseconds],
  ["rollbacks", "Rollbacks", rate],
  ["rerunTicks", "Ticks re-run", rate],
  ["bytesSent", "Bytes sent", rate],
] as const;

/** `scale` turns a setting into the number on its slider. */
const SLIDERS = [
  { key: "latency", title: "Latency", most: 250, scale: 1, unit: "ms" },
  { key: "jitter", title: "Jitter", most: 100, scale: 1, unit: "ms" },
  { key: "loss", title: "Loss", most: 50, scale: 100, unit: "%" },
] as const;

/** Only a game that can go online gets the panel. */
export function addNetwork(bench: Workbench): void {
  const { game } = bench;
  const stop = game.onFrame(() => {
    const { lobby } = game;
    if (!lobby) return;
    stop();
    bench.addPanel({
      id: "network",
      title: "Network",
      dock: "bottom",
      mount(element) {
        const meter = new NetworkMeter();
        game.onFrame(() => meter.read(lobby.session, performance.now()));
        renderLive(bench, element, () => <Network lobby={lobby} samples={meter.samples} />);
      },
    });
  });
}

function Network({ lobby, samples }: { lobby: Lobby; samples: readonly Sample[] }) {
  const { lag, session } = lobby;
  const latest = samples.at(-1);
  const blanks = new Array<null>(HISTORY - samples.length).fill(null);
  return (
    <div class="wb-network">
      <fieldset>
        <legend>Lag to add, each way</legend>
        {SLIDERS.map(({ key, title, most, scale, unit }) => (
          <label key={key}>
            {title}
            <input
              type="range"
              max={most}
              value={lag[key] * scale}
              onInput={({ currentTarget }) => {
                lag[key] = currentTarget.valueAsNumber / scale;
              }}
            />
            <span>{`${Math.round(lag[key] * scale)} ${unit}`}</span>
          </label>
        ))}
      </fieldset>
      {GAUGES.map(([key, title, format]) => {
        const value = latest?.[key] ?? null;
        const values = [...blanks, ...samples.map((sample) => sample[key])];
        const series = [{ colour: SERIES[0], values }];
        const range = { first: 0, last: HISTORY - 1, fromZero: true };
        return (
          <div class="wb-gauge" key={key}>
            <div class="tl-stat">
              {title}
              <b>{value === null ? "–" : format(value)}</b>
            </div>
            <Plot {...range} label={`Plot of ${title}`} series={series} version={latest} />
          </div>
        );
      })}
      <p class="tl-muted">
        {session
          ? `${count(session.rollbacks)} rollbacks so far. Input is delayed by ${session.delay} ticks, and confirmed up to tick ${session.confirmedTick}.`
          : "Press Play online, and open the room's link in a second window."}
      </p>
    </div>
  );
}
