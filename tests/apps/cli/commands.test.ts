import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { useBuiltPackage } from "./built.ts";

const { program, project, tickloom: inRepository } = useBuiltPackage();

/** A user's plugin, whose system is `body`. Line 9 is the first line of that. */
const pluginWith = (body: string) => `import * as t from "tickloom";
import { Position } from "tickloom/components/motion";
export const Pet = t.defineComponent("Pet", { owner: t.entity(), rival: t.entity(), speed: t.f32(0.1) });
const Stepped = t.defineEvent("Stepped");
const Sit = t.defineCommand({ name: "Sit", refuse: () => "too proud", run() {} });
let hidden = 0;
function run(world: t.World): void {
  const dog = world.get(world.named("dog"), Position);
  ${body}
}
export const pets = t.definePlugin({
  name: "pets", components: [Pet, Position], events: [Stepped], commands: [Sit],
  update: [t.defineSystem({ name: "walk", run })],
});`;

const WALK = 'if (world.input.held("go")) { dog.x += 1; world.emit(Stepped); }';

const game = (body = WALK) =>
  project({
    "pets.ts": pluginWith(body),
    "levels/park.scene.json": {
      plugins: ["../pets.ts"],
      input: { go: ["KeyD"] },
      entities: [
        { name: "girl" },
        { name: "dog", components: { Position: { y: -9.8 }, Pet: { owner: "girl" } } },
      ],
    },
    "walk.json": {
      version: 1,
      inputs: [
        { tick: 3, press: "KeyD" },
        { tick: 8, release: "KeyD" },
      ],
    },
  });

const PARK = "levels/park.scene.json";
const RECORD = ["run", PARK, "--ticks", "20", "--input", "walk.json", "--record", "out/a.replay"];

describe.concurrent("run", () => {
  test("plays a script on a user's plugin, and keeps its logging out of the JSON", async () => {
    const { tickloom } = game(`console.log("woof"); ${WALK}`);
    const done = await tickloom("run", PARK, "--ticks", "20", "--input", "walk.json", "--json");
    expect(done.stderr).toBe("woof\n".repeat(20));
    const { named, ...rest } = JSON.parse(done.stdout);
    expect(rest).toMatchObject({ tick: 20, status: "running", outcome: null, entityCount: 2 });
    expect(rest.events).toEqual({ Stepped: 5 });
    expect(named).toEqual({
      girl: {},
      dog: { Position: { x: 5, y: -9.8 }, Pet: { owner: "girl", rival: null, speed: 0.1 } },
    });
  });

  test("gives one hash for a user's kernel on any backend and any number of threads", async () => {
    const components = { Velocity: { x: { between: [-9, 9] } } };
    const { tickloom } = project({
      "drag.ts": readFileSync("docs/examples/drag.ts", "utf8"),
      "drag.as.ts": readFileSync("docs/examples/drag.as.ts", "utf8"),
      "air.scene.json": {
        plugins: ["./drag.ts"],
        entities: [{ count: 200_000, pool: true, components }],
      },
    });
    const hashOf = async (...args: string[]) => {
      const done = await tickloom(...args, "--json");
      expect([done.status, done.stderr]).toEqual([0, ""]);
      return JSON.parse(done.stdout).hash;
    };
    const run = ["run", "air.scene.json", "--ticks", "300"];
    const hash = await hashOf(...run, "--backend", "scalar", "--record", "air.replay");
    expect(await hashOf(...run, "--threads", "3")).toBe(hash);
    expect(await hashOf("replay", "air.replay", "--threads", "2")).toBe(hash);
  });

  test("ends with the scene's outcome, and says what input was refused or left", async () => {
    const { tickloom, write } = game("if (world.tick === 4) world.stop({ won: true });");
    write("sit.json", {
      inputs: [
        { tick: 2, command: "Sit" },
        { tick: 9, tap: "go" },
      ],
    });
    const done = await tickloom("run", PARK, "--ticks", "1_000", "--input", "sit.json");
    expect(done.status).toBe(0);
    expect(done.stdout).toMatch(/^tick 4, stopped with {"won":true}, 2 entities, hash \w{16}\n/);
    expect(done.stderr).toBe(
      "warning: tick 2 refused Sit: too proud\nwarning: the run ended with 1 entry of sit.json not delivered.\n",
    );
  });

  test("ends when the world waits for input that is not coming", async () => {
    const done = await game("world.waitForInput();").tickloom("run", PARK, "--ticks=9", "--json");
    expect(JSON.parse(done.stdout)).toMatchObject({ tick: 1, status: "waiting" });
  });

  test("shows the line of the user's code that threw, and no stack trace", async () => {
    const { tickloom } = game('if (world.tick === 3) world.spawn("cat");');
    const done = await tickloom("run", PARK, "--ticks", "9", "--json");
    expect(done.status).toBe(1);
    expect(done.stderr).toMatch(
      /^pets.ts:9:31: walk failed at tick 3: .*"cat".*\n {2}9 \| .*spawn/,
    );
    expect(done.stderr).not.toMatch(/^\s+at /m);
    expect(JSON.parse(done.stdout).error).toMatchObject({ file: "pets.ts", line: 9, tick: 3 });
  });

  test("loads a scene in TypeScript from outside the working directory", async () => {
    const { folder } = project({
      "drop.scene.ts": `import { defineScene } from "tickloom";
        import { ballistics } from "tickloom/systems/ballistics";
        export default defineScene({ plugins: [ballistics], include: ["./ball.json"], entities: [] });`,
      // The plugin by its name too: a second copy of it would be refused as defined twice.
      "ball.json": {
        plugins: ["ballistics"],
        entities: [
          { name: "ball", components: { Position: {}, Velocity: { x: 6 }, Ballistic: {} } },
        ],
      },
    });
    const done = await inRepository("run", join(folder, "drop.scene.ts"), "--ticks=60", "--json");
    expect(done.stderr).toBe("");
    expect(JSON.parse(done.stdout).named.ball.Position.x).toBeCloseTo(6, 3);
  });

  test("reports a typo in a script at its place, and keeps the older recording", async () => {
    const { tickloom, write, folder } = game();
    write("walk.json", '{ "inputs": [\n  { "tick": 2, "press": "goo" }\n] }');
    write("out/a.replay", "older");
    const done = await tickloom(...RECORD);
    expect([done.status, done.stderr]).toEqual([
      1,
      'walk.json:2:25: inputs[0].press: unknown control or action "goo". Did you mean "go"?\n',
    ]);
    expect(readFileSync(join(folder, "out/a.replay"), "utf8")).toBe("older");
  });

  test("does not record over its own scene", async () => {
    const done = await game().tickloom("run", PARK, "--ticks", "1", "--record", `./${PARK}`);
    expect([done.status, done.stderr]).toEqual([1, expect.stringContaining("command reads it")]);
  });
});

describe.concurrent("an output never replaces", () => {
  const record = ["run", "a.scene.json", "--ticks", "5", "--record"];
  const measure = ["bench", "a.scene.json", "--ticks", "1", "--warm-up", "0", "--save"];
  const READ = "this command reads it";

  test.each([
    ["an included file", record, "prefabs.json", READ],
    ["a plugin", record, "rules.ts", READ],
    ["what a plugin imports", record, "speed.ts", READ],
    ["a link to one of those", record, "link", READ],
    ["a scene that a tick loads", record, "next.level", READ],
    ["a scene that the run never reaches", record, "last.scene.json", "is not a recording"],
    ["what bench reads", measure, "prefabs.json", READ],
    ["what schema reads", ["schema", "a.scene.json", "-o"], "speed.ts", READ],
    ["a scene, with a schema", ["schema", "-o"], "a.scene.json", "is not a schema"],
  ])("%s", async (_, args, output, reason) => {
    const { tickloom, folder } = project({
      "a.scene.json": { plugins: ["./rules.ts"], include: ["./prefabs.json"], entities: [] },
      "next.level": { entities: [] },
      "last.scene.json": { entities: [] },
      "prefabs.json": { prefabs: { ball: {} } },
      "speed.ts": "export const SPEED = 3;",
      "rules.ts": `import { definePlugin } from "tickloom";
        import { SPEED } from "./speed.ts";
        const run = (world) => world.tick === SPEED && world.loadScene("./next.level");
        export default definePlugin({ name: "rules", update: [{ name: "leave", run }] });`,
    });
    symlinkSync("prefabs.json", join(folder, "link"));
    const before = readFileSync(join(folder, output));
    const done = await tickloom(...args, output);
    expect(done).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(reason) });
    expect(readFileSync(join(folder, output))).toEqual(before);
  });

  test("anything but an earlier one of its kind", async () => {
    const { tickloom } = project({ "a.scene.json": { entities: [] } });
    for (const args of [
      [...record, "run.json"],
      ["schema", "-o", "schema.json"],
    ]) {
      expect([(await tickloom(...args)).status, (await tickloom(...args)).status]).toEqual([0, 0]);
    }
  });
});

describe.concurrent("output that is lost", () => {
  const RUN = "run a.scene.json --ticks 1";

  async function inShell(script: string) {
    const { folder } = project({ "a.scene.json": { entities: [] } });
    const tickloom = `tickloom() { "${process.execPath}" "${program}" "$@"; }`;
    const shell = spawn("bash", ["-o", "pipefail", "-c", `${tickloom}; ${script}`], {
      cwd: folder,
    });
    const [stderr, [status]] = await Promise.all([text(shell.stderr), once(shell, "close")]);
    return [status, stderr];
  }

  test
    .runIf(existsSync("/dev/full"))
    .each([`${RUN} --json`, `${RUN} --seeds 1..3`, "schema", "-V"])(
    "on a full disk fails %s",
    async (args) => {
      expect(await inShell(`tickloom ${args} > /dev/full`)).toEqual([
        1,
        "standard output: cannot be written: no space left on device.\n",
      ]);
    },
  );

  test("half way is a failure too", async () => {
    expect(await inShell("ulimit -f 1; tickloom schema > out")).toEqual([
      1,
      "standard output: cannot be written: file too large.\n",
    ]);
  });

  test("because its reader has seen enough is none", async () => {
    expect(await inShell(`tickloom ${RUN} --seeds 1..1e9 | head -1`)).toEqual([0, ""]);
  });
});

test.concurrent.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
] as const)("%s leaves the recording so far", async (signal, status) => {
  const { folder, tickloom } = game(`if (world.tick === 9) console.error("under way"); ${WALK}`);
  const args = RECORD.with(RECORD.indexOf("20"), "1e12");
  const run = spawn(process.execPath, [program, ...args], { cwd: folder });
  await once(run.stderr, "data");
  run.kill(signal);
  const [told, ending] = await Promise.all([text(run.stderr), once(run, "close")]);
  expect(ending).toEqual([status, null]);
  const { tick, events } = JSON.parse((await tickloom("replay", "out/a.replay", "--json")).stdout);
  expect(told).toBe(`Interrupted at tick ${tick}. out/a.replay has the run so far.\n`);
  expect(events).toEqual({ Stepped: 5 });
});

describe.concurrent("check", () => {
  test("goes on after a bad file, and names each cause in plain words", async () => {
    const { tickloom, folder } = project({
      "good.scene.json": { entities: [] },
      "huge.scene.json": "",
      "folder/inside": "",
      "throws.scene.ts": '\nthrow new Error("not yet");',
      "syntax.scene.ts": "let x: = 3;",
      "import.scene.ts": 'import "tickloom/systems/balistics";',
    });
    truncateSync(join(folder, "huge.scene.json"), 2 ** 32);
    const names = ["gone", "huge", "good"].map((name) => `${name}.scene.json`);
    const modules = ["gone", "throws", "syntax", "import"].map((name) => `${name}.scene.ts`);
    const done = await tickloom("check", ...names, join(folder, "folder"), ...modules);
    expect([done.status, done.stdout]).toEqual([1, "good.scene.json: ok\n"]);
    for (const line of [
      /^gone.scene.json: cannot be read: no such file.$/m,
      /^huge.scene.json: .* larger than the limit of 32 MiB.$/m,
      /^folder: cannot be read: it is a folder, not a file.$/m,
      /^gone.scene.ts: cannot be read: no such file.$/m,
      /throws.scene.ts:2:7: not yet$/m,
      /syntax.scene.ts:1:8/,
      /Did you mean "tickloom\/systems\/ballistics"/,
    ]) {
      expect(done.stderr).toMatch(line);
    }
    expect(done.stderr).not.toMatch(/^\s+at |ENOENT/m);
  });

  test("lists problems as data with --json", async () => {
    const { tickloom } = project({ "a.scene.json": '{\n"entities": [], "sead": 1 }' });
    expect(JSON.parse((await tickloom("check", "a.scene.json", "--json")).stdout)).toMatchObject({
      status: "failed",
      error: { problems: [{ file: "a.scene.json", line: 2, column: 17, path: "sead" }] },
    });
  });
});

describe.concurrent("replay", () => {
  test("prints what the recorded run printed, or stops at a tick", async () => {
    const { tickloom } = game();
    const run = await tickloom(...RECORD, "--json");
    const [whole, part] = await Promise.all([
      tickloom("replay", "out/a.replay", "--json"),
      tickloom("replay", "out/a.replay", "--json", "--to", "4"),
    ]);
    expect(JSON.parse(run.stdout).tick).toBe(20);
    expect(whole).toEqual(run);
    expect(JSON.parse(part.stdout)).toMatchObject({ tick: 4, events: { Stepped: 2 } });
  });

  test("warns of changed code, and fails at the first checkpoint that differs", async () => {
    const { tickloom, write } = game();
    await tickloom(...RECORD);
    write("pets.ts", pluginWith(WALK.replace("+= 1", "+= 2")));
    const done = await tickloom("replay", "out/a.replay");
    expect(done.status).toBe(1);
    expect(done.stderr).toMatch(/^warning: .* the code differs .*\n.* differs at tick 20/);
  });

  test("runs into the error of a recorded crash again", async () => {
    const { tickloom } = game('if (world.input.held("go")) throw new Error("tripped");');
    const run = await tickloom(...RECORD);
    expect(run.stderr).toContain("walk failed at tick 3: tripped");
    expect(await tickloom("replay", "out/a.replay")).toEqual(run);
  });

  test("runs no code that a link leads to outside the project", async () => {
    const { tickloom, folder } = game();
    await tickloom(...RECORD);
    const outside = project({
      "pets.ts": 'import { writeFileSync } from "node:fs"; writeFileSync("ran", "");',
    });
    const victim = project({});
    symlinkSync(join(outside.folder, "pets.ts"), join(victim.folder, "pets.ts"));
    const done = await victim.tickloom("replay", join(folder, "out/a.replay"));
    expect([done.status, done.stderr]).toEqual([1, expect.stringContaining("outside the project")]);
    expect(existsSync(join(victim.folder, "ran"))).toBe(false);
  });

  test("refuses a file that is no recording", async () => {
    expect(await game().tickloom("replay", "walk.json")).toEqual({
      status: 1,
      stdout: "",
      stderr: "walk.json: this is not a Tickloom recording.\n",
    });
  });
});

describe.concurrent("verify", () => {
  const VERIFY = ["verify", PARK, "--ticks", "20", "--input", "walk.json"];

  test("passes a scene that keeps the state rule", async () => {
    const done = await game().tickloom(...VERIFY);
    expect([done.status, done.stdout]).toEqual([0, expect.stringContaining("in 20 ticks")]);
  });

  test("names the tick, system, entity and field of a counter outside the world", async () => {
    const { tickloom } = game('if (world.input.held("go")) dog.x = ++hidden;');
    const done = await tickloom(...VERIFY, "--json");
    expect(done.status).toBe(1);
    const where = { tick: 3, system: "walk", entity: 2, field: "Position.x" };
    expect(JSON.parse(done.stdout).error).toMatchObject(where);
  });
});

test("schema covers the plugins of a scene, even of one that is not valid yet", async () => {
  const { tickloom, write } = game();
  write("draft.scene.json", { plugins: ["./pets.ts"], entities: [{ prefab: "none" }] });
  expect((await tickloom("schema", "draft.scene.json")).stdout).toContain('"rival"');
});

test.concurrent.each([
  [["run", "a.scene.json"], "--ticks"],
  [["run", "a.scene.json", "--ticks", "1.5"], "whole number"],
  [["run", "a.scene.json", "--ticks", "1", "--seed", "4294967296"], "from 0 to 4294967295"],
  [["run", "a.scene.json", "--ticks", "1", "--backend", "gpu"], "simd, scalar"],
  [["run", "a.scene.json", "--ticks", "1", "--threads", "0"], "from 1 to 64"],
  [["chek", "a.scene.json"], "Did you mean check?"],
  [[], "Usage:"],
])("tickloom %j is wrong usage", async (args, words) => {
  const done = await inRepository(...args);
  expect([done.status, done.stderr]).toEqual([2, expect.stringContaining(words)]);
});

describe.concurrent("verify --online", () => {
  const LINK = ["--online", "--latency", "120", "--jitter", "30", "--loss", "0.2"];
  const EITHER =
    'dog.x += world.input.player(1).axis("go") - 3 * world.input.player(2).axis("go");';

  function twoPlayers(body: string) {
    const folder = game(body);
    const park = JSON.parse(readFileSync(join(folder.folder, PARK), "utf8"));
    folder.write(PARK, { ...park, players: 2 });
    const inputs = [
      { tick: 3, press: "KeyD" },
      { tick: 20, player: 2, set: { go: 0.3 } },
      { tick: 40, player: 2, command: "Sit" },
    ];
    folder.write("both.json", { inputs });
    const play = (command: string, ...more: string[]) =>
      folder.tickloom(command, PARK, "--ticks", "90", "--input", "both.json", ...more);
    return { ...folder, play };
  }

  test("with no delay, each peer ends on the hash that run gives", async () => {
    const { play } = twoPlayers(EITHER);
    const { hash } = JSON.parse((await play("run", "--json")).stdout);
    const { peers } = JSON.parse((await play("verify", ...LINK, "--delay", "0", "--json")).stdout);
    expect(peers).toMatchObject([
      { tick: 90, hash },
      { tick: 90, hash },
    ]);
    expect(peers[0].rollbacks).toBeGreaterThan(0);
    const delayed = await play("verify", ...LINK);
    expect(delayed.stdout).toContain("2 peers in step for 90 ticks");
    expect(delayed.stdout).not.toContain(hash);
  });

  test("state outside the world is named by its tick and field", async () => {
    const { play } = twoPlayers("if (world.tick === 33) dog.x = ++hidden;");
    const { status, stdout } = await play("verify", ...LINK, "--json");
    expect([status, JSON.parse(stdout).error]).toMatchObject([
      1,
      { tick: 33, field: "Position.x" },
    ]);
  });

  test("a scene for one player passes, with a warning that no link was tried", async () => {
    const { status, stderr } = await game("").tickloom("verify", PARK, "--ticks", "5", "--online");
    expect([status, stderr]).toEqual([0, expect.stringContaining("has one player")]);
  });

  test("a link's options need --online, and a loss is a share", async () => {
    const { play } = twoPlayers(EITHER);
    const [alone, percent] = [
      await play("verify", "--loss", "0.1"),
      await play("verify", "--online", "--loss", "20"),
    ];
    expect([alone.status, alone.stderr]).toEqual([
      2,
      expect.stringContaining("--loss needs --online"),
    ]);
    expect([percent.status, percent.stderr]).toEqual([2, expect.stringContaining("from 0 to 0.9")]);
  });

  test("diff names the first field in which two recordings differ", async () => {
    const { play, tickloom } = twoPlayers(EITHER);
    await play("run", "--record", "a.recording");
    await tickloom("run", PARK, "--ticks", "50", "--record", "b.recording");
    const same = await tickloom("diff", "a.recording", "a.recording");
    expect([same.status, same.stdout]).toEqual([0, "No difference from tick 0 to tick 90.\n"]);
    const { status, stderr } = await tickloom("diff", "a.recording", "b.recording");
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/at tick 3, in "controls".*Position.x.*different input/),
    ]);
  });
});
