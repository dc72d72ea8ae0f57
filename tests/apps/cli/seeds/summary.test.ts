import { Random } from "tickloom";
import { describe, expect, test } from "vitest";
import { summaryAsCsv } from "../../../../apps/cli/seeds/summary/as-csv.ts";
import { summaryAsHtml } from "../../../../apps/cli/seeds/summary/as-html.ts";
import { summaryAsTable } from "../../../../apps/cli/seeds/summary/as-table.ts";
import { MOST_BINS } from "../../../../apps/cli/seeds/summary/histogram.ts";
import { criticalT, wilsonInterval } from "../../../../apps/cli/seeds/summary/intervals.ts";
import { summarise } from "../../../../apps/cli/seeds/summary/summary.ts";
import { Tally } from "../../../../apps/cli/seeds/summary/tally.ts";

/** Their seeds count from 1. */
function tallyOf(reports: object[], measures?: string[]) {
  const tally = new Tally(measures);
  for (const [index, report] of reports.entries()) {
    tally.add({ seed: index + 1, status: "stopped", ...report });
  }
  return tally;
}
const summaryOf = (reports: object[], measures?: string[]) => summarise(tallyOf(reports, measures));
const ending = (...outcomes: unknown[]) => outcomes.map((outcome) => ({ outcome }));
const ORIGIN = { title: "game.scene.json", command: "tickloom run" };

test("the order of keys splits neither a variant nor an outcome", () => {
  const { variants, outcomes } = summaryOf([
    { vary: { a: 1, b: 2 }, outcome: { state: "Won", by: "west" } },
    { vary: { b: 2, a: 1 }, outcome: { by: "west", state: "Won" } },
  ]);
  expect(variants).toEqual([{ a: 1, b: 2 }]);
  expect(outcomes).toMatchObject([{ name: "by=west state=Won", rows: [{ count: 2 }] }]);
});

describe("intervals", () => {
  test.each([
    [1, 12.7062],
    [2, 4.3027],
    [3, 3.1824],
    [4, 2.7764],
    [9, 2.2622],
    [30, 2.0423],
    [49, 2.0096],
    [50, 2.0086],
    [120, 1.9799],
    [1e9, 1.96],
  ])("Student's t with %d degrees of freedom is %d, as in the tables", (freedom, t) => {
    expect(criticalT(freedom)).toBeCloseTo(t, 4);
  });

  // The usual worked examples of the score interval.
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [20, 20, 0.8389, 1],
  ])("Wilson's for %d of %d is %d to %d", (count, runs, low, high) => {
    expect(wilsonInterval(count, runs)).toEqual({
      low: expect.closeTo(low, 4),
      high: expect.closeTo(high, 4),
    });
  });

  test("Student's sleep data give the known interval, also far from 0", () => {
    const gains = [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4];
    for (const base of [0, 1e9]) {
      const [row] = summaryOf(ending(...gains.map((gain) => base + gain))).numbers[0].rows;
      expect(row.mean - base).toBeCloseTo(1.58, 5);
      expect(row.interval.low - base).toBeCloseTo(0.700114, 5);
      expect(row.interval.high - base).toBeCloseTo(2.459886, 5);
      expect([row.least.seed, row.most.seed]).toEqual([5, 9]);
    }
  });

  test("about 95 in 100 hold the true mean", () => {
    const random = new Random(1);
    const sweeps = Array.from({ length: 1000 }, () => {
      const draws = Array.from({ length: 8 }, () => random.float() + random.float());
      return summaryOf(ending(...draws)).numbers[0].rows[0].interval;
    });
    const held = sweeps.filter(({ low, high }) => low < 1 && 1 < high).length;
    expect(Math.abs(held - 950)).toBeLessThan(20);
  });

  test("a number that is 0 or 1 is a share, and one run has no interval", () => {
    const [won] = summaryOf(ending({ won: 1 }, { won: 0 }, { won: 0 })).numbers;
    expect(won).toMatchObject({ method: "wilson", rows: [{ interval: wilsonInterval(1, 3) }] });
    expect(summaryOf(ending(7)).numbers[0].rows[0].interval).toBeUndefined();
  });
});

describe("a summary", () => {
  const counts = ({ outcomes }) =>
    Object.fromEntries(outcomes.map(({ name, rows }) => [name, rows.map(({ count }) => count)]));

  test("counts each variant's outcomes by their words, or else their status", () => {
    const summary = summaryOf([
      { vary: { a: 1 }, outcome: { state: "Won", score: 3 } },
      { vary: { a: 1 }, outcome: { state: "Won", score: 5 } },
      { vary: { a: 1 }, status: "running", outcome: null },
      { vary: { a: 2 }, outcome: "(running)" },
      { vary: { a: 2 }, status: "failed" },
    ]);
    expect(counts(summary)).toEqual({
      "state=Won": [2, 0],
      "(running)": [1, 0],
      '"(running)"': [0, 1],
      "(failed)": [0, 1],
    });
    expect(summary).toMatchObject({ runs: 5, failures: 1, paths: ["a"] });
    expect(summary.numbers).toMatchObject([{ name: "outcome.score", rows: [{ mean: 4 }] }]);
  });

  test("takes an event that did not happen as 0, and any other missing number as missing", () => {
    const hit = { events: { Hit: 6 }, named: { "a.b": { At: { xy: [2, "NaN"] } } } };
    const reports = [{ events: {} }, hit, { events: {} }, { vary: { a: 1 }, events: {} }];
    expect(summaryOf(reports, ["events", "named.a.b"]).numbers).toMatchObject([
      {
        name: "events.Hit",
        rows: [
          { runs: 3, mean: 2, least: { value: 0, seed: 1 } },
          { runs: 1, mean: 0 },
        ],
      },
      { name: "named.a.b.At.xy.0", rows: [{ runs: 1, mean: 2 }] },
    ]);
  });

  test("doubts a mistyped measure at the first run, and refuses it at the end", () => {
    const tally = new Tally(["outcome.scroe"]);
    const line = { seed: 1, status: "stopped", outcome: { score: 1 } };
    expect(tally.add(line)).toEqual([expect.stringContaining('Did you mean "score"?')]);
    expect(tally.add(line)).toEqual([]);
    expect(() => tally.demandMeasured()).toThrow(/outcome.scroe: .*Did you mean "score"/);
  });

  test("does not grow with the runs, and loses none", () => {
    const random = new Random(2);
    const draws = Array.from({ length: 20_000 }, () => random.float() ** -3 - 5);
    const tally = tallyOf([...ending(...draws), { status: "failed" }]);
    expect(JSON.stringify(tally.totals).length).toBeLessThan(3000);
    const summary = summarise(tally);
    expect(counts(summary)).toMatchObject({ "(other)": [20_000 - 24], "(failed)": [1] });
    const { width, counts: bins } = summary.numbers[0].rows[0].histogram;
    expect(Object.keys(bins).length).toBeLessThanOrEqual(MOST_BINS);
    for (const [bin, count] of Object.entries(bins)) {
      expect(draws.filter((draw) => Math.floor(draw / width) === Number(bin))).toHaveLength(count);
    }
  });

  test.each([[[0, 0]], [[5]], [[1e300, -1e300]], [[1e-300, 2e-300]], [[2 ** 60, 2 ** 60]]])(
    "plots %j",
    (values) => {
      expect(summaryAsHtml(summaryOf(ending(...values)), ORIGIN)).not.toMatch(/NaN|undefined/);
    },
  );

  test("is a table, with as many digits as its intervals bear", () => {
    const reports = [3, 4, 8, 4].map((outcome) => ({
      vary: { "resources.Gravitation.y": -5 },
      outcome,
    }));
    expect(summaryAsTable(summaryOf(reports), "game").split("\n").slice(0, -2)).toEqual([
      "game: 4 runs",
      "",
      "outcome  Gravitation.y  runs  share    95% interval  first seed",
      "4                   -5     2  50.0%  15.0% to 85.0%           2",
      "3                   -5     1  25.0%   4.6% to 69.9%           1",
      "8                   -5     1  25.0%   4.6% to 69.9%           3",
      "",
      "number   Gravitation.y  runs  mean  95% interval  deviation  least (seed)  most (seed)",
      "outcome             -5     4   4.8    1.2 to 8.3        2.2         3 (1)        8 (3)",
    ]);
  });
});

describe("a user's text stays text", () => {
  const ODD = '=1+1;=2\t@a,"<script>é\x1b[2J\n-3';
  const summary = summaryOf([{ vary: { [ODD]: ODD }, outcome: { [ODD]: 1, word: ODD } }]);

  test("in the spreadsheet", () => {
    const csv = summaryAsCsv(summary);
    expect(csv).toMatch(/^\uFEFF[^;\t]*$/);
    const rows = csv.split("\n").map((row) => row.match(/(?<=^|,)("([^"]|"")*"|[^,]*)/g));
    expect(rows.map((cells) => cells.length)).toEqual([14, 14, 14]);
    for (const cell of rows.flat()) expect(cell).not.toMatch(/^"?[=+@-]/);
  });

  test("in the page", () => {
    const page = summaryAsHtml(summary, { title: ODD, command: ODD });
    expect(page).not.toContain("<script");
    expect(page).toContain("&#60;script&#62;é");
  });

  test("on the terminal", () => {
    expect(summaryAsTable(summary, ODD).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  });
});
