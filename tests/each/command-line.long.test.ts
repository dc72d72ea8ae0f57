import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { useBuiltPackage } from "../apps/cli/built.ts";

const { program, project } = useBuiltPackage();

/** Its second system fails the run unless the first has the body that the backend asks for. */
const PLUGIN = `import { defineComponent, defineEach, definePlugin, f32, sin } from "tickloom";
import { twice } from "./maths.ts";
const Dot = defineComponent("Dot", { x: f32(1) });
const drift = defineEach({
  name: "drift",
  components: { dot: Dot },
  run({ dot }, { random }) {
    dot.x = sin(twice(dot.x)) + random();
  },
});
function run(world) {
  if (drift.report(world).body !== world.backend) throw new Error("It is not compiled.");
}
export default definePlugin({ name: "drift", components: [Dot], update: [drift, { name: "check", run }] });`;

const game = (maths = "export const twice = (n: number) => n * 2;") =>
  project({
    "drift.ts": PLUGIN,
    "maths.ts": maths,
    "a.scene.json": { plugins: ["./drift.ts"], entities: [{ count: 9, components: { Dot: {} } }] },
    "ball.scene.json": {
      plugins: ["ballistics"],
      entities: [{ components: { Position: {}, Velocity: { x: 1 }, Ballistic: {} } }],
    },
  });
const quiet = { status: 0, stderr: "" };
const TICKS = ["--ticks", "5"];

describe.concurrent("in a folder with nothing installed", () => {
  test("run and replay compile a system, with one hash on both backends", async () => {
    const { tickloom } = game();
    const simd = await tickloom("run", "a.scene.json", ...TICKS, "--json", "--record", "a.replay");
    const scalar = await tickloom("run", "a.scene.json", ...TICKS, "--json", "--backend", "scalar");
    expect([simd, scalar, await tickloom("replay", "a.replay")]).toMatchObject([
      quiet,
      quiet,
      quiet,
    ]);
    expect(JSON.parse(scalar.stdout).hash).toBe(JSON.parse(simd.stdout).hash);
  });

  test.for(["verify", "bench --counts 9 --warm-up 0", "run --seeds 1..2"])(
    "so does %s",
    async (command) => {
      expect(await game().tickloom(...command.split(" "), "a.scene.json", ...TICKS)).toMatchObject(
        quiet,
      );
    },
  );

  test("bench says how the system ran, in its table and in its JSON", async () => {
    const bench = ["bench", "a.scene.json", "--counts", "9", "--warm-up", "0", ...TICKS];
    const { tickloom } = game();
    const [table, json] = await Promise.all([
      tickloom(...bench),
      tickloom(...bench, "--json", "--backend", "scalar"),
    ]);
    expect(table.stdout).toMatch(/^\w+: SIMD, [24] lanes, f64, 1 thread$/m);
    const { systems } = JSON.parse(json.stdout).rows[0];
    expect(systems.flatMap(({ ran }) => ran ?? [])).toEqual([
      { body: "scalar", lanes: [1], precision: "f64", threads: 1, serial: [] },
    ]);
  });

  test("a refusal gives its place and its advice, and no stack", async () => {
    const { tickloom } = game("export const twice = (n: number) =>\n  [n * 2][0];");
    expect(await tickloom("run", "a.scene.json", ...TICKS)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /^.*: maths\.ts:2:3: "drift" cannot be compiled: it creates an array\. Keep .*\n$/,
      ),
    });
  });
});

describe.runIf(process.platform === "linux")(
  "with too little address space for WebAssembly",
  () => {
    function runConfined(...args: string[]) {
      const command = [process.execPath, program, "run", ...args, ...TICKS, "--json"];
      const options = { cwd: game().folder, encoding: "utf8" } as const;
      return spawnSync("sh", ["-c", 'ulimit -v 4000000 && exec "$@"', "sh", ...command], options);
    }

    test("a scene runs on the scalar body, and says so unless that was asked for", () => {
      const [simd, scalar] = ["simd", "scalar"].map((backend) =>
        runConfined("ball.scene.json", "--backend", backend),
      );
      expect([simd, scalar]).toMatchObject([
        {
          status: 0,
          stderr: expect.stringMatching(/^Running on the slower scalar .* refused its memory.*\n$/),
        },
        quiet,
      ]);
      expect(JSON.parse(simd.stdout).hash).toBe(JSON.parse(scalar.stdout).hash);
    });

    test("a game's own code cannot be loaded, and the error gives the way out", () => {
      expect(runConfined("a.scene.json")).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("Raise the limit on address space"),
      });
    });
  },
);
