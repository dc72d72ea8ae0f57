import { Finished, Match } from "tickloom/components/football";
import { el, type Stage, setText } from "tickloom/io/browser";
import { kitOf } from "../look/style.ts";
import { type Pair, type Totals, totalsOf } from "./totals.ts";

/** The match that is being watched, or 0 for all of them. */
export type Focus = () => number;

const SIDES = ["west", "east"] as const;

export function createScoreboard(stage: Stage, focus: Focus): HTMLElement {
  const names = SIDES.map((side) => el("span", { className: `team ${side}` }));
  const score = el("b", { className: "score" });
  const clock = el("span", { className: "clock" });
  stage.onFrame(() => {
    const { world } = stage.engine;
    const match = focus();
    SIDES.forEach((side, index) => {
      const { name, shirt } = kitOf(world, match, side);
      setText(names[index], match ? name : `${name} goals`);
      stage.root.style.setProperty(`--${side}`, shirt);
    });
    setText(score, totalsOf(world, match).goals.map(format).join(" – "));
    const timed = match || world.query(Match)[0];
    const seconds = Math.floor(world.get(timed, Match).ticksPlayed / world.scene.tickRate);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(clock, world.has(timed, Finished) ? "Full time" : time);
  });
  return el("div", { className: "scoreboard" }, names[0], score, names[1], clock);
}

interface Figure {
  readonly label: string;
  readonly unit?: string;
  read(totals: Totals): Pair;
}

const FIGURES: readonly Figure[] = [
  {
    label: "Possession",
    unit: "%",
    read({ possessionTicks: [west, east] }) {
      const share = west + east > 0 ? percent(west, west + east) : 50;
      return [share, 100 - share];
    },
  },
  { label: "Shots", read: ({ shots }) => shots },
  { label: "Saves", read: ({ saves }) => saves },
  { label: "Passes", read: ({ passes }) => passes },
  {
    label: "Accuracy",
    unit: "%",
    read: ({ passes, completedPasses: done }) => [
      percent(done[0], passes[0]),
      percent(done[1], passes[1]),
    ],
  },
  { label: "Tackles", read: ({ tackles }) => tackles },
];

export function createStatistics(stage: Stage, focus: Focus): HTMLElement {
  const cells = FIGURES.map(createCell);
  stage.onFrame(() => {
    const totals = totalsOf(stage.engine.world, focus());
    for (const { show } of cells) show(totals);
  });
  return el("div", { className: "statistics" }, ...cells.map(({ element }) => element));
}

function createCell({ label, unit = "", read }: Figure) {
  const values = SIDES.map(() => el("b"));
  const bar = el("i");
  const element = el(
    "div",
    { "data-figure": label },
    values[0],
    el("span", {}, label),
    values[1],
    bar,
  );
  function show(totals: Totals): void {
    const [west, east] = read(totals);
    setText(values[0], format(west) + unit);
    setText(values[1], format(east) + unit);
    bar.style.setProperty("--share", `${west + east > 0 ? percent(west, west + east) : 50}%`);
  }
  return { element, show };
}

function percent(part: number, whole: number): number {
  return whole > 0 ? Math.round((100 * part) / whole) : 0;
}

const numbers = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function format(count: number): string {
  return count < 10_000 ? String(count) : numbers.format(count);
}
