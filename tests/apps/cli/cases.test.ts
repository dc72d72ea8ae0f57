import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useBuiltPackage } from "./built.ts";

/** In scene units: room for 32-bit columns, none for step error. */
const TOLERANCE = 0.02;

type Flight = { ticks: number; ball: Record<string, Record<string, number>> };

const { tickloom, outDir } = useBuiltPackage();
const casesIn = <Case>(folder: string) =>
  Object.entries<Case>(JSON.parse(readFileSync(`tests/cases/${folder}/expected.json`, "utf8")));

test.concurrent.each(casesIn<Flight>("ballistics"))(
  "the flight %s ends at its closed-form values",
  async (name, { ticks, ball }) => {
    const scene = `tests/cases/ballistics/${name}.scene.json`;
    const { status, stdout, stderr } = await tickloom("run", scene, `--ticks=${ticks}`, "--json");
    expect([status, stderr]).toEqual([0, ""]);
    const found = JSON.parse(stdout).named.ball;
    for (const [component, values] of Object.entries(ball)) {
      for (const [axis, value] of Object.entries(values)) {
        expect(Math.abs(found[component][axis] - value)).toBeLessThanOrEqual(TOLERANCE);
      }
    }
  },
);

test("one check reports each invalid scene with its place and cause", async () => {
  const cases = casesIn<string[]>("invalid");
  const fileOf = (name: string) => `tests/cases/invalid/${name}.scene.json`;
  const { status, stderr } = await tickloom("check", ...cases.map(([name]) => fileOf(name)));
  expect(status).toBe(1);
  expect(stderr).not.toMatch(/^\s+at /m);
  for (const [name, words] of cases) {
    const lines = stderr.split("\n").filter((line) => line.startsWith(fileOf(name)));
    const said = lines.join("\n").replaceAll(fileOf(name), "").toLowerCase();
    for (const word of words) expect(said, name).toContain(word.toLowerCase());
  }
});

test("both backends give one hash, and another seed another", async () => {
  const hashOf = async (...args: string[]) => {
    const scene = "scenes/swarm/swarm.scene.json";
    return JSON.parse((await tickloom("run", scene, "--ticks", "30", "--json", ...args)).stdout)
      .hash;
  };
  const [simd, scalar, reseeded] = await Promise.all([
    hashOf("--backend", "simd"),
    hashOf("--backend", "scalar"),
    hashOf("--seed", "2"),
  ]);
  expect(simd).toMatch(/^[0-9a-f]{16}$/);
  expect(scalar).toBe(simd);
  expect(reseeded).not.toBe(simd);
});

test("the build has a file for everything that the package exports", () => {
  for (const folder of ["components", "systems", "io"]) {
    const entries = readdirSync(folder).filter((name) =>
      readdirSync(join(folder, name)).includes("index.ts"),
    );
    const files = entries.map((name) => `${name}.js`);
    if (folder === "io") files.push("render");
    expect(readdirSync(join(outDir, folder))).toEqual(files.sort());
  }
  expect(readdirSync(join(outDir, "io/render"))).toContain("three.js");
  expect(readdirSync(outDir)).toContain("index.js");
  expect(readFileSync(join(outDir, "cli.js"), "utf8")).toMatch(/^#!\/usr\/bin\/env node\n/);
});
