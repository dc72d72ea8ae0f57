import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { useBuiltPackage } from "./built.ts";

const { project } = useBuiltPackage();

const ODD_NAME = '=1+1;"<script>é';
const HIVE = "hive.scene.json";

/** A user's game, whose system is `body`. It starts on line 4. */
const game = (body = "", scene = {}) =>
  project({
    "hive.ts": `import * as t from "tickloom";
const Bee = t.defineComponent("Bee", { load: t.array(t.f64(), 16) });
function run(world: t.World): void {
  ${body}
}
export default t.definePlugin({
  name: "hive", components: [Bee], update: [t.defineSystem({ name: ${JSON.stringify(ODD_NAME)}, run })],
});`,
    [HIVE]: {
      name: ODD_NAME,
      plugins: ["./hive.ts"],
      input: { go: ["KeyD"] },
      prefabs: { bee: { components: { Bee: {} } } },
      entities: [{ name: "queen" }, { prefab: "bee", count: 200, pool: true }],
      ...scene,
    },
  });
const QUICKLY = ["--ticks", "5", "--warm-up", "2"];
const linesOf = (text: string) => text.trimEnd().split("\n");

describe.concurrent("bench", () => {
  test("finds the count that fits, and the system that takes the time", async () => {
    // The game takes over the clock, so that the figures are exact: 0.01 ms for each bee.
    const { tickloom } = game(`const clock = performance as { at?: number; now(): number };
      clock.now = () => clock.at ?? 0;
      clock.at = clock.now() + world.query(Bee).length / 100;`);
    const done = await tickloom("bench", HIVE, ...QUICKLY, "--json");
    const { version, crowd, rows, fit } = JSON.parse(done.stdout);
    expect([version, crowd, fit]).toEqual([1, ["bee"], { hertz: 60, fits: 1600, misses: 1700 }]);
    expect(rows[2]).toMatchObject({ count: 1000, entities: 1001, ticks: 5, median: 10, p99: 10 });
    expect(rows[2].systems[0]).toEqual({ name: ODD_NAME, mean: 10 });
  });

  test("counts the bytes of each entity, and keeps names and logs out of harm in CSV", async () => {
    const { tickloom } = game('console.log("buzz");');
    const done = await tickloom("bench", HIVE, ...QUICKLY, "--counts", "2e5,10", "--csv");
    const [headings, ...rows] = linesOf(done.stdout);
    expect(headings).toMatch(/^\uFEFFcount,entities,ticks,median_ms,p99_ms,load_ms,bytes,fits,/);
    expect(headings).toContain(',"ms in =1+1 ""<script>é"');
    const figures = rows.map((row) => row.split(",").map(Number));
    expect(figures.map(([count]) => count)).toEqual([10, 200_000]);
    // Sixteen doubles, and a little for the engine's own columns.
    expect(figures[1][6]).toBeGreaterThan(128);
    expect(figures[1][6]).toBeLessThan(170);
  });

  test("with no scene, saves a report and compares with it, in a table and a page", async () => {
    const { tickloom, folder, write } = project({});
    const bench = (...more: string[]) => tickloom("bench", ...QUICKLY, "--counts=1e5", ...more);
    expect((await bench("--save", "old.json")).stdout).toMatch(/\nmoveBodies +[\d.]+ +\d+%\n/);
    const old = JSON.parse(readFileSync(join(folder, "old.json"), "utf8"));
    const rows = [{ ...old.rows[0], bytesPerEntity: old.rows[0].bytesPerEntity * 1000 }];
    write("old.json", `\uFEFF${JSON.stringify({ ...old, rows, scene: ODD_NAME })}\r\n`);

    const { stdout } = await bench("--compare", "old.json", "--html", "out/report.html");
    expect(stdout).toMatch(/\n100,000 +100,000 +5 .* \d+ \(−100%\)\n/);
    expect(stdout).toContain("The saved report has another scene");
    const page = readFileSync(join(folder, "out/report.html"), "utf8");
    expect(page.match(/<svg /g)).toHaveLength(4);
    expect(page).toContain("median, saved");
    expect(page).not.toMatch(/<script|src=|https?:|url\(/);
  });

  test("measures a scene with no crowd as it stands, and plays a short one again", async () => {
    const { tickloom } = game("if (world.tick === 2) world.stop();", { entities: [{}, {}] });
    const { rows, notes } = JSON.parse(
      (await tickloom("bench", HIVE, ...QUICKLY, "--json")).stdout,
    );
    expect(rows).toMatchObject([{ count: 2, ticks: 5 }]);
    expect(notes.join()).toMatch(/as it stands.*--prefab.*stops.*several times/);
  });

  test("keeps what it has measured when a larger count fails", async () => {
    const { tickloom } = game('if (world.entityCount > 500) throw new Error("too many");');
    const { stdout } = await tickloom("bench", HIVE, ...QUICKLY);
    expect(stdout).toMatch(/at least 300\nThe survey ended at 1,000: .*too many/);
  });

  test.each([
    [["--compare", "new.json"], 1, "new.json:1:12: version: this Tickloom reads version 1, not 2"],
    [["--compare", HIVE], 1, "this is not a report"],
    [[HIVE, "--html", HIVE], 1, "this command reads it"],
    [["--prefab", "boddy"], 1, 'Did you mean "body"?'],
    [["--counts", "10,000"], 2, "Write 10_000"],
    [["--ticks", "0"], 2, "from 1"],
  ])("refuses %j", async (args, status, message) => {
    const { tickloom, write } = game();
    write("new.json", { version: 2 });
    const done = await tickloom("bench", ...args);
    expect(done).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
  });
});

describe.concurrent("run --seeds", () => {
  const batch = (seeds: string) => ["run", HIVE, "--ticks=9", "--workers=2", "--seeds", seeds];
  const runsIn = (stdout: string) => linesOf(stdout).map((line) => JSON.parse(line));
  /** Seed 3 is the only one here whose first draw is this. */
  const onSeed3 = (act: string) =>
    `if (world.tick === 1 && world.random.float() === new t.Random(3).float()) { ${act} }`;

  test("gives each seed's own report in order, however long each takes", async () => {
    const { tickloom, write } = game(`if (!world.input.held("go")) return;
      const wait = world.random.integer(0, 9);
      for (const end = Date.now() + wait; Date.now() < end; );
      console.log("buzz");
      world.stop(wait);`);
    write("go.json", { inputs: [{ tick: 4, press: "go" }] });
    const [many, one] = await Promise.all([
      tickloom(...batch("1..80,500"), "--input=go.json"),
      tickloom("run", HIVE, "--ticks=9", "--seed=500", "--input=go.json", "--json"),
    ]);
    const runs = runsIn(many.stdout);
    expect(runs.map(({ seed }) => seed)).toEqual([
      ...Array.from({ length: 80 }, (_, i) => i + 1),
      500,
    ]);
    expect(runs[80]).toEqual({ seed: 500, ...JSON.parse(one.stdout), tick: 4 });
    expect(new Set(runs.map(({ outcome }) => outcome)).size).toBe(10);
    expect([many.status, many.stderr]).toEqual([0, "buzz\n".repeat(81)]);
  });

  test("a run that throws gets its line, and the rest go on", async () => {
    const done = await game(onSeed3('throw new Error("stung");')).tickloom(
      ...batch("1..4"),
      "--json",
    );
    const runs = runsIn(done.stdout);
    expect(runs.map(({ status }) => status)).toEqual(["running", "running", "failed", "running"]);
    expect(runs[2]).toMatchObject({ seed: 3, error: { file: "hive.ts", line: 4, tick: 1 } });
    expect(done.stderr).toMatch(/^1 of 4 runs failed. The first was seed 3: .*stung/);
    expect(done.status).toBe(1);
  });

  test.each([
    ["exits", "process.exit(7);", "it ended with status 7"],
    ["waits forever", 'world.loadScene("./never.scene.ts");', "nothing will ever settle"],
  ])("a worker that %s is an error, after the lines before it", async (_, act, cause) => {
    const { tickloom, write } = game(onSeed3(act));
    write("never.scene.ts", "await new Promise(() => {}); export default {};");
    const done = await tickloom(...batch("1..1000"));
    expect(runsIn(done.stdout).map(({ seed }) => seed)).toEqual([1, 2]);
    expect(done.stderr).toMatch(RegExp(`^The worker that ran seed 3 died: .*${cause}`));
    expect(done.status).toBe(1);
  });

  test.each([
    [["--seeds", "9..1"], "runs upward"],
    [["--seeds", "1..1,000"], "such as 1..1000"],
    [["--seeds", "1..5e9"], "to 4294967295"],
    [["--seeds", "1..3", "--seed", "2"], "cannot be used with"],
    [["--workers", "2"], "needs --seeds"],
  ])("refuses %j", async (args, message) => {
    const done = await game().tickloom("run", HIVE, "--ticks=1", ...args);
    expect(done).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  test("works from source, on a scene with plugins of its own", async () => {
    const args = [
      "run",
      "scenes/examples/rays.scene.json",
      "--ticks=3",
      "--seeds=5..6",
      "--workers=1",
    ];
    const { stdout } = await promisify(execFile)(process.execPath, [
      "apps/cli/from-source.js",
      ...args,
    ]);
    expect(runsIn(stdout)).toMatchObject([5, 6].map((seed) => ({ seed, tick: 3 })));
  });
});
