import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Worker } from "bullmq";
import { describe, expect, type TestContext, test } from "vitest";
import { closedPort, startRedis } from "../../../support/redis.ts";
import { useBuiltPackage } from "../built.ts";
import { diceGame, SCENE } from "./game.ts";

const { project, program, outDir } = useBuiltPackage();

const RUN = ["run", SCENE, "--ticks=5"];
const linesOf = (text: string) => text.split("\n").slice(0, -1);
const runsIn = (text: string) => linesOf(text).map((line) => JSON.parse(line));
const seedsIn = (text: string) => runsIn(text).map(({ seed }) => seed);
const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

/** Keeps a sweep from ending before the test has upset it. Gives a function that lets it end. */
function holdSeed(folder: string, seed: number) {
  const file = join(folder, `hold-${seed}`);
  fs.writeFileSync(file, "");
  return () => fs.rmSync(file);
}

/** Starts commands and servers that end with the test. */
function stage({ onTestFinished, expect }: TestContext) {
  function start(cwd: string, args: string[], output: "pipe" | number = "pipe") {
    const child = spawn(process.execPath, [program, ...args], { cwd, stdio: [null, output] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const seen = { stdout: "", stderr: "" };
    child.stdout?.on("data", (text) => (seen.stdout += text));
    child.stderr.on("data", (text) => (seen.stderr += text));
    const ended = once(child, "close").then(([status]) => ({ status, ...seen }));
    const says = (words: string) =>
      expect.poll(() => seen.stderr, { timeout: 120_000 }).toContain(words);
    return { child, seen, ended, says };
  }

  async function queue(password?: string) {
    const redis = await startRedis(password);
    onTestFinished(redis.stop);
    const option = `--queue=${redis.url}`;
    const keys = () => redis.ask((it) => it.keys("*"));
    const worker = (folder: string) => start(folder, ["worker", option, "--workers=1"]);
    const runner = (folder: string, args: string[], output?: number) =>
      start(folder, [...RUN, option, ...args], output);
    return { redis, keys, worker, runner };
  }

  const until = (isSo: () => unknown) => expect.poll(isSo, { timeout: 120_000 }).toBeTruthy();
  return { start, queue, until };
}

describe.concurrent("on a queue", () => {
  const slow = (wait: number, seeds: number) => [
    `--vary=resources.Dice.wait=${wait}`,
    `--seeds=1..${seeds}`,
  ];

  test("sweeps keep apart, give what one machine gives, and leave nothing", async (context) => {
    const { redis, keys, worker, runner } = await stage(context).queue("p@ss w/rd");
    const { folder, tickloom } = project({
      ...diceGame(),
      "in.json": { inputs: [{ tick: 9, tap: "KeyA" }] },
    });
    const failing = ["--seeds=1..40,7", "--vary=resources.Dice.bad=0,2", "--input=in.json"];
    const dying = ["--seeds=1..500", "--vary=resources.Dice.fatal=0,3"];
    const summed = ["--seeds=1..300", "--vary=resources.Dice.sides=4,20", "--csv"];
    const sweeps = [failing, failing, dying, summed];
    const working = worker(project(diceGame()).folder);
    await working.says("Working for");
    const queued = await Promise.all(sweeps.map((args) => runner(folder, args).ended));
    expect(await keys()).toEqual([]);

    const [first, ...others] = await Promise.all(
      sweeps.slice(1).map((args) => tickloom(...RUN, ...args, "--workers=1")),
    );
    // A busy machine may be slow to answer the first calls.
    const withoutNews = (it) => ({
      ...it,
      stderr: it.stderr.replace(/^(No worker|The worker \S+ has).*\n/gm, ""),
    });
    expect(queued.map(withoutNews)).toEqual([first, first, ...others]);
    expect(queued.map(({ status }) => status)).toEqual([1, 1, 1, 0]);
    expect(linesOf(first.stdout)).toHaveLength(82);
    expect(others[0].stderr).toMatch(/^The worker that ran seed \d+ died: it ended with status 7/);
    // Only the sweep that broke off can be gone on with.
    expect(fs.readdirSync(folder).filter((name) => name.endsWith(".sweep"))).toHaveLength(1);

    working.child.kill("SIGINT");
    const { status, stderr } = await working.ended;
    expect([status, await keys()]).toEqual([0, []]);
    expect(stderr).toContain(`redis://127.0.0.1:${redis.port}`);
    expect(stderr).not.toMatch(/ss.{1,3}w/);
  });

  test("a worker with another game refuses, and a killed one loses nothing", async (context) => {
    const { queue, until } = stage(context);
    const { keys, worker, runner } = await queue();
    const [ours, stale] = [project(diceGame()), project(diceGame(100))];
    const running = runner(ours.folder, slow(10, 300));
    await running.says("No worker is there");
    const other = worker(stale.folder);
    await other.says(`refuses a sweep of ${SCENE}: its copy of the game differs`);
    await running.says("refuses this sweep: its copy of the game differs");

    holdSeed(ours.folder, 300);
    const doomed = worker(ours.folder);
    await until(() => linesOf(running.seen.stdout).length > 50);
    await until(async () => (await keys()).some((key) => key.endsWith(":lock")));
    doomed.child.kill("SIGKILL");
    stale.write("dice.ts", diceGame()["dice.ts"]);
    const { status, stdout } = await running.ended;
    expect([status, seedsIn(stdout)]).toEqual([0, upTo(300)]);
    expect(runsIn(stdout).filter(({ outcome }) => outcome.pips > 6)).toEqual([]);
    expect(other.seen.stderr).toContain("Joined");
  });

  test("it goes on when the server restarts, with old data or with none", async (context) => {
    const { queue, until } = stage(context);
    const { redis, keys, worker, runner } = await queue();
    const { folder } = project(diceGame());
    const letEnd = holdSeed(folder, 500);
    worker(folder);
    const running = runner(folder, slow(10, 500));
    const past = (lines: number) => until(() => linesOf(running.seen.stdout).length > lines);
    await past(20);
    await redis.kill();
    await running.says("is gone");
    await redis.start();
    await running.says("is back");
    await past(150);
    await redis.ask((it) => it.save());
    await past(250);
    await redis.kill();
    await redis.start();
    letEnd();
    const { status, stdout, stderr } = await running.ended;
    expect([status, seedsIn(stdout), await keys()]).toEqual([0, upTo(500), []]);
    expect(stderr.match(/is back/g)).toHaveLength(2);
  });

  test("an interrupted or killed runner goes on where it was, with its summary", async (context) => {
    const { queue, until } = stage(context);
    const { keys, worker, runner } = await queue();
    const { folder, tickloom } = project(diceGame());
    const file = join(folder, "runs.jsonl");
    const written = () => fs.readFileSync(file, "utf8");
    const letEnd = holdSeed(folder, 400);
    worker(folder);
    async function stint(mode: "w" | "a", signal?: NodeJS.Signals) {
      const output = fs.openSync(file, mode);
      const before = written().length;
      const running = runner(folder, [...slow(10, 400), "--html=a.html"], output);
      fs.closeSync(output);
      if (signal)
        await until(() => written().length > before).then(() => running.child.kill(signal));
      return running.ended;
    }

    expect(await stint("w", "SIGINT")).toMatchObject({
      status: 130,
      stderr: expect.stringMatching(/Interrupted after \d+ of 400/),
    });
    expect(await keys()).toEqual([]);
    expect((await stint("w", "SIGKILL")).stderr).toContain("Starting over, since the file");
    expect(await keys()).not.toEqual([]);
    // As the kill leaves it, if it comes in the middle of a save.
    const checkpoint = fs.readdirSync(folder).find((name) => name.endsWith(".sweep"));
    fs.writeFileSync(join(folder, `.${checkpoint}.${randomUUID()}`), "{");
    letEnd();
    expect(await stint("a")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("Going on after"),
    });
    expect([seedsIn(written()), await keys()]).toEqual([upTo(400), []]);
    expect(fs.readdirSync(folder).filter((name) => name.startsWith("."))).toEqual([]);

    await tickloom("summary", "runs.jsonl", "--html=b.html");
    const [a, b] = ["a.html", "b.html"].map(
      (page) => /<dl>.*To watch/s.exec(fs.readFileSync(join(folder, page), "utf8"))[0],
    );
    expect(a).toBe(b);
  });

  test("a reader that stops holds up the workers, and one that leaves ends the sweep", async (context) => {
    const { queue, until } = stage(context);
    const { redis, keys, worker, runner } = await queue();
    const { folder } = project(diceGame());
    worker(folder);
    const running = runner(folder, ["--seeds=1..1e9"]);
    await until(() => running.seen.stdout.length > 1e5);
    running.child.stdout.pause();
    const isIdle = async () => !(await keys()).some((key) => /:(wait|active)$/.test(key));
    await until(async () => (await isIdle()) && (await sleep(500).then(isIdle)));
    expect((await keys()).filter((key) => key.includes(":job-")).length).toBeLessThanOrEqual(8);
    const [events] = (await keys()).filter((key) => key.endsWith(":events"));
    expect(await redis.ask((it) => it.xlen(events))).toBeLessThan(100);
    running.child.stdout.destroy();
    expect([(await running.ended).status, await keys()]).toEqual([0, []]);
    expect(fs.readdirSync(folder).sort()).toEqual([SCENE, "dice.ts"]);
  });

  test("a worker keeps to its folder and its version, whatever a sweep names", async (context) => {
    const { redis, worker, runner } = await stage(context).queue();
    const { folder } = project(diceGame());
    const outside = project({
      "a.scene.ts": 'console.log("LOADED"); export default { entities: [] };',
    });
    const stranger = join(outside.folder, "a.scene.ts");
    fs.symlinkSync(stranger, join(folder, "link.scene.ts"));
    const working = worker(folder);
    await working.says("Working for");
    async function call(version: number, plan: object) {
      const sweep = randomUUID();
      const whole = { version, identity: "", ticks: 1, backend: "simd", vary: [], ...plan };
      await redis.ask(async (it) => {
        await it.set(`tickloom:${sweep}:plan`, JSON.stringify(whole));
        await it.publish("tickloom:calls:0", JSON.stringify({ version, sweep, isOver: false }));
      });
    }
    await redis.ask((it) => it.publish("tickloom:calls:0", "{"));
    for (const scene of [stranger, "../a.scene.ts", "link.scene.ts"]) {
      await call(1, { scene });
      await working.says(`: ${scene} is outside the working directory`);
    }
    await call(1, { scene: 5 });
    await working.says("cannot read the sweep's plan");
    await call(2, {});
    await working.says("version 1 of the queue, and the sweep's has 2");

    const { stdout } = await runner(folder, [`--vary=resources.Dice.next=${stranger}`, "--seeds=1"])
      .ended;
    expect(runsIn(stdout)[0].error.message).toContain("outside the working directory");
    expect(working.seen.stderr).not.toContain("LOADED");
  });

  test("a runner prints nothing that is not the line it asked for", async (context) => {
    const { queue, until } = stage(context);
    const { redis, keys, runner } = await queue();
    const running = runner(project(diceGame()).folder, ["--seeds=1"]);
    await until(async () => (await keys()).some((key) => key.endsWith(":wait")));
    const [, sweep] = (await keys())[0].split(":");
    const results = [{ variant: 0, seed: 1, line: '{"seed":2}', warnings: [] }];
    const faulty = new Worker(sweep, async () => ({ version: 1, results, time: 1 }), {
      connection: { host: "127.0.0.1", port: redis.port },
      prefix: "tickloom",
    });
    const ended = await running.ended.finally(() => faulty.close(true));
    expect(ended).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("is not their lines"),
    });
  });

  test("a server that cannot be used is an error, which never shows the password", async (context) => {
    const { redis } = await stage(context).queue("right");
    const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
    context.onTestFinished(() => void silent.close());
    await once(silent, "listening");
    const at = (port: number) => `redis://me:hunter2@127.0.0.1:${port}`;
    const closed = at(await closedPort());
    const { tickloom } = project({ [SCENE]: { entities: [] } });
    const cases: [args: string[], status: number, message: string][] = [
      [[...RUN, "--seeds=1", "--queue", closed], 1, "connection refused"],
      [["worker", "--queue", at(redis.port)], 1, "the password or the user is wrong"],
      [["worker", "--queue", `redis://127.0.0.1:${redis.port}`], 1, "it wants a password"],
      [["worker", "--queue", at(silent.address().port)], 1, "no answer within 4 s"],
      [["worker", "--queue", closed.replace("2@", "2#@")], 2, "--queue takes redis://"],
      [[...RUN, `--queu=${closed}`], 2, "unknown option"],
      [["worker"], 2, "required option '--queue"],
    ];
    for (const [args, status, message] of cases) {
      const done = await tickloom(...args, "--stack");
      expect(done).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
      expect(done.stderr).not.toContain("hunter2");
    }
  });

  test("without BullMQ, only --queue asks for it", async () => {
    const { folder } = project({ "package.json": { type: "module" }, [SCENE]: { entities: [] } });
    await fs.promises.cp(outDir, join(folder, "dist"), {
      recursive: true,
      filter: (path) => !path.endsWith("types"),
    });
    fs.mkdirSync(join(folder, "node_modules"));
    for (const name of fs
      .readdirSync("node_modules")
      .filter((it) => !/^(bullmq|ioredis)$/.test(it))) {
      fs.symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
    }
    // Not a blocking call, which would hold up the tests that run beside this one.
    const tickloom = (...args: string[]) =>
      promisify(execFile)(process.execPath, ["dist/cli.js", ...args], { cwd: folder });
    expect((await tickloom(...RUN, "--seeds=1", "--summary")).stdout).toContain("1 run");
    const queue = `--queue=redis://127.0.0.1:${await closedPort()}`;
    await expect(tickloom("worker", queue)).rejects.toThrow(
      "npm install --save-dev bullmq@6 ioredis@6",
    );
  });
});

describe.concurrent("on one machine", () => {
  test("a run of a sweep replays with its values, also where the game starts over", async () => {
    const { tickloom } = project(diceGame());
    const again = `--vary=resources.Dice.next=./${SCENE}`;
    const [swept, recorded] = await Promise.all([
      tickloom(...RUN, "--seeds=3..4", "--vary=resources.Dice.sides=20,1000", again, "--workers=1"),
      tickloom(
        ...RUN,
        "--seed=4",
        "--vary=resources.Dice.sides=1000",
        again,
        "--record=a.recording",
      ),
    ]);
    const runs = runsIn(swept.stdout);
    expect(runs.map(({ outcome }) => outcome.sides)).toEqual([20, 20, 1000, 1000]);
    const replayed = await tickloom("replay", "a.recording", "--json");
    expect([recorded.stderr, replayed.stderr]).toEqual(["", ""]);
    const vary = { "resources.Dice.sides": 1000, "resources.Dice.next": `./${SCENE}` };
    expect(runs[3]).toEqual({ seed: 4, vary, ...JSON.parse(replayed.stdout) });
  });

  const FALL = {
    seed: 9,
    plugins: ["ballistics"],
    entities: [
      {
        name: "ball",
        components: { Position: { x: { between: [0, 9] } }, Velocity: {}, Ballistic: {} },
      },
    ],
  };
  const GRAVITY = "--vary=resources.Gravity.y=-5,-10";

  test("saved lines give the same summary, however they were saved", async () => {
    const { tickloom, folder } = project({ [SCENE]: FALL });
    const measure = ["--measure=named.ball.Position", "--csv"];
    const lines = (await tickloom(...RUN, GRAVITY, "--seeds=1..9")).stdout;
    const { stdout } = await tickloom(...RUN, GRAVITY, "--seeds=1..9", ...measure);
    expect(linesOf(stdout)[1]).toMatch(/^"share of \(running\)",-5,9,9,1,0.70\d+,1,wilson,/);
    expect(linesOf(stdout)).toHaveLength(7);
    const fromWindows = `\uFEFF${lines.replaceAll("\n", "\r\n")}\r\n`;
    for (const bytes of [fromWindows, Buffer.from(fromWindows, "utf16le")]) {
      fs.writeFileSync(join(folder, "a.jsonl"), bytes);
      expect(await tickloom("summary", "a.jsonl", ...measure)).toEqual({
        status: 0,
        stdout,
        stderr: "",
      });
    }
    fs.writeFileSync(join(folder, "a.jsonl"), lines.slice(0, -9));
    expect((await tickloom("summary", "a.jsonl")).stderr).toMatch(
      /^a.jsonl:18:1: this is not a whole line/,
    );
  });

  test("saved lines that repeat a run are a warning, and other text is told why", async () => {
    const { tickloom, folder } = project({});
    const summaryOf = (text: string) => {
      fs.writeFileSync(join(folder, "a.jsonl"), text);
      return tickloom("summary", "a.jsonl");
    };
    const runs = [1, 33, 2 ** 32 - 1, 33, 1].map((seed) => ({ seed, status: "running" }));
    const lines = [{ ...runs[0], vary: { a: 1 } }, ...runs].map((run) => JSON.stringify(run));
    expect(await summaryOf(lines.join("\n"))).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^a.jsonl:5:1: warning: .* 2 lines in all/),
    });
    for (const [text, cause] of [
      [JSON.stringify(runs), "this is a list"],
      [JSON.stringify(runs[0], null, 2), "spread over lines"],
      ['{"seed":1,"status":"Failed"}', 'its "status" is missing or wrong'],
    ]) {
      expect(await summaryOf(text)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(cause),
      });
    }
  });

  test("several values need no --seeds", async () => {
    const { stdout } = await project({ [SCENE]: FALL }).tickloom(...RUN, GRAVITY, "--json");
    expect(runsIn(stdout)).toMatchObject(
      [-5, -10].map((y) => ({ seed: 9, resources: { Gravity: { y } } })),
    );
  });

  test.each([
    [["--vary=resources.Gravty.y=1,2"], 1, 'Did you mean "Gravity"?'],
    [["--vary=resources.Gravity.y=1,down"], 1, "cannot take --vary resources.Gravity.y=down"],
    [[GRAVITY, "--record=a"], 2, "is for one run"],
    [["--summary"], 2, "needs --seeds"],
    [[GRAVITY, "--measure=tick"], 2, "needs --summary"],
    [[GRAVITY, "--html=index.html"], 1, "is not a sweep's page"],
  ])("refuses %j before any run", async (args, status, message) => {
    const done = await project({ [SCENE]: FALL, "index.html": "<p>" }).tickloom(...RUN, ...args);
    expect(done).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
  });
});
