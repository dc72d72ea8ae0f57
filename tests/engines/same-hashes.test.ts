import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SCENE_FILES } from "../scenes/scene-files.ts";
import { launchLeanChromium, onPath } from "../support/chromium.ts";
import { bundleTrials } from "./bundle.ts";
import type { Results } from "./trials.ts";

const TIME_LIMIT = 200_000;
const WITH_BALLISTICS = "scenes/swarm/million.scene.json";

const folder = mkdtempSync(join(tmpdir(), "tickloom-engines-"));
let script: string;
let expected: Results;

beforeAll(async () => {
  ({ script, unbundled: expected } = await bundleTrials(SCENE_FILES));
}, TIME_LIMIT);
afterAll(() => rmSync(folder, { recursive: true }));

async function inShell(program: string, print: string) {
  const file = join(folder, `${basename(program)}.js`);
  writeFileSync(file, `const report = ${print};\n${script}`);
  return (await promisify(execFile)(program, [file], { timeout: TIME_LIMIT })).stdout;
}

async function inChromium() {
  const browser = await launchLeanChromium();
  try {
    const page = await browser.newPage();
    return await page.evaluate<string>(`new Promise((report) => {\n${script}\n})`);
  } finally {
    await browser.close();
  }
}

const ENGINES = {
  "V8 in Node": () => inShell(process.execPath, "console.log"),
  "V8 in Chromium": inChromium,
  JavaScriptCore: () => inShell(onPath("jsc"), "print"),
  SpiderMonkey: () => inShell(onPath("gjs"), "print"),
};

describe.concurrent.each(Object.entries(ENGINES))("%s", (_, run) => {
  let found: Results;

  beforeAll(async () => {
    const { error, ...results } = JSON.parse(await run());
    if (error) throw new Error(error);
    found = results;
  }, TIME_LIMIT);

  test("gives the same hashes for 10,000 ticks of rotation", () => {
    const { hashes } = found.rotation;
    expect(hashes).toEqual(expected.rotation.hashes);
    expect(hashes.at(-1)).toMatch(/^10000:[0-9a-f]{16}$/);
  });

  test("gives the same hashes for compiled systems in both precisions, on both backends", () => {
    const { simd, scalar } = found.compiled;
    expect(simd).toEqual(expected.compiled.simd);
    expect(scalar.hashes).toEqual(simd.hashes);
    expect([simd.kernelCalls, scalar.kernelCalls]).toEqual([1200, 0]);
  });

  test("runs ballistics in WebAssembly on the SIMD backend alone", () => {
    const { simd, scalar } = found.scenes[WITH_BALLISTICS];
    expect(simd.kernelCalls).toBeGreaterThanOrEqual(600);
    expect(scalar.kernelCalls).toBe(0);
  });

  test.each(SCENE_FILES)("gives the same hashes for %s, on both backends", (file) => {
    const { simd, scalar } = found.scenes[file];
    expect(simd).toEqual(expected.scenes[file].simd);
    if (simd.kernelCalls > 0) expect(scalar.hashes).toEqual(simd.hashes);
  });
});
